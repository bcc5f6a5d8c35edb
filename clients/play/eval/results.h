// A stored run as the server scores it, and the sums that every form of report shows.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "clients/play/eval/statistics.h"
#include "clients/play/host.h"

namespace mcpworld::play {

// The last two are no result, and count towards no rate.
enum class Finish : uint8_t { won, died, lost, unwinnable, timed_out, gave_up, provider_failure, unfinished };
inline constexpr std::array<std::string_view, 8> kFinishNames = {
    "won", "died", "lost", "unwinnable", "timed_out", "gave_up", "provider_failure", "unfinished"};
inline constexpr size_t kScoredFinishes = 6;

// What adds up over episodes.
struct Counts {
  int64_t refused = 0;
  int64_t malformed = 0;
  int64_t model_calls = 0;
  int64_t input_tokens = 0;
  int64_t cached_tokens = 0;
  int64_t output_tokens = 0;
  int64_t milliseconds = 0;
};
inline constexpr std::array<std::pair<std::string_view, int64_t Counts::*>, 7> kCounts = {
    {{"refused", &Counts::refused},
     {"malformed", &Counts::malformed},
     {"model_calls", &Counts::model_calls},
     {"input_tokens", &Counts::input_tokens},
     {"cached_tokens", &Counts::cached_tokens},
     {"output_tokens", &Counts::output_tokens},
     {"milliseconds", &Counts::milliseconds}}};

struct TaskResult {
  std::string task;
  std::string family;
  std::string difficulty;
  std::string world;
  std::string episode;
  std::string remark;  // why the player gave up, or how the provider failed
  Finish ending = Finish::unfinished;
  int ending_tick = 0;
  int ticks = 0;
  int shortest = 0;
  bool optimal = false;  // `shortest` is proved so, not only the best known
  double reward = 0;
  double progress = 0;
  int provider_failures = 0;
  Counts counts;

  bool scored() const { return static_cast<size_t>(ending) < kScoredFinishes; }
  bool won() const { return ending == Finish::won; }
  std::string_view ending_name() const { return kFinishNames[static_cast<size_t>(ending)]; }
};

// Of a family, a difficulty, both or neither: an empty one stands for all.
struct Tally {
  std::string family;
  std::string difficulty;
  std::array<int, kFinishNames.size()> endings{};
  int episodes = 0;  // that have a result
  int provider_failures = 0;
  double reward_sum = 0;
  double progress_sum = 0;
  double ratio_sum = 0;  // of steps to the shortest plan's, over the wins
  Counts counts;

  void add(const TaskResult& result);
  int ended(Finish ending) const { return endings[static_cast<size_t>(ending)]; }
  int wins() const { return ended(Finish::won); }
  double mean(double sum) const { return episodes == 0 ? 0 : sum / episodes; }
  double success_rate() const { return mean(wins()); }
  Interval interval() const { return wilson_interval(wins(), episodes); }
  std::optional<double> steps_ratio() const {
    return wins() == 0 ? std::nullopt : std::optional(ratio_sum / wins());
  }
};

struct RunResults {
  std::string name;
  Json configuration;
  std::vector<TaskResult> tasks;  // in the suite's order
  Tally total;
  std::vector<Tally> families;
  std::vector<Tally> difficulties;
  std::vector<Tally> cells;  // by family and difficulty

  std::string player() const { return configuration["player"].text(); }
  // The suite's tasks that have no result.
  int missing() const;
};

// Warns of each episode whose stored results are not those of its replay.
RunResults fetch_results(Host& host, const std::string& run);

// Of the tasks that both runs have scored, on the same world.
struct Comparison {
  struct Row {
    std::string family;  // empty for all
    Paired paired;
  };
  const RunResults* other = nullptr;
  std::vector<Row> rows;  // each family, then all
};

Comparison compare(const RunResults& run, const RunResults& other);

}  // namespace mcpworld::play
