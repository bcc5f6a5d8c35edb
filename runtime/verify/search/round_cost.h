// What one round of a world costs of a search's budget.
#pragma once

#include "runtime/world/world.h"

namespace mcpworld {

// 1 for a small world; otherwise in rough proportion to the most that play_round() may have to do.
int64_t cost_of_a_round(const World& world);

}  // namespace mcpworld
