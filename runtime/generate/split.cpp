#include "runtime/generate/split.h"

#include <algorithm>

#include "runtime/base/rng.h"

namespace mcpworld {

Split split_of(const Spec& spec) {
  uint64_t hash = spec.width;
  const auto mix = [&](uint64_t value) { hash = scramble(hash + value + 1); };
  for (const TileId tile : spec.tiles) mix(spec.legend[tile].walkable && !spec.legend[tile].deadly ? 1 : 0);
  const auto hero = std::ranges::find_if(spec.entities, &EntitySpec::is_agent);
  if (hero != spec.entities.end()) mix(spec.bounds().index(hero->pos));
  return hash % kMapsPerHeldOutMap == 0 ? Split::evaluation : Split::training;
}

}  // namespace mcpworld
