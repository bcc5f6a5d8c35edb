// The layouts. Each is given a solid site whose cells know their zones, and digs out walkable
// areas. Parting the zones and joining the areas is common to all of them, and comes after.
#pragma once

#include <vector>

#include "runtime/base/rng.h"
#include "runtime/generate/space/floorplan.h"

namespace mcpworld {

struct Carving {
  Site& site;
  const Blueprint& blueprint;
  const std::vector<Plot>& plots;
  Rng& rng;
};

void carve_rooms(const Carving& carving);
void carve_maze(const Carving& carving);
void carve_cave(const Carving& carving);
void carve_islands(const Carving& carving);
void carve_outdoors(const Carving& carving);

}  // namespace mcpworld
