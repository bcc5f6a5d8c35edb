// The ground under a plan's route.
#pragma once

#include <span>

#include "runtime/world/view.h"

namespace mcpworld {

// Gives each unsafe cell that the plan walks on the tile that it has by then, so that a route drawn on
// the start crosses a bridge and not the water under it.
void lay_crossings(const World& world, std::span<const Action> plan, View& view);

}  // namespace mcpworld
