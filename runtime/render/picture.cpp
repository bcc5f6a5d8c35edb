#include "runtime/render/picture.h"

#include <algorithm>

#include "runtime/render/png.h"
#include "runtime/render/scene.h"
#include "runtime/render/tile_set.h"

namespace mcpworld {
namespace {

constexpr int kUsualPictureSide = 2048;

// A view as tiles, and which of them lies in each cell, row by row.
struct Mosaic {
  int side;
  Rect area;
  TileSet set;
  std::vector<int> cells;

  Mosaic(const World& world, const View& view, const PictureOptions& options)
      : side(tile_pixels(view.area, options.tile)),
        // Whoever is gone sees nothing, and no image may be empty.
        area(view.area.area() > 0 ? view.area : Rect{{}, 1, 1}),
        set(side) {
    Scene scene(world, options);
    scene.show(view);
    cells.reserve(area.area());
    for (int cell = 0; cell < area.area(); ++cell) cells.push_back(set.add(scene.stamps_at(area.pos(cell))));
  }

  Image image() const {
    Image out(area.width * side, area.height * side);
    for (int cell = 0; cell < area.area(); ++cell) {
      out.paste(set.tiles()[cells[cell]], cell % area.width * side, cell / area.width * side);
    }
    return out;
  }
};

}  // namespace

int tile_pixels(const Rect& area, int wanted, int max_side) {
  const int cells = std::max({area.width, area.height, 1});
  if (wanted <= 0)
    wanted = cells <= 10 ? 64 : cells <= 48 ? 32 : std::min(kSpriteSide, kUsualPictureSide / cells);
  const int most = std::min(kMaxTilePixels, max_side / cells);
  if (wanted <= most) return wanted;
  return most < kSpriteSide ? most : most - most % kSpriteSide;
}

Image draw_view(const World& world, const View& view, const PictureOptions& options) {
  return Mosaic(world, view, options).image();
}

std::string view_png(const World& world, const View& view, const PictureOptions& options) {
  const Mosaic mosaic(world, view, options);
  Canvas canvas(mosaic.area.width, mosaic.area.height, mosaic.set.tiles());
  // Tiles that were shrunk have many blended colours, and nothing to lose by sharing some.
  if (!canvas.exact() && mosaic.side >= kSpriteSide) return encode_png(mosaic.image());
  for (int cell = 0; cell < mosaic.area.area(); ++cell) canvas.put(cell, mosaic.cells[cell]);
  return encode_png(canvas.image());
}

}  // namespace mcpworld
