// Digs the ways between walkable areas. A passage is straight and solid on both sides, so a door in
// it closes it, and a bridge along it runs from bank to bank.
#pragma once

#include <optional>
#include <vector>

#include "runtime/base/rng.h"
#include "runtime/generate/space/blueprint.h"

namespace mcpworld {

// Joins each zone's areas into one, filling in those that it cannot join.
void join_areas(Site& site, const Blueprint& blueprint, Rng& rng);

// One passage into each zone from its parent; empty if some zone has no place for one.
std::optional<std::vector<Passage>> dig_entrances(Site& site, const Blueprint& blueprint, Rng& rng);

}  // namespace mcpworld
