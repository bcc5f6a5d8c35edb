#pragma once

#include <optional>

#include "runtime/world/world.h"

namespace mcpworld {

// Lets the heroes of a plan that take turns act at once, each waiting only until it can go on.
// Empty if that does not win.
std::optional<Plan> play_together(const World& world, const Plan& turns);

}  // namespace mcpworld
