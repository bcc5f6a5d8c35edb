// A search that runs out of states proves `no` but cannot say why. This finds out by experiment.
#pragma once

#include <string>

#include "runtime/verify/search/problem.h"

namespace mcpworld {

// `problem` is cooperative, from the world's start, and proved unwinnable. Names the clauses that are to
// blame, and one change that makes a win possible, as far as about `states` allow; else empty.
std::string diagnose(const Problem& problem, int64_t states, CancelToken cancel);

}  // namespace mcpworld
