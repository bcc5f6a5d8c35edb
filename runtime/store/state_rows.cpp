#include "runtime/store/state_rows.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "runtime/base/json.h"
#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"
#include "runtime/formats/spec_writer.h"

namespace mcpworld {
namespace {

void require(bool sound) {
  if (!sound) throw DamageError("an episode's state does not fit its world");
}

size_t index_named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  require(found != names.end());
  return found - names.begin();
}

EntityId entity_named(const World& world, std::string_view id) {
  const EntityId found = world.find(id);
  require(found >= 0);
  return found;
}

EntityId entity_numbered(const World& world, const Json& number) {
  const int64_t id = number.integer().value_or(kNoEntity);
  require(id >= kUnknownEntity && id < std::ssize(world.spec.entities));
  return static_cast<EntityId>(id);
}

Pos read_pos(const Json& pair) {
  if (!pair.has_value()) return kNowhere;
  const auto axis = [&](size_t index) { return static_cast<int>(pair[index].integer().value_or(0)); };
  return {axis(0), axis(1)};
}

Json parse_column(std::string_view text) {
  const std::optional<Json> json = Json::try_parse(text);
  require(json.has_value());
  return *json;
}

// Calls `visit(index)` where the two differ. Whole blocks are compared first, as nearly all are equal.
template <typename Item, typename Visit>
void for_each_difference(const std::vector<Item>& before, const std::vector<Item>& after,
                         const Visit& visit) {
  static_assert(std::has_unique_object_representations_v<Item>);
  constexpr size_t kBlock = 64;
  for (size_t start = 0; start < after.size(); start += kBlock) {
    const size_t count = std::min(kBlock, after.size() - start);
    if (std::memcmp(&before[start], &after[start], count * sizeof(Item)) == 0) continue;
    for (size_t index = start; index < start + count; ++index) {
      if (before[index] != after[index]) visit(index);
    }
  }
}

void require_placed(const World& world, const EntityState& entity) {
  const bool lies = entity.parent == kNoEntity && !entity.is(kGone);
  require(lies ? world.bounds.contains(entity.pos) : entity.pos == kNowhere);
  require(!entity.is(kHeld) || entity.parent != kNoEntity);
}

// position() would never return from a thing that is inside itself.
void require_no_cycle(const State& state, EntityId id) {
  for (size_t depth = 0; id != kNoEntity; id = state.entities[id].parent)
    require(++depth <= state.entities.size());
}

void read_entities(Connection& connection, const Seat& seat, State& state) {
  const World& world = *seat.world;
  std::vector<EntityId> carried;
  for (Query row = connection.query(
           "SELECT entity, x, y, parent, flags, dir, health FROM changed_entities WHERE episode = ?",
           seat.episode);
       row.next();) {
    const EntityId id = entity_named(world, row.view(0));
    EntityState& entity = state.entities[id];
    entity = {.pos = row.is_null(1) ? kNowhere : Pos(row.small_integer(1), row.small_integer(2)),
              .parent = row.is_null(3) ? kNoEntity : entity_named(world, row.view(3)),
              .health = static_cast<int16_t>(row.integer(6)),
              .flags = static_cast<Flags>(row.integer(4)),
              .dir = static_cast<Dir>(row.integer(5) & 3)};
    require(world.traits[id].agent < 0);
    require_placed(world, entity);
    if (entity.parent != kNoEntity) carried.push_back(id);
  }
  for (const EntityId id : carried) require_no_cycle(state, id);
}

void read_values(Connection& connection, const Seat& seat, State& state) {
  const World& world = *seat.world;
  for (Query row =
           connection.query("SELECT kind, slot, value FROM changed_values WHERE episode = ?", seat.episode);
       row.next();) {
    const auto slot = static_cast<size_t>(row.integer(1));
    if (row.view(0) == "tile") {
      const auto tile = static_cast<size_t>(row.integer(2));
      require(slot < world.cells.size() && world.cells[slot].switched >= 0 &&
              tile < world.spec.legend.size());
      state.switched[world.cells[slot].switched] = static_cast<TileId>(tile);
    } else {
      require(slot < state.values.size());
      state.values[slot] = row.small_integer(2);
    }
  }
}

}  // namespace

State start_state(const World& world, uint64_t seed) {
  State state = world.start;
  state.seed = seed;
  return state;
}

void write_changed_rows(Connection& connection, const Seat& seat, const State& before, const State& after) {
  const World& world = *seat.world;
  for_each_difference(before.entities, after.entities, [&](size_t index) {
    if (world.traits[index].agent >= 0) return;
    const EntityState& entity = after.entities[index];
    std::optional<std::string_view> parent;
    if (entity.parent != kNoEntity) parent = world.entity(entity.parent).id;
    connection.run("REPLACE INTO changed_entities VALUES (?, ?, ?, ?, ?, ?, ?, ?)", seat.episode,
                   world.spec.entities[index].id, coordinate(entity.pos, &Pos::x),
                   coordinate(entity.pos, &Pos::y), parent, entity.flags, static_cast<int>(entity.dir),
                   entity.health);
  });
  const auto write_value = [&](std::string_view kind, size_t slot, int value) {
    connection.run("REPLACE INTO changed_values VALUES (?, ?, ?, ?)", seat.episode, kind, slot, value);
  };
  for_each_difference(before.switched, after.switched, [&](size_t index) {
    write_value("tile", world.bounds.index(world.switched_cells[index]), after.switched[index]);
  });
  for_each_difference(before.values, after.values,
                      [&](size_t index) { write_value("value", index, after.values[index]); });
}

