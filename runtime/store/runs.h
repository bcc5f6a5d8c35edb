// Evaluation runs. A run has one row for each task, so resuming it can never count a task twice.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/base/json_writer.h"
#include "runtime/store/episode.h"

namespace mcpworld {

class Store;

inline constexpr size_t kMaxRunNameBytes = 200;  // also of a task's key, family, difficulty and outcome
inline constexpr size_t kMaxRunJsonBytes = size_t{1} << 20;

// The one outcome that is no result: start_task() replaces such an attempt.
inline constexpr std::string_view kProviderFailure = "provider_failure";

struct RunSummary {
  std::string name;
  std::string configuration;  // JSON text
  int64_t created_at = 0;     // Unix seconds
  int tasks = 0;              // started
  int finished = 0;           // with a result
  int won = 0;                // by their episodes' status
};

struct Task {
  std::string key;
  std::string family;
  std::string difficulty;
  std::string world;  // the whole id of a stored world

  // Set by the store.
  std::string episode;  // the latest attempt's handle
  int attempts = 0;
  std::string outcome;  // empty until finish_task()
  std::string metrics;  // JSON text, or empty

  bool finished() const { return !outcome.empty() && outcome != kProviderFailure; }
};

// Creates the run, or returns false if it exists. Throws InputError, naming the fields that differ,
// if it exists with another configuration.
bool open_run(Store& store, std::string_view name, std::string_view configuration);

// The task with its episode: a new one the first time and after a provider's failure; otherwise the
// one that it has, to be resumed or, if finished(), skipped.
Task start_task(Store& store, std::string_view run, const Task& task, const EpisodeOptions& options = {});

// Records how the attempt with the handle `episode` went. Returns false, changing nothing, if the task
// has a result already or that attempt has been replaced.
bool finish_task(Store& store, std::string_view run, std::string_view key, std::string_view episode,
                 std::string_view outcome, std::string_view metrics);

// Newest first.
std::vector<RunSummary> list_runs(Store& store);
// Throws InputError if there is no such run.
RunSummary read_run(Store& store, std::string_view name);
// In the order of their keys, from the first one after `after_key`; a negative limit is none.
std::vector<Task> read_tasks(Store& store, std::string_view run, std::string_view after_key = "",
                             int limit = -1);

// Objects with the fields above.
void write_summary(JsonWriter& out, const RunSummary& run);
void write_task(JsonWriter& out, const Task& task);

}  // namespace mcpworld
