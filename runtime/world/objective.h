// Winning, losing and rewards.
#pragma once

#include "runtime/world/world.h"

namespace mcpworld {

// Counts off the steps of each in_order rule that have now come true.
void advance_ordered_rules(const World& world, State& state);

// Ends the game of each agent that has won, lost or run out of time, and pays the round's rewards.
void judge_endings(const World& world, State& state);

}  // namespace mcpworld
