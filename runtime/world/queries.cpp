#include "runtime/world/queries.h"

namespace mcpworld {

EntityId actor_at(const World& world, const State& state, Pos pos) {
  for (const EntityId id : world.actors) {
    if (state.entities[id].pos == pos) return id;
  }
  return kNoEntity;
}

bool is_shut_in(const World& world, const State& state, EntityId id) {
  for (const EntityState* inner = &state.entities[id]; inner->parent != kNoEntity;) {
    const EntityState& outer = state.entities[inner->parent];
    if (!inner->is(kHeld) && world.traits[inner->parent].has(kOpenable) && !outer.is(kOpen)) return true;
    inner = &outer;
  }
  return false;
}

bool is_inside(const State& state, EntityId id, EntityId container) {
  for (const EntityState* inner = &state.entities[id]; inner->parent != kNoEntity;) {
    if (inner->parent == container) return !inner->is(kHeld);
    inner = &state.entities[inner->parent];
  }
  return false;
}

std::vector<EntityId> held_by(const World& world, const State& state, EntityId holder) {
  std::vector<EntityId> held;
  for (const EntityId id : world.carriables) {
    if (is_holding(state, holder, id)) held.push_back(id);
  }
  return held;
}

bool unlocks(const World& world, EntityId key, EntityId lock) {
  const EntitySpec& locked = world.entity(lock);
  if (locked.locked_by != kNoEntity) return locked.locked_by == key;
  return world.entity(key).type == "key" && world.entity(key).color == locked.color;
}

bool in_reach(const World& world, const State& state, EntityId actor, EntityId id) {
  if (id < 0) return false;
  const EntityState& body = state.entities[actor];
  const Pos pos = position(state, id);
  if (world.facing() ? pos != ahead(body.pos, body.dir) : manhattan(pos, body.pos) > 1) return false;
  // Of the cells in reach, a cone hides only the one behind, and a square only with radius 0.
  const Sight sight = world.sight(actor);
  if (sight.kind == SightKind::cone && pos == ahead(body.pos, body.dir, -1)) return false;
  if (sight.kind == SightKind::square && sight.extent == 0 && pos != body.pos) return false;
  return !is_shut_in(world, state, id);
}

bool answers_to(const EntitySpec& agent, std::string_view name) {
  return !name.empty() && (agent.id == name || agent.team == name || agent.role == name);
}

}  // namespace mcpworld
