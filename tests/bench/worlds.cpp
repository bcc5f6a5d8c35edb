#include "tests/bench/worlds.h"

#include <cmath>

#include "runtime/base/rng.h"
#include "runtime/world/catalog.h"

namespace mcpworld::test {

Spec strewn_room(int width, int height, int things, uint64_t seed) {
  Spec spec{.width = width, .height = height};
  spec.legend = {catalog().terrain("wall")->tile(), catalog().terrain("floor")->tile()};
  spec.tiles.resize(spec.bounds().area());
  spec.max_steps = kMaxSteps;
  std::vector<Pos> free;
  for (int y = 1; y + 1 < height; ++y) {
    for (int x = 1; x + 1 < width; ++x) {
      spec.tiles[spec.bounds().index({x, y})] = 1;
      if (y > 1) free.emplace_back(x, y);
    }
  }
  Rng(seed).shuffle(free);
  spec.entities.push_back({"agent", "agent", "adventurer", kTransform | kHolder, {1, 1}});
  for (int i = 0; i < things; ++i) {
    const ThingAsset& asset = *catalog().thing(i % 2 == 0 ? "gem" : "rock");
    spec.entities.push_back(
        {asset.name + "_" + std::to_string(i), asset.name, asset.name, asset.components, free[i]});
  }
  spec.rules = {rule(Check::is_held, {1})};
  return spec;
}

Spec crowd(int agents, uint64_t seed) {
  const int side = 2 + static_cast<int>(std::sqrt(32.0 * agents));
  Spec spec = strewn_room(side, side, 2 * agents, seed);
  spec.sight = {SightKind::square, 3};
  for (int i = 1; i < agents; ++i) {
    EntitySpec& entity = spec.entities[i + 1];
    entity = {"agent_" + std::to_string(i), "agent", "robot", kTransform | kHolder, entity.pos};
  }
  return spec;
}

}  // namespace mcpworld::test
