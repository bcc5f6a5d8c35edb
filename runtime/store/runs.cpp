#include "runtime/store/runs.h"

#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/store/database.h"
#include "runtime/store/episode_rows.h"
#include "runtime/store/store.h"
#include "runtime/store/task_rows.h"

namespace mcpworld {
namespace {

void require_size(std::string_view what, std::string_view text, size_t least, size_t most) {
  if (text.size() < least || text.size() > most) {
    throw InputError(fmt::format("{} has {} bytes; give {} to {}", what, text.size(), least, most));
  }
}

Json parse_bounded(std::string_view what, std::string_view text) {
  require_size(what, text, 1, kMaxRunJsonBytes);
  return Json::parse(text);
}

[[noreturn]] void throw_unknown_run(std::string_view name) {
  throw InputError(fmt::format("unknown run {}; `mcp-world list runs` shows their names", in_quotes(name)));
}

std::string differing_fields(const Json& stored, const Json& given) {
  std::vector<std::string> names;
  if (stored.is_object() && given.is_object()) {
    for (const Json field : stored) {
      if (field != given[field.key()]) names.push_back(in_quotes(field.key()));
    }
    for (const Json field : given) {
      if (!stored[field.key()].present()) names.push_back(in_quotes(field.key()));
    }
  }
  return names.empty() ? "its value" : printable(join(names), 400);
}

// `rest` is the SQL after the FROM clause.
template <typename... Values>
std::vector<Task> select_tasks(Connection& connection, std::string_view rest, const Values&... values) {
  const std::string sql = fmt::format(
      "SELECT task, family, difficulty, t.world, handle, attempts, outcome, metrics "
      "FROM run_tasks t JOIN episodes ON id = episode {}",
      rest);
  std::vector<Task> tasks;
  for (Query row = connection.query(sql, values...); row.next();) {
    tasks.push_back({row.text(0), row.text(1), row.text(2), row.text(3), row.text(4), row.small_integer(5),
                     row.text(6), row.text(7)});
  }
  return tasks;
}

std::vector<RunSummary> select_runs(Store& store, std::optional<std::string_view> name) {
  std::vector<RunSummary> runs;
  const Database::Reader reader = store.database().read();
  for (Query row = reader->query(
           "SELECT name, configuration, created_at, count(task), total(outcome <> ?1), total(status = 'won') "
           "FROM runs LEFT JOIN run_tasks ON run = name LEFT JOIN episodes ON id = episode "
           "WHERE ?2 IS NULL OR name = ?2 GROUP BY runs.rowid ORDER BY runs.rowid DESC",
           kProviderFailure, name);
       row.next();) {
    runs.push_back({row.text(0), row.text(1), row.integer(2), row.small_integer(3), row.small_integer(4),
                    row.small_integer(5)});
  }
  return runs;
}

}  // namespace

std::optional<Task> find_task(Connection& connection, std::string_view run, std::string_view key) {
  std::vector<Task> found = select_tasks(connection, "WHERE run = ? AND task = ?", run, key);
  return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

void put_task(Connection& connection, std::string_view run, const Task& task) {
  connection.run(
      "REPLACE INTO run_tasks VALUES (?, ?, ?, ?, ?, (SELECT id FROM episodes WHERE handle = ?), ?, "
      "nullif(?, ''), nullif(?, ''))",
      run, task.key, task.family, task.difficulty, task.world, task.episode, task.attempts, task.outcome,
      task.metrics);
}

bool open_run(Store& store, std::string_view name, std::string_view configuration) {
  require_size("a run's name", name, 1, kMaxRunNameBytes);
  const Json given = parse_bounded("a run's configuration", configuration);
  bool created = false;
  store.database().write([&](Connection& connection) {
    created =
        connection.run("INSERT OR IGNORE INTO runs VALUES (?, ?, ?)", name, now_seconds(), given.dump()) == 1;
  });
  if (created) return true;
  const Json stored = Json::parse(read_run(store, name).configuration);
  if (stored != given) {
    throw InputError(
        fmt::format("run {} exists with another configuration, which differs in {}; resume it with the "
                    "same one, or choose another name",
                    in_quotes(name), differing_fields(stored, given)));
  }
  return false;
}

Task start_task(Store& store, std::string_view run, const Task& task, const EpisodeOptions& options) {
  require_size("a task's key", task.key, 1, kMaxRunNameBytes);
  require_size("a task's family", task.family, 0, kMaxRunNameBytes);
  require_size("a task's difficulty", task.difficulty, 0, kMaxRunNameBytes);
  const std::shared_ptr<const World> world = store.world(task.world);
  Task started;
  store.database().write([&](Connection& connection) {
    if (!connection.integer("SELECT 1 FROM runs WHERE name = ?", run)) throw_unknown_run(run);
    const std::optional<Task> earlier = find_task(connection, run, task.key);
    if (earlier && earlier->world != task.world) {
      throw InputError(
          fmt::format("task {} of run {} is on world {}, not {}; choose another name for the run",
                      in_quotes(task.key), in_quotes(run), earlier->world, task.world));
    }
    if (earlier && earlier->outcome != kProviderFailure) {
      started = *earlier;
      return;
    }
    started = {task.key,
               task.family,
               task.difficulty,
               task.world,
               insert_episode(connection, task.world, world, options).handles.handle,
               earlier ? earlier->attempts + 1 : 1};
    put_task(connection, run, started);
  });
  return started;
}

bool finish_task(Store& store, std::string_view run, std::string_view key, std::string_view episode,
                 std::string_view outcome, std::string_view metrics) {
  require_size("a task's outcome", outcome, 1, kMaxRunNameBytes);
  const std::string compact = metrics.empty() ? "" : parse_bounded("a task's metrics", metrics).dump();
  bool recorded = false;
  store.database().write([&](Connection& connection) {
    std::optional<Task> task = find_task(connection, run, key);
    if (!task)
      throw InputError(fmt::format("run {} has no task {}; start it first", in_quotes(run), in_quotes(key)));
    if (task->finished() || task->episode != episode) return;
    task->outcome = outcome;
    task->metrics = compact;
    put_task(connection, run, *task);
    recorded = true;
  });
  return recorded;
}

std::vector<RunSummary> list_runs(Store& store) { return select_runs(store, std::nullopt); }

RunSummary read_run(Store& store, std::string_view name) {
  std::vector<RunSummary> found = select_runs(store, name);
  if (found.empty()) throw_unknown_run(name);
  return std::move(found[0]);
}

std::vector<Task> read_tasks(Store& store, std::string_view run, std::string_view after_key, int limit) {
  return select_tasks(*store.database().read(), "WHERE run = ? AND task > ? ORDER BY task LIMIT ?", run,
                      after_key, limit);
}

void write_summary(JsonWriter& out, const RunSummary& run) {
  out.begin_object().field("name", run.name).key("configuration").raw(run.configuration);
  out.field("created_at", run.created_at).field("tasks", run.tasks).field("finished", run.finished);
  out.field("won", run.won).end_object();
}

void write_task(JsonWriter& out, const Task& task) {
  out.begin_object().field("key", task.key).field("family", task.family).field("difficulty", task.difficulty);
  out.field("world", task.world).field("episode", task.episode).field("attempts", task.attempts);
  out.field("finished", task.finished());
  if (!task.outcome.empty()) out.field("outcome", task.outcome);
  if (!task.metrics.empty()) out.key("metrics").raw(task.metrics);
  out.end_object();
}

}  // namespace mcpworld
