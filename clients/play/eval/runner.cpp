#include "clients/play/eval/runner.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "clients/play/episode.h"
#include "runtime/base/fields.h"
#include "runtime/base/log.h"
#include "runtime/base/ordered_work.h"
#include "runtime/base/progress_bar.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

constexpr int kMaxShards = 1'000'000;
constexpr int kWorldsAtOnce = 4;
constexpr size_t kMaxRemarkBytes = 1000;

// Runs `job` on each index under a progress bar. The first to throw stops any more from starting.
template <typename Result, typename Job>
std::vector<Result> with_progress(size_t count, int threads, const char* unit, const Job& job) {
  ProgressBar bar(static_cast<int64_t>(count), unit);
  std::mutex drawing;
  int64_t done = 0;
  OrderedWork<Result> work(static_cast<int64_t>(count), threads, [&](int64_t index) {
    Result result = job(index);
    const std::scoped_lock lock(drawing);
    bar.show(++done);
    return result;
  });
  std::vector<Result> results;
  for (auto batch = work.next_batch(); !batch.empty(); batch = work.next_batch())
    results.insert(results.end(), batch.begin(), batch.end());
  return results;
}

std::string world_request(const Group& group, const SuiteTask& task) {
  JsonWriter out;
  out.begin_object().field(group.kind, group.source).field("seed", task.seed);
  if (group.step_limit) out.field("step_limit", *group.step_limit);
  if (group.difficulty != "any") out.field("difficulty", group.difficulty);
  return out.end_object().take();
}

// A run, opened, with the tasks that are left to this shard.
class Run {
 public:
  Run(Host& host, const Suite& suite, const Contestant& contestant, const RunPlan& plan)
      : host_(host), suite_(suite), contestant_(contestant), plan_(plan) {
    std::set<std::string> finished;
    const Json stored = host.expect("open_run", one_argument("run", plan.name));
    for (const Json key : stored["finished"]) finished.insert(key.text());
    for (size_t index = plan.shard.index; index < suite.tasks.size(); index += plan.shard.count) {
      if (!finished.contains(suite.tasks[index].key)) tasks_.push_back(suite.tasks[index]);
    }
    // Before the run is made, so that a faulty suite does not use up its name.
    worlds_ = prepare_worlds(host, suite, tasks_, plan.cancel);
    JsonWriter out;
    out.begin_object().field("run", plan.name).key("configuration").raw(contestant.configuration(suite));
    const mcp::CallResult opened = host.client().call("open_run", out.end_object().str());
    if (opened.is_error) throw InputError(opened.text);
    if (opened.structured["created"].boolean() == false && !tasks_.empty())
      log_info(fmt::format("resuming run {}; tasks left: {}", printable(plan.name), tasks_.size()));
  }

  void play() {
    with_progress<int>(tasks_.size(), plan_.jobs, "episodes", [&](size_t index) {
      play_task(index);
      return 0;
    });
  }

  std::string hand_out() {
    std::string lines;
    for (size_t index = 0; index < tasks_.size(); ++index) {
      const Json started = start(index);
      if (started["status"].string() != "running") continue;
      const std::vector<std::string> seats = seats_in(started);
      for (size_t seat = 0; seat < seats.size(); ++seat) {
        JsonWriter out = about(index);
        if (seats.size() > 1) out.field("agent", started["seats"][seat].key());
        out.field("url", host_.expect("get_seat_url", one_argument("episode", seats[seat]))["url"]);
        lines += out.end_object().str() + "\n";
      }
    }
    return lines;
  }

 private:
  JsonWriter about(size_t index) const {
    return std::move(JsonWriter().begin_object().field("run", plan_.name).field("task", tasks_[index].key));
  }

  Json start(size_t index) {
    plan_.cancel.throw_if_requested();
    const Group& group = suite_.groups[tasks_[index].group];
    JsonWriter out = about(index);
    out.field("family", group.family).field("difficulty", group.difficulty).field("world", worlds_[index]);
    return host_.expect("start_task", out.field("seed", tasks_[index].seed).end_object().str());
  }

  // Gives why the player stopped before the end, if it did.
  std::string play_out(const SuiteTask& task, const Json& started) {
    if (started["status"].string() != "running") return "";
    // A policy takes moments, and seeing its episode through keeps a resumed run equal to an unbroken one.
    const PlayOptions options{.cancel = contestant_.is_model() ? plan_.cancel : CancelToken()};
    PolicyPointer policy = contestant_.policy_for(task);
    const EpisodeResult result = play_episode(
        host_, seats_in(started), [&](const std::string&) { return policy; }, options);
    if (result.interrupted) throw Cancelled();
    for (const SeatResult& seat : result.seats) {
      if (!seat.gave_up.empty()) return seat.gave_up;
    }
    return "";
  }

