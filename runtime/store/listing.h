// Pages of worlds and episodes, newest first, and what a live watcher asks. All of it is the
// operator's: an episode's summary holds its handle.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/base/json_writer.h"
#include "runtime/store/episode.h"

namespace mcpworld {

class Store;

// The next page is the one `before` the last `number` of this one.
struct Page {
  int limit = 50;
  std::optional<int64_t> before;
};

struct WorldSummary {
  int64_t number = 0;
  std::string id;
  std::string prompt;
  int width = 0;
  int height = 0;
  int agents = 0;
  bool proved = true;
  bool optimal = false;
  int plan_rounds = 0;
  std::string difficulty;  // JSON text, or empty
  int64_t created_at = 0;  // Unix seconds
};

struct EpisodeSummary {
  int64_t number = 0;
  std::string handle;
  std::string world;
  std::string prompt;
  uint64_t seed = 0;
  Status status = Status::running;
  int tick = 0;
  int max_steps = 0;
  double reward = 0;  // the mean over its agents
  int refused = 0;
  int malformed = 0;
  std::string forked_from;  // a handle, or empty
  int64_t started_at = 0;
  int64_t active_at = 0;
};

struct EpisodeFilter {
  std::string world;  // a whole id
  std::string run;
  std::optional<Status> status;
};

// `containing` is looked for in the prompt, in any letter case.
std::vector<WorldSummary> list_worlds(Store& store, const Page& page = {}, std::string_view containing = "");
std::vector<EpisodeSummary> list_episodes(Store& store, const Page& page = {},
                                          const EpisodeFilter& filter = {});
// These visit everything, oldest first, and hold no transaction open meanwhile.
void for_each_world(Store& store, const std::function<void(const std::string& id)>& visit);
void for_each_episode(Store& store, const EpisodeFilter& filter,
                      const std::function<void(const std::string& handle)>& visit);

EpisodeSummary summarize_episode(Store& store, const Seat& seat);
// All the handles of the seat's episode.
Handles episode_handles(Store& store, const Seat& seat);
// The whole handle of the episode whose handle starts so. Throws InputError if several do.
std::optional<std::string> find_episode_handle(Store& store, std::string_view prefix);

struct Totals {
  int64_t worlds = 0;
  int64_t episodes = 0;
  int64_t runs = 0;
};
Totals count_all(Store& store);

// Differs after any process has committed anything. It costs microseconds, so poll it.
int64_t change_mark(Store& store);
// Episodes started or played in or after that Unix second, the latest first.
std::vector<EpisodeSummary> episodes_active_since(Store& store, int64_t second, int limit = 50);

// Objects with the fields above; `id` is called "world" and `handle` "episode".
void write_summary(JsonWriter& out, const WorldSummary& world);
void write_summary(JsonWriter& out, const EpisodeSummary& episode);

}  // namespace mcpworld
