#include "runtime/store/listing.h"

#include <fmt/format.h>

#include <limits>

#include "runtime/store/database.h"
#include "runtime/store/prefix.h"
#include "runtime/store/state_rows.h"
#include "runtime/store/store.h"

namespace mcpworld {
namespace {

int64_t upper_bound(const Page& page) { return page.before.value_or(std::numeric_limits<int64_t>::max()); }

// `rest` is the SQL after the FROM clause, in which the episode is `e`.
template <typename... Values>
std::vector<EpisodeSummary> select_episodes(Store& store, std::string_view rest, const Values&... values) {
  const std::string sql = fmt::format(
      "SELECT id, handle, world, (SELECT prompt FROM worlds w WHERE w.id = e.world), seed, status, tick, "
      "max_steps, "
      "reward, refused, malformed, forked_from, started_at, active_at FROM episodes e {}",
      rest);
  std::vector<EpisodeSummary> episodes;
  const Database::Reader reader = store.database().read();
  for (Query row = reader->query(sql, values...); row.next();) {
    episodes.push_back({row.integer(0), row.text(1), row.text(2), row.text(3),
                        static_cast<uint64_t>(row.integer(4)), status_named(row.view(5)),
                        row.small_integer(6), row.small_integer(7), row.real(8), row.small_integer(9),
                        row.small_integer(10), row.text(11), row.integer(12), row.integer(13)});
  }
  return episodes;
}

// On the parameters ?1 to ?3. Only those in use are spelt out, so that SQLite can choose an index.
std::string conditions(const EpisodeFilter& filter) {
  const bool narrowed = !filter.world.empty() || !filter.run.empty();  // then "+" sets the status index aside
  return fmt::format("{} {} {}", filter.world.empty() ? "" : "AND world = ?1",
                     filter.run.empty() ? "" : "AND id IN (SELECT episode FROM run_tasks WHERE run = ?2)",
                     !filter.status ? ""
                     : narrowed     ? "AND +status = ?3"
                                    : "AND status = ?3");
}

std::string_view status_of(const EpisodeFilter& filter) {
  return filter.status ? name_of(*filter.status) : "";
}

// `sql` selects a number and a name. After `values` it takes the number to start after, and a limit.
template <typename... Values>
void for_each_name(Store& store, std::string_view sql, const std::function<void(const std::string&)>& visit,
                   const Values&... values) {
  constexpr int kNamesPerRead = 8192;
  int64_t after = 0;
  std::vector<std::string> names;
  do {
    names.clear();
    {
      const Database::Reader reader = store.database().read();
      for (Query row = reader->query(sql, values..., after, kNamesPerRead); row.next();) {
        after = row.integer(0);
        names.push_back(row.text(1));
      }
    }
    for (const std::string& name : names) visit(name);
  } while (names.size() == kNamesPerRead);
}

}  // namespace

std::vector<WorldSummary> list_worlds(Store& store, const Page& page, std::string_view containing) {
  std::vector<WorldSummary> worlds;
  const Database::Reader reader = store.database().read();
  for (Query row = reader->query("SELECT number, id, prompt, width, height, agents, proved, optimal, "
                                 "plan_rounds, difficulty, created_at "
                                 "FROM worlds WHERE number < ?1 AND (?2 = '' OR instr(lower(prompt), "
                                 "lower(?2))) ORDER BY number DESC LIMIT ?3",
                                 upper_bound(page), containing, page.limit);
       row.next();) {
    worlds.push_back({row.integer(0), row.text(1), row.text(2), row.small_integer(3), row.small_integer(4),
                      row.small_integer(5), row.integer(6) != 0, row.integer(7) != 0, row.small_integer(8),
                      row.text(9), row.integer(10)});
  }
  return worlds;
}

std::vector<EpisodeSummary> list_episodes(Store& store, const Page& page, const EpisodeFilter& filter) {
  return select_episodes(store, fmt::format("WHERE id < ?4 {} ORDER BY id DESC LIMIT ?5", conditions(filter)),
                         filter.world, filter.run, status_of(filter), upper_bound(page), page.limit);
}

void for_each_world(Store& store, const std::function<void(const std::string& id)>& visit) {
  for_each_name(store, "SELECT number, id FROM worlds WHERE number > ? ORDER BY number LIMIT ?", visit);
}

void for_each_episode(Store& store, const EpisodeFilter& filter,
                      const std::function<void(const std::string& handle)>& visit) {
  for_each_name(store,
                fmt::format("SELECT id, handle FROM episodes WHERE id > ?4 {} ORDER BY id LIMIT ?5",
                            conditions(filter)),
                visit, filter.world, filter.run, status_of(filter));
}

EpisodeSummary summarize_episode(Store& store, const Seat& seat) {
  std::vector<EpisodeSummary> found = select_episodes(store, "WHERE id = ?", seat.episode);
  if (found.empty()) throw DamageError("an episode's row is missing");
  return std::move(found[0]);
}

std::vector<EpisodeSummary> episodes_active_since(Store& store, int64_t second, int limit) {
  return select_episodes(store, "WHERE active_at >= ? ORDER BY active_at DESC, id DESC LIMIT ?", second,
                         limit);
}

Handles episode_handles(Store& store, const Seat& seat) {
  const World& world = *seat.world;
  if (world.agents.size() == 1) return {seat.handle};
  Handles handles{.seats = std::vector<std::string>(world.agents.size())};
  const Database::Reader reader = store.database().peek();
  for (Query row = reader->query(
           "SELECT e.handle, agent, s.handle FROM seats s JOIN episodes e ON id = episode WHERE id = ?",
           seat.episode);
       row.next();) {
    handles.handle = row.view(0);
    handles.seats[agent_named(world, row.view(1))] = row.view(2);
  }
  return handles;
}

std::optional<std::string> find_episode_handle(Store& store, std::string_view prefix) {
  return complete_prefix(*store.database().peek(),
                         "SELECT handle FROM episodes WHERE handle >= ?1 UNION ALL "
                         "SELECT handle FROM seats WHERE handle >= ?1 ORDER BY handle",
                         prefix, "episodes' handles");
}

// Nothing is ever deleted, so the highest number is the count.
Totals count_all(Store& store) {
  const Database::Reader reader = store.database().peek();
  Query row = reader->query(
      "SELECT (SELECT max(number) FROM worlds), (SELECT max(id) FROM episodes), (SELECT count(*) FROM runs)");
  row.next();
  return {row.integer(0), row.integer(1), row.integer(2)};
}

int64_t change_mark(Store& store) { return store.database().change_mark(); }

void write_summary(JsonWriter& out, const WorldSummary& world) {
  out.begin_object().field("number", world.number).field("world", world.id).field("prompt", world.prompt);
  out.field("width", world.width).field("height", world.height).field("agents", world.agents);
  out.field("proved", world.proved).field("optimal", world.optimal).field("plan_rounds", world.plan_rounds);
  if (!world.difficulty.empty()) out.key("difficulty").raw(world.difficulty);
  out.field("created_at", world.created_at).end_object();
}

void write_summary(JsonWriter& out, const EpisodeSummary& episode) {
  out.begin_object().field("number", episode.number).field("episode", episode.handle);
  out.field("world", episode.world).field("prompt", episode.prompt).field("seed", episode.seed);
  out.field("status", name_of(episode.status))
      .field("tick", episode.tick)
      .field("max_steps", episode.max_steps);
  out.field("reward", episode.reward).field("refused", episode.refused).field("malformed", episode.malformed);
  if (!episode.forked_from.empty()) out.field("forked_from", episode.forked_from);
  out.field("started_at", episode.started_at).field("active_at", episode.active_at).end_object();
}

}  // namespace mcpworld
