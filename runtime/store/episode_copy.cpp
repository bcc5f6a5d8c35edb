#include "runtime/store/episode_copy.h"

#include <fmt/format.h>

#include <array>

#include "runtime/base/digest.h"
#include "runtime/store/episode.h"

namespace mcpworld {
namespace {

struct Stored {
  int64_t id = 0;
  int64_t stamp = 0;
  std::array<int64_t, 4> progress{};  // its tick first
};

// The tables whose first column is the episode.
struct Part {
  std::string_view select;
  std::string_view insert;
  std::string_view clear;  // empty if its rows are only ever added to
};
constexpr Part kParts[] = {
    {"SELECT * FROM trajectory WHERE episode = ?",
     "INSERT OR IGNORE INTO trajectory VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
    {"SELECT * FROM notes WHERE episode = ?",
     "INSERT OR IGNORE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
    {"SELECT * FROM changed_entities WHERE episode = ?",
     "INSERT INTO changed_entities VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
     "DELETE FROM changed_entities WHERE episode = ?"},
    {"SELECT * FROM changed_values WHERE episode = ?", "INSERT INTO changed_values VALUES (?, ?, ?, ?)",
     "DELETE FROM changed_values WHERE episode = ?"},
    {"SELECT * FROM choices WHERE episode = ?", "INSERT INTO choices VALUES (?, ?, ?, ?)",
     "DELETE FROM choices WHERE episode = ?"},
};

std::optional<Stored> find_stored(Connection& connection, std::string_view handle) {
  Query row = connection.query(
      "SELECT id, stamp, tick, (SELECT count(*) FROM choices WHERE episode = id), "
      "(SELECT max(number) FROM notes WHERE episode = id), malformed "
      "FROM episodes WHERE handle = ?",
      handle);
  if (!row.next()) return std::nullopt;
  return Stored{
      row.integer(0), row.integer(1), {row.integer(2), row.integer(3), row.integer(4), row.integer(5)}};
}

// The source's first action that the target has otherwise, if there is one.
std::optional<std::string> parting(Connection& target, const Stored& ours, Connection& source,
                                   const Stored& theirs) {
  if (ours.stamp == theirs.stamp) return std::nullopt;
  constexpr std::string_view kActions =
      "SELECT tick || ' ' || agent || ' ' || tool || arguments FROM trajectory WHERE episode = ? ORDER BY "
      "tick, agent";
  Query our = target.query(kActions, ours.id);
  Query their = source.query(kActions, theirs.id);
  while (our.next() && their.next()) {
    if (our.view(0) != their.view(0)) return their.text(0);
  }
  return std::nullopt;
}

// As hard to guess as `secret`, and the same each time.
std::string derived_handle(std::string_view secret, std::string_view salt) {
  return sha256_hex(fmt::format("{}/{}", secret, salt)).substr(0, 2 * kHandleBytes);
}

// Binds the columns of `row` from `first` on, and runs the statement.
void finish_with(Query insert, const Query& row, int first) {
  for (int column = first; column < row.columns(); ++column) insert.bind(row.value(column));
  insert.next();
}

// Returns its id in the target, which is `replaced` if there is one.
int64_t copy_rows(Connection& target, Connection& source, int64_t from, std::optional<int64_t> replaced,
                  const std::string& handle) {
  Query episode = source.query("SELECT * FROM episodes WHERE id = ?", from);
  episode.next();
  finish_with(target.query("REPLACE INTO episodes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                           replaced, handle),
              episode, 2);
  const int64_t to = target.last_row_id();
  for (const Part& part : kParts) {
    if (replaced && !part.clear.empty()) target.run(part.clear, to);
    for (Query row = source.query(part.select, from); row.next();)
      finish_with(target.query(part.insert, to), row, 1);
  }
  return to;
}

}  // namespace

EpisodeCopy copy_episode(Connection& target, Connection& source, const std::string& handle) {
  const std::optional<Stored> theirs = find_stored(source, handle);
  if (!theirs) throw DamageError("an episode's row is missing");
  EpisodeCopy copy{.handle = handle};
  while (const std::optional<Stored> ours = find_stored(target, copy.handle)) {
    if (const std::optional<std::string> action = parting(target, *ours, source, *theirs)) {
      copy.handle = derived_handle(copy.handle, *action);
      continue;
    }
    if (ours->progress < theirs->progress) {
      copy_rows(target, source, theirs->id, ours->id, copy.handle);
      copy.arrival = Arrival::advanced;
    }
    return copy;
  }
  const int64_t id = copy_rows(target, source, theirs->id, std::nullopt, copy.handle);
  for (Query seat = source.query("SELECT agent, handle FROM seats WHERE episode = ?", theirs->id);
       seat.next();) {
    target.run("INSERT INTO seats VALUES (?, ?, ?)", id, seat.view(0),
               copy.handle == handle ? seat.text(1) : derived_handle(seat.view(1), copy.handle));
  }
  copy.arrival = Arrival::added;
  return copy;
}

}  // namespace mcpworld
