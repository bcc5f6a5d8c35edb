// How hard a world is, measured along a plan that wins it.
#pragma once

#include "runtime/verify/report.h"
#include "runtime/verify/search/problem.h"

namespace mcpworld {

// Traps that the budget does not reach are not counted.
Measures measure_difficulty(const Problem& problem, const Plan& plan, StateBudget& budget);

}  // namespace mcpworld
