// No short cuts: whether a world can be won without each of its mechanisms and agents.
#pragma once

#include "runtime/verify/report.h"
#include "runtime/verify/search/problem.h"

namespace mcpworld {

// `plan` wins `problem`, which is from the world's start. Spends at most about `states`.
std::vector<Gate> examine_gates(const Problem& problem, const Plan& plan, int64_t states, CancelToken cancel);

}  // namespace mcpworld