  std::optional<llm::ProviderError> attempt(size_t index) {
    const Json started = start(index);
    if (started["finished"].boolean() == true) return std::nullopt;
    const auto began = std::chrono::steady_clock::now();
    JsonWriter out = about(index);
    std::optional<llm::ProviderError> failure;
    try {
      const std::string gave_up = play_out(tasks_[index], started);
      out.field("gave_up", printable(gave_up, kMaxRemarkBytes));
    } catch (const llm::ProviderError& error) {
      failure = error;
      out.field("provider_failure", printable(error.what(), kMaxRemarkBytes));
    }
    const auto took = std::chrono::round<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began);
    out.field("episode", started["episode"]).field("milliseconds", took.count());
    host_.expect("finish_task", out.end_object().str());
    return failure;
  }

  void play_task(size_t index) {
    std::optional<llm::ProviderError> failure = attempt(index);
    for (int retry = 0; failure && failure->transient() && retry < plan_.retries; ++retry)
      failure = attempt(index);
    if (!failure) {
      failed_in_a_row_ = 0;
    } else if (++failed_in_a_row_ >= kMaxFailedTasksInARow) {
      throw Error(
          fmt::format("the provider failed {} tasks in a row: {}", kMaxFailedTasksInARow, failure->what()));
    } else {
      log_warning(printable(fmt::format("{}: {}", tasks_[index].key, failure->what())));
    }
  }

  Host& host_;
  const Suite& suite_;
  const Contestant& contestant_;
  const RunPlan& plan_;
  std::vector<SuiteTask> tasks_;
  std::vector<std::string> worlds_;  // as `tasks_`
  std::atomic<int> failed_in_a_row_ = 0;
};

}  // namespace

Shard read_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const auto part = [&](size_t i) { return parts.size() == 2 ? parse_integer(parts[i]).value_or(-1) : -1; };
  if (part(0) < 0 || part(0) >= part(1) || part(1) > kMaxShards) {
    throw InputError(
        fmt::format("--shard is {}; write I/N, such as 0/4, with I from 0 to N - 1 and N up to {}",
                    in_quotes(text), kMaxShards));
  }
  return {static_cast<int>(part(0)), static_cast<int>(part(1))};
}

std::vector<std::string> prepare_worlds(Host& host, const Suite& suite, const std::vector<SuiteTask>& tasks,
                                        CancelToken cancel) {
  // A brief that cannot be built is slow to fail, so its other seeds are not tried.
  std::vector<std::atomic<bool>> broken(suite.groups.size());
  const auto answers =
      with_progress<mcp::CallResult>(tasks.size(), kWorldsAtOnce, "worlds", [&](size_t index) {
        cancel.throw_if_requested();
        const SuiteTask& task = tasks[index];
        if (broken[task.group]) return mcp::CallResult{.is_error = true};
        mcp::CallResult answer =
            host.client().call("prepare_world", world_request(suite.groups[task.group], task));
        if (answer.is_error) broken[task.group] = true;
        return answer;
      });

  std::vector<std::string> worlds;
  std::map<size_t, std::string> faults;  // the first of each group
  std::set<std::string> warnings;
  for (size_t index = 0; index < tasks.size(); ++index) {
    const SuiteTask& task = tasks[index];
    const mcp::CallResult& answer = answers[index];
    const std::string& world = worlds.emplace_back(answer.structured["world"].text());
    if (answer.is_error) {
      if (!answer.text.empty())
        faults.emplace(task.group, fmt::format("seed {}: {}", task.seed, answer.text));
    } else if (!task.pin.empty() && task.pin != world) {
      faults.emplace(task.group,
                     fmt::format("seed {} gives world {}, not the pinned {}; the group or the generator has "
                                 "changed, so use the version that pinned it, or --pin the file again",
                                 task.seed, world, in_quotes(task.pin)));
    }
    for (const Json part : answer.structured["ignored"]) {
      const std::string what =
          fmt::format("groups[{}] ignores {}", task.group, in_quotes(part["part"].text()));
      if (warnings.insert(what).second)
        log_warning(printable(
            fmt::format("{}: {} at seed {}: {}", suite.origin, what, task.seed, part["why"].text())));
    }
  }
  Diagnostics diagnostics;
  for (const auto& [group, fault] : faults) diagnostics.error(fmt::format("groups[{}]", group), fault);
  if (!faults.empty())
    throw InputError(
        fmt::format("the worlds of {} cannot be made:\n{}", suite.origin, diagnostics.summary()));
  return worlds;
}

void play_run(Host& host, const Suite& suite, const Contestant& contestant, const RunPlan& plan) {
  Run(host, suite, contestant, plan).play();
}

std::string hand_out_run(Host& host, const Suite& suite, const Contestant& contestant, const RunPlan& plan) {
  return Run(host, suite, contestant, plan).hand_out();
}

}  // namespace mcpworld::play
