// Deals the plots out to the zones, so that each zone is in one piece and touches its parent.
#pragma once

#include <optional>
#include <vector>

#include "runtime/base/rng.h"
#include "runtime/generate/space/blueprint.h"

namespace mcpworld {

// Its edges are shared with its neighbours.
struct Plot {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  int zone = kNone;
};

// The plots that are used, in the order of their zones.
std::optional<std::vector<Plot>> draw_floorplan(const Blueprint& blueprint, Rng& rng);

}  // namespace mcpworld
