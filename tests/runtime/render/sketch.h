// Small worlds for picture tests, drawn with the catalog's terrain glyphs.
#pragma once

#include <string>
#include <vector>

#include "runtime/render/picture.h"
#include "runtime/world/catalog.h"

namespace mcpworld::test {

struct Sketch {
  Spec spec;

  // The legend is the whole catalog, and entity 0 is an adventurer at `start`.
  Sketch(const std::vector<std::string>& rows, Pos start) {
    spec.width = static_cast<int>(rows[0].size());
    spec.height = static_cast<int>(rows.size());
    std::string glyphs;
    for (const TerrainAsset& terrain : catalog().terrains) {
      spec.legend.push_back(terrain.tile());
      glyphs += terrain.glyph;
    }
    for (const std::string& row : rows) {
      for (const char glyph : row) spec.tiles.push_back(static_cast<TileId>(glyphs.find(glyph)));
    }
    add("adventurer", start);
  }

  EntitySpec& add(const std::string& asset, Pos pos) {
    spec.entities.push_back({.id = asset + std::to_string(spec.entities.size()),
                             .type = asset,
                             .asset = asset,
                             .components = catalog().thing(asset)->components,
                             .pos = pos});
    return spec.entities.back();
  }

  Image draw(EntityId viewer = kNoEntity, const PictureOptions& options = {.tile = 16}) const {
    const World world(spec);
    return draw_view(world, look(world, world.start, viewer), options);
  }

  Image cell(int x, int y) const { return draw().part(x * 16, y * 16, 16, 16); }
};

}  // namespace mcpworld::test
