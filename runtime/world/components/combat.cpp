#include "runtime/world/components/combat.h"

#include <algorithm>

#include "runtime/world/components/target.h"

namespace mcpworld {

int damage_of(const World& world, const State& state, EntityId attacker) {
  int damage = world.entity(attacker).damage;
  for (const EntityId id : world.carriables) {
    if (is_holding(state, attacker, id)) damage += world.entity(id).damage;
  }
  return damage;
}

Outcome judge_attack(const World& world, const State& state, EntityId actor, const Action& action) {
  if (damage_of(world, state, actor) == 0) return {Refusal::unarmed};
  const auto can_be_hurt = [&](EntityId id) { return id != actor && state.entities[id].health > 0; };
  Outcome outcome = find_target(world, state, actor, action.target, can_be_hurt);
  if (outcome.ok() && !can_be_hurt(outcome.target)) outcome.refusal = Refusal::invulnerable;
  return outcome;
}

void apply_attack(const World& world, State& state, EntityId actor, const Action&, const Outcome& outcome) {
  change_health(world, state, outcome.target, -damage_of(world, state, actor));
}

void change_health(const World& world, State& state, EntityId id, int amount) {
  EntityState& body = state.entities[id];
  if (body.health == 0 || body.is(kGone)) return;
  body.health = static_cast<int16_t>(std::clamp(body.health + amount, 0, world.entity(id).health));
  if (body.health == 0) take_out_of_play(world, state, id);
}

void take_out_of_play(const World& world, State& state, EntityId id) {
  const Pos cell = position(state, id);
  if (cell == kNowhere) return;
  for (const EntityId other : world.movables) {
    EntityState& carried = state.entities[other];
    if (carried.parent != id) continue;
    carried.pos = cell;
    carried.parent = kNoEntity;
    carried.set(kHeld, false);
  }
  EntityState& gone = state.entities[id];
  gone.pos = kNowhere;
  gone.parent = kNoEntity;
  gone.set(kHeld, false);
  gone.set(kGone, true);
  if (const int agent = world.traits[id].agent; agent >= 0) state.agents[agent].fell_at = cell;
}

}  // namespace mcpworld
