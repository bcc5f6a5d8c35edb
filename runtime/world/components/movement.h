// Walking, turning and pushing.
#pragma once

#include "runtime/world/queries.h"

namespace mcpworld {

// Defined here so that a round, which is mostly moves, can inline it.
inline Outcome judge_move(const World& world, const State& state, EntityId actor, const Action& action) {
  const bool by_compass = action.move < Move::forward;
  if (by_compass == world.facing() && world.traits[actor].agent >= 0) return {Refusal::wrong_kind_of_move};
  if (action.move > Move::forward) return {};

  const EntityState& body = state.entities[actor];
  const Dir dir = by_compass ? static_cast<Dir>(action.move) : body.dir;
  const Pos next = ahead(body.pos, dir);
  if (!world.bounds.contains(next) || !tile_at(world, state, next).walkable) {
    return {.refusal = Refusal::not_walkable, .cell = next};
  }
  const Blockers blockers = blockers_at(world, state, next, actor);
  if (blockers.count == 0) return {};
  if (blockers.count > 1 || !world.traits[blockers.first].has(kPushable)) {
    return {.refusal = Refusal::blocked, .other = blockers.first, .cell = next};
  }
  const Pos beyond = ahead(next, dir);
  if (is_safe(world, state, beyond) && blockers_at(world, state, beyond, blockers.first).count == 0 &&
      actor_at(world, state, beyond) == kNoEntity) {
    return {.target = blockers.first};
  }
  return {.refusal = Refusal::push_blocked, .target = blockers.first, .cell = beyond};
}

inline void apply_move(const World&, State& state, EntityId actor, const Action& action,
                       const Outcome& outcome) {
  EntityState& body = state.entities[actor];
  if (action.move > Move::forward) {
    body.dir = turned(body.dir, action.move == Move::turn_left ? 3 : 1);
    return;
  }
  if (action.move != Move::forward) body.dir = static_cast<Dir>(action.move);
  body.pos = ahead(body.pos, body.dir);
  if (outcome.target != kNoEntity) state.entities[outcome.target].pos = ahead(body.pos, body.dir);
}

}  // namespace mcpworld
