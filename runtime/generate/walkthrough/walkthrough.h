// The plan that a quest implies: each errand in turn, opening whatever is in its way. It needs no
// search beyond finding paths, so it proves worlds that are far too large for the solver.
#pragma once

#include <optional>

#include "runtime/generate/furnish/furnish.h"
#include "runtime/world/world.h"

namespace mcpworld {

// `world` is what was assembled from `furnishing`. Empty if the plan does not win.
std::optional<Plan> walk_through(const World& world, const Furnishing& furnishing);

}  // namespace mcpworld
