#include "runtime/store/worlds.h"

#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/formats/world_reader.h"
#include "runtime/store/database.h"
#include "runtime/store/prefix.h"
#include "runtime/store/store.h"

namespace mcpworld {
namespace {

bool insert_world(Connection& connection, const WorldRecord& record, int64_t now) {
  return connection.run(
             "INSERT OR IGNORE INTO worlds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?, "
             "nullif(?, ''), nullif(?, ''), nullif(?, ''))",
             record.id, record.width, record.height, record.agents, record.proved, record.optimal,
             record.plan_rounds, record.created_at != 0 ? record.created_at : now, record.prompt,
             record.difficulty, record.spec, record.plan, record.brief, record.ignored,
             record.design_log) == 1;
}

void take_better_proof(Connection& connection, const WorldRecord& record) {
  connection.run(
      "UPDATE worlds SET proved = ?1, optimal = ?2, plan_rounds = ?3, plan = ?4, "
      "difficulty = ifnull(nullif(?5, ''), difficulty) "
      "WHERE id = ?6 AND (?1, ?2, -?3) > (proved, optimal, -plan_rounds)",
      record.proved, record.optimal, record.plan_rounds, record.plan, record.difficulty, record.id);
}

}  // namespace

WorldRecord make_world_record(const World& world, std::span<const Action> plan, bool optimal) {
  JsonWriter calls;
  write_plan(calls, world, plan);
  WorldRecord record{.spec = write_spec(world.spec),
                     .plan = calls.take(),
                     .plan_rounds = static_cast<int>(plan.size() / world.agents.size()),
                     .optimal = optimal,
                     .width = world.spec.width,
                     .height = world.spec.height,
                     .agents = static_cast<int>(world.agents.size()),
                     .prompt = world.spec.prompt};
  record.id = world_id(record.spec);
  return record;
}

void require_true_id(const WorldRecord& record) {
  if (world_id(record.spec) != record.id) throw DamageError("a world's spec does not match its id");
}

World world_of(const WorldRecord& record) {
  require_true_id(record);
  return World(read_stored_spec(record.spec), record.plan_rounds);
}

Plan plan_of(const WorldRecord& record, const World& world) {
  Plan plan = read_plan(world, Json::try_parse(record.plan).value_or(Json()));
  if (plan.size() != record.plan_rounds * world.agents.size())
    throw DamageError("a world's plan has the wrong length");
  return plan;
}

int add_worlds(Store& store, std::span<const WorldRecord> records) {
  int added = 0;
  store.database().write([&](Connection& connection) {
    const int64_t now = now_seconds();
    for (const WorldRecord& record : records) {
      if (insert_world(connection, record, now)) {
        ++added;
      } else {
        take_better_proof(connection, record);
      }
    }
  });
  return added;
}

std::optional<std::string> find_world_id(Store& store, std::string_view prefix) {
  return complete_prefix(*store.database().peek(), "SELECT id FROM worlds WHERE id >= ?1 ORDER BY id", prefix,
                         "worlds' ids");
}

WorldRecord read_world_record(Store& store, std::string_view id) {
  const Database::Reader reader = store.database().peek();
  Query row = reader->query(
      "SELECT spec, plan, plan_rounds, optimal, proved, width, height, agents, prompt, "
      "difficulty, brief, ignored, design_log, created_at FROM worlds WHERE id = ?",
      id);
  if (!row.next()) {
    throw InputError(fmt::format("unknown world {}; list the worlds to see their ids", in_quotes(id)));
  }
  return {.id = std::string(id),
          .spec = row.text(0),
          .plan = row.text(1),
          .plan_rounds = row.small_integer(2),
          .optimal = row.integer(3) != 0,
          .proved = row.integer(4) != 0,
          .width = row.small_integer(5),
          .height = row.small_integer(6),
          .agents = row.small_integer(7),
          .prompt = row.text(8),
          .difficulty = row.text(9),
          .brief = row.text(10),
          .ignored = row.text(11),
          .design_log = row.text(12),
          .created_at = row.integer(13)};
}

}  // namespace mcpworld
