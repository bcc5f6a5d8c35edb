// Where a quest takes place: the theme, the layout and what each part of the map is made of.
#pragma once

#include <vector>

#include "runtime/base/rng.h"
#include "runtime/generate/quest/request.h"
#include "runtime/generate/space/blueprint.h"

namespace mcpworld {

struct Setting {
  const Theme* theme = nullptr;
  Layout layout = Layout::rooms;
  Palette palette;
  const TerrainAsset* liquid = nullptr;  // what a bridge spans, and a hazard is made of, by default
  const TerrainAsset* hazard = nullptr;  // null if the brief forbids them all
  const TerrainAsset* patch = nullptr;   // a second ground, for looks; may be null
};

Setting choose_setting(const Request& request, Rng& rng);

Material material_of(const TerrainAsset* terrain, const Request& request);

}  // namespace mcpworld
