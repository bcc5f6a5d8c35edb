// Finding what an action is aimed at.
#pragma once

#include "runtime/world/queries.h"

namespace mcpworld {

// The action's target if it is in reach. With facing movement and none named: the first thing in
// the cell ahead for which `suits(id)` is true, or failing that the first thing there.
template <typename Suits>
Outcome find_target(const World& world, const State& state, EntityId actor, EntityId named,
                    const Suits& suits) {
  if (named != kNoEntity) {
    return {.refusal = in_reach(world, state, actor, named) ? Refusal::none : Refusal::out_of_reach,
            .target = named};
  }
  if (!world.facing()) return {Refusal::needs_target};
  const Pos cell = ahead(state.entities[actor].pos, state.entities[actor].dir);
  if (!world.bounds.contains(cell)) return {Refusal::nothing_ahead};
  EntityId first = world.cells[world.bounds.index(cell)].fixture;
  if (first != kNoEntity && state.entities[first].is(kGone)) first = kNoEntity;
  if (first != kNoEntity && suits(first)) return {.target = first};
  for (const EntityId id : world.movables) {
    if (position(state, id) != cell || is_shut_in(world, state, id)) continue;
    if (suits(id)) return {.target = id};
    if (first == kNoEntity) first = id;
  }
  return {.refusal = first == kNoEntity ? Refusal::nothing_ahead : Refusal::none, .target = first};
}

}  // namespace mcpworld