void write_changes(Connection& connection, const Seat& seat, const State& before, const State& after) {
  write_changed_rows(connection, seat, before, after);
  connection.run("UPDATE episodes SET agents = ? WHERE id = ?", agents_column(*seat.world, after),
                 seat.episode);
}

void read_changed_rows(Connection& connection, const Seat& seat, State& state) {
  read_entities(connection, seat, state);
  read_values(connection, seat, state);
}

// Defaults are left out, so that a plain move seldom changes the row's size.
std::string agents_column(const World& world, const State& state) {
  JsonWriter out;
  out.reserve(64 * state.agents.size());
  out.begin_object();
  for (size_t index = 0; index < state.agents.size(); ++index) {
    const AgentState& agent = state.agents[index];
    const EntityState& body = state.entities[world.agents[index]];
    out.begin_object(world.entity(world.agents[index]).id);
    if (body.pos != kNowhere) write_pos(out.key("pos"), body.pos);
    out.field("dir", static_cast<int>(body.dir));
    if (body.flags != 0) out.field("flags", body.flags);
    if (body.health != 0) out.field("health", body.health);
    if (agent.status != Status::running) out.field("status", name_of(agent.status));
    if (agent.reward != 0) out.field("reward", agent.reward);
    if (agent.round_reward != 0) out.field("round_reward", agent.round_reward);
    if (!agent.last.ok()) out.field("refusal", refusal_column(agent.last));
    if (agent.last.target != kNoEntity) out.field("target", agent.last.target);
    if (agent.last.other != kNoEntity) out.field("other", agent.last.other);
    if (agent.last.cell != kNowhere) write_pos(out.key("cell"), agent.last.cell);
    if (agent.fell_at != kNowhere) write_pos(out.key("fell_at"), agent.fell_at);
    out.end_object();
  }
  return out.end_object().take();
}

void read_agents_column(const World& world, std::string_view text, State& state) {
  const Json agents = parse_column(text);
  require(agents.size() == state.agents.size());
  for (size_t index = 0; index < agents.size(); ++index) {
    const Json json = agents[index];
    EntityState& body = state.entities[world.agents[index]];
    body = {.pos = read_pos(json["pos"]),
            .health = static_cast<int16_t>(json["health"].integer().value_or(0)),
            .flags = static_cast<Flags>(json["flags"].integer().value_or(0)),
            .dir = static_cast<Dir>(json["dir"].integer().value_or(0) & 3)};
    require(json.key() == world.entity(world.agents[index]).id);
    require_placed(world, body);
    AgentState& agent = state.agents[index];
    agent.status = status_named(json["status"].string().value_or(name_of(Status::running)));
    agent.reward = json["reward"].number().value_or(0);
    agent.round_reward = json["round_reward"].number().value_or(0);
    agent.last = {.refusal = static_cast<Refusal>(
                      index_named(kRefusalNames, json["refusal"].string().value_or("none"))),
                  .target = entity_numbered(world, json["target"]),
                  .other = entity_numbered(world, json["other"]),
                  .cell = read_pos(json["cell"])};
    agent.fell_at = read_pos(json["fell_at"]);
    if (agent.last.refusal == Refusal::condition_fails) {
      const auto custom = static_cast<size_t>(agent.last.cell.x);
      require(custom < world.spec.actions.size() &&
              static_cast<size_t>(agent.last.cell.y) < world.spec.actions[custom].when.size());
    }
  }
}

std::string messages_column(const State& state) {
  if (state.messages.empty()) return {};
  JsonWriter out;
  out.begin_array();
  for (const Message& message : state.messages) {
    out.begin_object().field("from", message.from).field("text", message.text);
    out.field("heard_by", message.heard_by).field("private", message.is_private).end_object();
  }
  return out.end_array().take();
}

void read_messages_column(const World& world, std::string_view text, State& state) {
  state.messages.clear();
  if (text.empty()) return;
  for (const Json message : parse_column(text)) {
    state.messages.push_back({.from = entity_numbered(world, message["from"]),
                              .text = message["text"].text(),
                              .heard_by = static_cast<uint64_t>(message["heard_by"].integer().value_or(0)),
                              .is_private = message["private"].boolean().value_or(false)});
    require(state.messages.back().from != kUnknownEntity);
  }
}

Status status_named(std::string_view name) { return static_cast<Status>(index_named(kStatusNames, name)); }

int agent_named(const World& world, std::string_view id) {
  const World::Traits& traits = world.traits[entity_named(world, id)];
  require(traits.agent >= 0);
  return traits.agent;
}

std::string_view refusal_column(const Outcome& outcome) {
  return outcome.ok() ? "" : kRefusalNames[static_cast<size_t>(outcome.refusal)];
}

}  // namespace mcpworld
