// The actions and triggers that a spec declares.
#pragma once

#include "runtime/world/world.h"

namespace mcpworld {

Outcome judge_use(const World& world, const State& state, EntityId actor, const Action& action);
void apply_use(const World& world, State& state, EntityId actor, const Action& action,
               const Outcome& outcome);

void run_triggers(const World& world, State& state);

}  // namespace mcpworld
