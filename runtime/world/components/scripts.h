// Scripted characters.
#pragma once

#include <span>

#include "runtime/world/world.h"

namespace mcpworld {

// The character's turn: it says its next line if one is due, and then acts. `choices` are the
// agents' actions of this round, from which it knows whether it is being spoken to.
void run_script(const World& world, State& state, EntityId character, std::span<const Action> choices);

}  // namespace mcpworld
