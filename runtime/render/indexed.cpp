#include "runtime/render/indexed.h"

#include <algorithm>
#include <climits>
#include <unordered_map>

namespace mcpworld {
namespace {

int squared_distance(Rgba a, Rgba b) {
  const int red = a.r - b.r;
  const int green = a.g - b.g;
  const int blue = a.b - b.b;
  return red * red + green * green + blue * blue;
}

// Fills `taken`, again and again with the colour that is farthest from all taken so far, and gives
// the nearest of them to each of `all`. That keeps a rare but distinct colour, such as that of the
// only key, which a count of pixels would drop.
std::vector<uint8_t> choose_colors(const std::vector<Rgba>& all, std::vector<Rgba>& taken) {
  std::vector<uint8_t> nearest(all.size());
  std::vector<int> gap(all.size(), INT_MAX);
  while (taken.size() < std::min(kMaxIndexedColors, all.size())) {
    const Rgba next = all[std::max_element(gap.begin(), gap.end()) - gap.begin()];
    for (size_t i = 0; i < all.size(); ++i) {
      const int distance = squared_distance(all[i], next);
      if (distance >= gap[i]) continue;
      gap[i] = distance;
      nearest[i] = static_cast<uint8_t>(taken.size());
    }
    taken.push_back(next);
  }
  return nearest;
}

}  // namespace

Canvas::Canvas(int columns, int rows, std::span<const Image> tiles)
    : columns_(columns), side_(tiles[0].width) {
  // Pixel art comes in runs, and a look-up for each run is far cheaper than one for each pixel.
  struct Run {
    uint32_t color;  // an index of `all`
    uint32_t length;
  };
  std::vector<Run> runs;
  std::vector<Rgba> all;
  std::unordered_map<uint32_t, uint32_t> place_in_all;
  for (const Image& tile : tiles) {
    for (auto start = tile.pixels.begin(); start != tile.pixels.end();) {
      const uint32_t color = start->packed();
      const auto end =
          std::find_if(start, tile.pixels.end(), [&](Rgba pixel) { return pixel.packed() != color; });
      const auto [entry, is_new] = place_in_all.try_emplace(color, all.size());
      if (is_new) all.push_back(*start);
      runs.push_back({entry->second, static_cast<uint32_t>(end - start)});
      start = end;
    }
  }

  exact_ = all.size() <= kMaxIndexedColors;
  const std::vector<uint8_t> nearest = choose_colors(all, image_.colors);
  tile_pixels_.resize(tiles.size() * side_ * side_);
  auto next = tile_pixels_.begin();
  for (const Run run : runs) next = std::fill_n(next, run.length, nearest[run.color]);

  image_.width = columns * side_;
  image_.height = rows * side_;
  image_.pixels.resize(static_cast<size_t>(image_.width) * image_.height);
}

void Canvas::put(int cell, int tile) {
  const size_t side = side_;
  const uint8_t* from = &tile_pixels_[tile * side * side];
  uint8_t* to = &image_.pixels[cell / columns_ * side * image_.width + cell % columns_ * side];
  for (size_t row = 0; row < side; ++row) std::copy_n(from + row * side, side, to + row * image_.width);
}

}  // namespace mcpworld
