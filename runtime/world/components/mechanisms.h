// Doors, lids, locks and switches.
#pragma once

#include "runtime/world/world.h"

namespace mcpworld {

// With facing movement, a container with a lid that can be carried gives way to its contents when toggled.
inline bool is_breakable_box(const World& world, EntityId id) {
  constexpr Components kBox = kPickable | kContainer | kOpenable;
  return world.facing() && (world.traits[id].components & kBox) == kBox;
}

Outcome judge_toggle(const World& world, const State& state, EntityId actor, const Action& action);
void apply_toggle(const World& world, State& state, EntityId actor, const Action& action,
                  const Outcome& outcome);

}  // namespace mcpworld
