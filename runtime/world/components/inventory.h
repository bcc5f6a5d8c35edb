// Picking up and putting down.
#pragma once

#include "runtime/world/world.h"

namespace mcpworld {

Outcome judge_pick(const World& world, const State& state, EntityId actor, const Action& action);
void apply_pick(const World& world, State& state, EntityId actor, const Action& action,
                const Outcome& outcome);

Outcome judge_place(const World& world, const State& state, EntityId actor, const Action& action);
void apply_place(const World& world, State& state, EntityId actor, const Action& action,
                 const Outcome& outcome);

}  // namespace mcpworld
