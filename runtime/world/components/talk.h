// Speech, public or private, within earshot.
#pragma once

#include "runtime/world/world.h"

namespace mcpworld {

bool within_earshot(const World& world, const State& state, EntityId speaker, EntityId listener);

// Speaking always works, whoever hears it: a refusal would tell who is near.
void apply_say(const World& world, State& state, EntityId actor, const Action& action,
               const Outcome& outcome);

}  // namespace mcpworld
