// Makes a greedy plan one that a person might have made.
#pragma once

#include "runtime/verify/search/strides.h"

namespace mcpworld {

// The rounds of `path`, which wins, less each stride that it wins as soon without and with strides postponed
// where that wins sooner. Several agents act side by side, rather than in turn, if that wins too.
Plan without_detours(const Problem& problem, Strider& strider, std::vector<Stride> path, StateBudget& budget);

}  // namespace mcpworld
