// Where a world's entities may stand at the start.
#pragma once

#include "runtime/formats/world_reader.h"

namespace mcpworld {

// Reports each entity that is off the map, on a tile that is not safe or in a cell that it may not
// share, with the nearest free cell. The spec need not be well formed; entities at kNowhere are skipped.
void check_placement(const Reading& reading, Diagnostics& diagnostics);

}  // namespace mcpworld
