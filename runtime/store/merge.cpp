#include "runtime/store/merge.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "runtime/base/digest.h"
#include "runtime/base/json.h"
#include "runtime/store/database.h"
#include "runtime/store/episode_copy.h"
#include "runtime/store/listing.h"
#include "runtime/store/store.h"
#include "runtime/store/task_rows.h"
#include "runtime/store/worlds.h"

namespace mcpworld {
namespace {

// A transaction takes at most this much, so that players of the target are not kept waiting.
constexpr size_t kItemsPerCommit = 512;
constexpr size_t kWorldBytesPerCommit = 2 << 20;

struct Run {
  RunSummary summary;
  std::vector<Task> tasks;
};

// A result beats any attempt, and a later attempt an earlier one.
auto rank(const Task& task) {
  return std::tuple(task.finished(), task.finished() ? 0 : task.attempts, !task.outcome.empty());
}

class Merger {
 public:
  Merger(Store& target, Store& source, const std::function<void(int64_t)>& progress)
      : target_(target), source_(source), progress_(progress) {}

  // Rows are listed before what they refer to is, and none is ever deleted. So nothing is copied
  // without what it needs, even if the source grows meanwhile.
  MergeReport merge() {
    std::vector<Run> runs;
    for (RunSummary& run : list_runs(source_)) runs.push_back({run, read_tasks(source_, run.name)});
    std::ranges::reverse(runs);
    std::vector<std::string> handles;
    for_each_episode(source_, {}, [&](const std::string& handle) { handles.push_back(handle); });

    merge_worlds();
    for (size_t start = 0; start < handles.size(); start += kItemsPerCommit) {
      merge_episodes(std::span(handles).subspan(start, std::min(kItemsPerCommit, handles.size() - start)));
    }
    for (Run& run : runs)
      target_.database().write([&](Connection& connection) { merge_run(connection, run); });
    return std::move(report_);
  }

 private:
  void advance(size_t items) {
    done_ += static_cast<int64_t>(items);
    if (progress_) progress_(done_);
  }

  void merge_worlds() {
    std::vector<WorldRecord> batch;
    size_t bytes = 0;
    const auto flush = [&] {
      report_.worlds += add_worlds(target_, batch);
      advance(batch.size());
      batch.clear();
      bytes = 0;
    };
    for_each_world(source_, [&](const std::string& id) {
      const WorldRecord& record = batch.emplace_back(read_world_record(source_, id));
      require_true_id(record);
      bytes += record.spec.size() + record.plan.size();
      if (batch.size() == kItemsPerCommit || bytes >= kWorldBytesPerCommit) flush();
    });
    flush();
  }

  void merge_episodes(std::span<const std::string> handles) {
    target_.database().write([&](Connection& connection) {
      const Database::Reader reader = source_.database().read();
      for (const std::string& handle : handles) {
        const EpisodeCopy copy = copy_episode(connection, *reader, handle);
        if (copy.handle != handle) new_handles_[handle] = copy.handle;
        if (copy.arrival == Arrival::advanced) ++report_.advanced;
        if (copy.arrival == Arrival::added) ++report_.episodes;
        if (copy.arrival == Arrival::added && copy.handle != handle) ++report_.diverged;
      }
    });
    advance(handles.size());
  }

  static bool is_another_run(Connection& connection, const std::string& name, const RunSummary& run) {
    Query row = connection.query("SELECT configuration FROM runs WHERE name = ?", name);
    return row.next() && Json::parse(row.view(0)) != Json::parse(run.configuration);
  }

  void merge_run(Connection& connection, Run& run) {
    std::string name = run.summary.name;
    while (is_another_run(connection, name, run.summary))
      name += "-" + sha256_hex(run.summary.configuration).substr(0, 8);
    if (name != run.summary.name) report_.renamed_runs.push_back(name);
    report_.runs += connection.run("INSERT OR IGNORE INTO runs VALUES (?, ?, ?)", name,
                                   run.summary.created_at, run.summary.configuration);
    for (Task& task : run.tasks) {
      const std::optional<Task> present = find_task(connection, name, task.key);
      if (present && rank(*present) >= rank(task)) continue;
      if (const auto found = new_handles_.find(task.episode); found != new_handles_.end())
        task.episode = found->second;
      put_task(connection, name, task);
      ++report_.tasks;
    }
  }

  Store& target_;
  Store& source_;
  const std::function<void(int64_t)>& progress_;
  int64_t done_ = 0;
  std::map<std::string, std::string> new_handles_;
  MergeReport report_;
};

}  // namespace

MergeReport merge_stores(Store& target, Store& source, const std::function<void(int64_t done)>& progress) {
  return Merger(target, source, progress).merge();
}

}  // namespace mcpworld
