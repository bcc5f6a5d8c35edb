#include "clients/play/eval/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/generate/brief.h"

namespace mcpworld::play {
namespace {

Finish finish_of(const Json& task, bool outside) {
  if (task["provider_failure"].boolean() == true) return Finish::provider_failure;
  // Nobody says when an outside agent has stopped, and leaving a hard task must not raise its rate.
  if (task["status"].string() == "running" && task["finished"].boolean() != true && !outside)
    return Finish::unfinished;
  const auto found = std::ranges::find(kFinishNames, task["ending"].text());
  return found == kFinishNames.end() ? Finish::gave_up : static_cast<Finish>(found - kFinishNames.begin());
}

TaskResult read_task(const Json& task, bool outside) {
  const auto integer = [&](std::string_view name) {
    return static_cast<int>(task[name].integer().value_or(0));
  };
  TaskResult result{.task = task["task"].text(),
                    .family = task["family"].text(),
                    .difficulty = task["difficulty"].text(),
                    .world = task["world"].text(),
                    .episode = task["episode"].text(),
                    .remark = task["remark"].text(),
                    .ending = finish_of(task, outside),
                    .ending_tick = integer("ending_tick"),
                    .ticks = integer("ticks"),
                    .shortest = integer("shortest"),
                    .optimal = task["optimal"].boolean() == true,
                    .reward = task["reward"].number().value_or(0),
                    .progress = task["progress"].number().value_or(0)};
  result.provider_failures = integer("attempts") - (result.ending == Finish::provider_failure ? 0 : 1);
  for (const auto& [name, member] : kCounts) result.counts.*member = task[name].integer().value_or(0);
  for (const Json difference : task["differences"])
    log_warning(
        printable(fmt::format("{} is scored by its replay, since {}", result.task, difference.text())));
  return result;
}

auto difficulty_rank(const std::string& difficulty) {
  return std::ranges::find(kDifficultyNames, difficulty) - kDifficultyNames.begin();
}

void put_in_suite_order(RunResults& run) {
  std::map<std::string, size_t> families;
  for (const Json group : run.configuration["groups"])
    families.emplace(group["family"].text(), families.size());
  for (const TaskResult& task : run.tasks) families.emplace(task.family, families.size());
  // Keys of one family and difficulty differ in a number, so the shorter comes first.
  const auto rank = [&](const TaskResult& task) {
    return std::tuple(families[task.family], difficulty_rank(task.difficulty), task.difficulty,
                      task.task.size(), task.task);
  };
  std::ranges::sort(run.tasks, {}, rank);
}

void add_up(RunResults& run) {
  std::map<std::pair<ptrdiff_t, std::string>, Tally> difficulties;
  for (const TaskResult& task : run.tasks) {
    const bool new_family = run.families.empty() || run.families.back().family != task.family;
    if (new_family) run.families.push_back({task.family, ""});
    if (new_family || run.cells.back().difficulty != task.difficulty)
      run.cells.push_back({task.family, task.difficulty});
    Tally& level = difficulties[{difficulty_rank(task.difficulty), task.difficulty}];
    level.difficulty = task.difficulty;
    for (Tally* tally : {&run.total, &run.families.back(), &run.cells.back(), &level}) tally->add(task);
  }
  for (const auto& [rank, tally] : difficulties) run.difficulties.push_back(tally);
}

}  // namespace

void Tally::add(const TaskResult& result) {
  ++endings[static_cast<size_t>(result.ending)];
  provider_failures += result.provider_failures;
  if (!result.scored()) return;
  ++episodes;
  reward_sum += result.reward;
  progress_sum += result.progress;
  if (result.won()) ratio_sum += result.ticks / static_cast<double>(std::max(result.shortest, 1));
  for (const auto& [name, member] : kCounts) counts.*member += result.counts.*member;
}

int RunResults::missing() const {
  return static_cast<int>(configuration["tasks"].integer().value_or(std::ssize(tasks))) - total.episodes;
}

RunResults fetch_results(Host& host, const std::string& run) {
  RunResults results{.name = run};
  std::string after;
  do {
    const Json page = host.expect(
        "get_run", JsonWriter().begin_object().field("run", run).field("after", after).end_object().str());
    results.configuration = page["configuration"];
    for (const Json task : page["tasks"])
      results.tasks.push_back(read_task(task, results.configuration["kind"].string() == "outside"));
    after = page["next"].text();
  } while (!after.empty());
  put_in_suite_order(results);
  add_up(results);
  return results;
}

Comparison compare(const RunResults& run, const RunResults& other) {
  std::map<std::pair<std::string, std::string>, bool> other_won;
  for (const TaskResult& task : other.tasks) {
    if (task.scored()) other_won[{task.task, task.world}] = task.won();
  }
  Comparison comparison{&other};
  Paired all;
  for (const TaskResult& task : run.tasks) {
    const auto partner = other_won.find({task.task, task.world});
    if (!task.scored() || partner == other_won.end()) continue;
    if (comparison.rows.empty() || comparison.rows.back().family != task.family)
      comparison.rows.push_back({task.family});
    comparison.rows.back().paired.add(task.won(), partner->second);
    all.add(task.won(), partner->second);
  }
  if (all.pairs() == 0) {
    throw InputError(fmt::format("runs {} and {} have scored no task in common; compare runs of one suite",
                                 in_quotes(run.name), in_quotes(other.name)));
  }
  comparison.rows.push_back({"", all});
  return comparison;
}

}  // namespace mcpworld::play
