// The database's rows for one tick, each table with the query that gives it.
#include <fmt/format.h>

#include "runtime/store/database.h"
#include "runtime/store/state_rows.h"
#include "server/studio/api.h"

namespace mcpworld::studio {
namespace {

constexpr int kMaxRowsShown = 300;

class Tables {
 public:
  explicit Tables(JsonWriter& out) : out_(out) {}

  // `key` is the table's column for the subject, and `value` what that holds.
  template <typename Value>
  void add(Store& store, std::string_view table, std::string_view key, const Value& value,
           std::optional<int> tick = std::nullopt) {
    const std::string sql =
        fmt::format("SELECT * FROM {} WHERE {} = ?{}", table, key, tick ? " AND tick = ?" : "");
    const Database::Reader reader = store.database().read();
    Query row = tick ? reader->query(sql, value, *tick) : reader->query(sql, value);
    out_.begin_object()
        .field("name", table)
        .field("sql", sql)
        .field("rebuilt", rebuilt)
        .begin_array("columns");
    std::vector<int> shown;
    for (int column = 0; column < row.columns(); ++column) {
      if (row.column_name(column) == key || row.column_name(column) == "handle") continue;
      shown.push_back(column);
      out_.value(row.column_name(column));
    }
    out_.end_array().begin_array("rows");
    bool more = row.next();
    for (int count = 0; more && count < kMaxRowsShown; ++count, more = row.next()) {
      out_.begin_array();
      for (const int column : shown) row.is_null(column) ? out_.null() : out_.value(row.view(column));
      out_.end_array();
    }
    out_.end_array().field("more", more).end_object();
  }

  void add_state(Store& store, const Seat& seat) {
    for (const char* table : {"holding", "changed_entities", "changed_values", "entity_state"}) {
      add(store, table, "episode", seat.episode);
    }
  }

  bool rebuilt = false;

 private:
  JsonWriter& out_;
};

// The file keeps only an episode's latest state. An earlier one is written to a scratch database, by
// the same code, and read through the same views.
void add_rebuilt_state(Tables& tables, Timeline& timeline, int tick) {
  Store scratch;
  add_world(scratch, timeline.record);
  const Seat seat = scratch.open(scratch.start_episode(timeline.record.id).handle);
  const State start = timeline.at(0);
  const State state = timeline.at(tick);
  scratch.database().write([&](Connection& connection) { write_changes(connection, seat, start, state); });
  tables.rebuilt = true;
  tables.add_state(scratch, seat);
  tables.rebuilt = false;
}

}  // namespace

Response get_rows(Context& context, const Request& request) {
  const std::shared_ptr<Timeline> timeline = context.timelines.open(request);
  const std::optional<Seat>& seat = timeline->seat;
  const int last = timeline->last_tick();
  const int tick = tick_parameter(request, last);
  JsonWriter out;
  Tables tables(out.begin_object().field("tick", tick).begin_array("tables"));
  if (seat) {
    tables.add(context.store, "trajectory", "episode", seat->episode, tick);
    tables.add(context.store, "notes", "episode", seat->episode, tick);
  }
  if (seat && tick == last) {
    tables.add(context.store, "episodes", "id", seat->episode);
    tables.add(context.store, "choices", "episode", seat->episode);
    tables.add_state(context.store, *seat);
  } else {
    add_rebuilt_state(tables, *timeline, tick);
  }
  tables.add(context.store, "objective", "world", timeline->record.id);
  return object_response(out.end_array());
}

}  // namespace mcpworld::studio
