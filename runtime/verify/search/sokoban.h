// Sokoban: best-first search from push to push, over the layouts that are not dead.
#pragma once

#include "runtime/verify/search/warehouse.h"

namespace mcpworld {

enum class PushGoal : uint8_t {
  any_plan,      // heads for the targets, and ignores `most_moves`
  by_pulling,    // the same, backward from the solved level, which finds the order of filling a tight room
  fewest_moves,  // A*
};

// `plan`, of grid moves, changes only if one is found.
SearchEnd search_pushes(const State& from, const GroundPlan& ground, Warehouse& warehouse, PushGoal goal,
                        int most_moves, StateBudget& budget, Plan& plan);

}  // namespace mcpworld
