// Walking with no other action and no push, for the `reachable` check and for scripted characters.
#pragma once

#include <optional>

#include "runtime/world/world.h"

namespace mcpworld {

struct Walk {
  bool arrives = false;
  // Toward the goal or, if the walk does not arrive, the nearest cell to it. Empty when that is here.
  std::optional<Dir> first_step;
};

// A shortest safe walk to within `distance` of `goal`, looking at no more than `max_cells` cells.
Walk walk_toward(const World& world, const State& state, EntityId walker, Pos goal, int distance,
                 int max_cells);

}  // namespace mcpworld
