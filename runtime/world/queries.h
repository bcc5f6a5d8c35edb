// Questions about a state, in the words of the rules.
#pragma once

#include "runtime/world/world.h"

namespace mcpworld {

// Held and contained things are at the cell of what carries them; what is gone is at kNowhere.
inline Pos position(const State& state, EntityId id) {
  while (state.entities[id].parent != kNoEntity) id = state.entities[id].parent;
  return state.entities[id].pos;
}

// Where an agent (an index of World::agents) stands or, once it is gone, last stood.
inline Pos agent_position(const World& world, const State& state, int agent) {
  const EntityState& body = state.entities[world.agents[agent]];
  return body.is(kGone) ? state.agents[agent].fell_at : body.pos;
}

// `pos` must be on the map.
inline TileId tile_id(const World& world, const State& state, Pos pos) {
  const int cell = pos.y * world.bounds.width + pos.x;
  const int switched = world.cells[cell].switched;
  return switched < 0 ? world.spec.tiles[cell] : state.switched[switched];
}
inline const Tile& tile_at(const World& world, const State& state, Pos pos) {
  return world.spec.legend[tile_id(world, state, pos)];
}
inline bool is_safe(const World& world, const State& state, Pos pos) {
  return world.bounds.contains(pos) && tile_at(world, state, pos).safe();
}

// Calls `visit(id)` for each entity that lies in the cell, which must be on the map.
template <typename Visit>
void for_each_lying_at(const World& world, const State& state, Pos pos, const Visit& visit) {
  const EntityId fixture = world.cells[world.bounds.index(pos)].fixture;
  if (fixture != kNoEntity && state.entities[fixture].pos == pos) visit(fixture);
  for (const EntityId id : world.movables) {
    if (state.entities[id].pos == pos) visit(id);
  }
}

// Whether `id`, where it lies, stands in the way of `mover` (kNoEntity: of everyone).
inline bool blocks(const World& world, const State& state, EntityId id, EntityId mover) {
  const World::Traits& traits = world.traits[id];
  if (id == mover || (traits.door && state.entities[id].is(kOpen))) return false;
  return traits.obstacle || (mover != kNoEntity && (traits.blocks & world.traits[mover].tags) != 0);
}

struct Blockers {
  EntityId first = kNoEntity;
  int count = 0;
};

// `pos` must be on the map.
inline Blockers blockers_at(const World& world, const State& state, Pos pos, EntityId mover) {
  Blockers found;
  const auto consider = [&](EntityId id) {
    if (state.entities[id].pos == pos && blocks(world, state, id, mover) && found.count++ == 0)
      found.first = id;
  };
  const EntityId fixture = world.cells[pos.y * world.bounds.width + pos.x].fixture;
  if (fixture != kNoEntity) consider(fixture);
  for (const EntityId id : world.movable_obstacles) consider(id);
  return found;
}

// An agent or scripted character in the cell, or kNoEntity.
EntityId actor_at(const World& world, const State& state, Pos pos);

// Whether a closed container is around it.
bool is_shut_in(const World& world, const State& state, EntityId id);
// Directly or nested.
bool is_inside(const State& state, EntityId id, EntityId container);

inline bool is_holding(const State& state, EntityId holder, EntityId item) {
  return state.entities[item].parent == holder && state.entities[item].is(kHeld);
}
// In the spec's order.
std::vector<EntityId> held_by(const World& world, const State& state, EntityId holder);

// Whether `key` is the lock's `locked_by` or, without one, of type "key" and the lock's colour.
bool unlocks(const World& world, EntityId key, EntityId lock);

// Near enough to act on, not shut in, and in view. False for kNoEntity and kUnknownEntity.
// With facing movement: in the cell ahead.
bool in_reach(const World& world, const State& state, EntityId actor, EntityId id);

// Whether `name` is the agent's id, team or role.
bool answers_to(const EntitySpec& agent, std::string_view name);

}  // namespace mcpworld
