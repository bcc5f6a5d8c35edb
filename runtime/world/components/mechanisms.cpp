#include "runtime/world/components/mechanisms.h"

#include <algorithm>

#include "runtime/world/components/combat.h"
#include "runtime/world/components/target.h"

namespace mcpworld {
namespace {

// Why flipping this openable must be refused, if it must.
Outcome obstruction(const World& world, const State& state, EntityId target, EntityId openable) {
  const EntityState& door = state.entities[openable];
  if (!world.traits[openable].door || !door.is(kOpen) || door.pos == kNowhere) return {};
  EntityId in_the_way = actor_at(world, state, door.pos);
  if (in_the_way == kNoEntity) in_the_way = blockers_at(world, state, door.pos, kNoEntity).first;
  if (in_the_way == kNoEntity) return {};
  return {Refusal::door_obstructed, target, in_the_way, door.pos};
}

Outcome obstruction_of_controls(const World& world, const State& state, EntityId target) {
  for (const Control& control : world.entity(target).controls) {
    if (control.entity != kNoEntity) {
      if (const Outcome refused = obstruction(world, state, target, control.entity); !refused.ok())
        return refused;
    }
    for (const Pos cell : control.cells) {
      const EntityId standing = actor_at(world, state, cell);
      if (standing != kNoEntity) return {Refusal::agent_on_cell, target, standing, cell};
    }
  }
  return {};
}

}  // namespace

Outcome judge_toggle(const World& world, const State& state, EntityId actor, const Action& action) {
  const auto toggles = [&](EntityId id) { return world.traits[id].has(kOpenable | kToggleable); };
  Outcome outcome = find_target(world, state, actor, action.target, toggles);
  if (!outcome.ok()) return outcome;
  const EntityId target = outcome.target;
  if (!toggles(target)) return {Refusal::not_toggleable, target};
  if (const EntityId lever = world.traits[target].worked_by; lever != kNoEntity) {
    return {Refusal::worked_by_switch, target, lever, position(state, lever)};
  }
  if (state.entities[target].is(kLocked)) {
    const auto key = std::ranges::find_if(world.carriables, [&](EntityId id) {
      return is_holding(state, actor, id) && unlocks(world, id, target);
    });
    if (key == world.carriables.end()) return {Refusal::locked, target};
    outcome.other = *key;
  } else if (const Outcome refused = obstruction(world, state, target, target); !refused.ok()) {
    return refused;
  }
  const Outcome refused = obstruction_of_controls(world, state, target);
  return refused.ok() ? outcome : refused;
}

void apply_toggle(const World& world, State& state, EntityId, const Action&, const Outcome& outcome) {
  const World::Traits& traits = world.traits[outcome.target];
  EntityState& target = state.entities[outcome.target];
  if (traits.has(kOpenable)) target.set(kOpen, target.is(kLocked) || !target.is(kOpen));
  if (traits.has(kToggleable)) target.flags ^= kToggled;
  target.set(kLocked, false);
  for (const Control& control : world.entity(outcome.target).controls) {
    if (control.entity != kNoEntity) state.entities[control.entity].flags ^= kOpen;
    for (const Pos pos : control.cells) {
      const int cell = world.bounds.index(pos);
      TileId& present = state.switched[world.cells[cell].switched];
      present = present == control.tile ? world.spec.tiles[cell] : control.tile;
    }
  }
  if (is_breakable_box(world, outcome.target)) take_out_of_play(world, state, outcome.target);
}

}  // namespace mcpworld
