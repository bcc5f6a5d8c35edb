// Pictures of a View, as pixels or PNG; animation.h makes GIFs of the same.
//
//   sprites.h   the art, by name
//   scene.h     which sprites lie in each cell of a view
//   tile_set.h  each distinct cell, painted once
//
// A picture is made from the View alone, so it shows nothing that the viewer does not see.
#pragma once

#include <string>
#include <vector>

#include "runtime/render/image.h"
#include "runtime/world/view.h"

namespace mcpworld {

inline constexpr int kMaxTilePixels = 256;
// Tiles shrink until the longer side of a picture fits.
inline constexpr int kMaxPictureSide = 4096;

struct PictureOptions {
  // Pixels to a cell; multiples of 16 are crisp. 0 picks by the size of the view.
  int tile = 0;
  // Draws the route of this plan, played from the start, and marks where it acts. For the operator only.
  Plan plan;
  // False leaves the terrain alone, for a page that draws the entities itself from the atlas.
  bool entities = true;
};

// The side of a cell, in pixels, in a picture of `area`.
int tile_pixels(const Rect& area, int wanted = 0, int max_side = kMaxPictureSide);

// The picture covers view.area.
Image draw_view(const World& world, const View& view, const PictureOptions& options = {});
std::string view_png(const World& world, const View& view, const PictureOptions& options = {});

}  // namespace mcpworld
