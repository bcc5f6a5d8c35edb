#include "runtime/render/color_table.h"

#include <algorithm>
#include <climits>

namespace mcpworld {
namespace {

// Pixel art comes in runs, and a look-up for each run is far cheaper than one for each pixel.
// Stops when `visit(color, start, length)` returns false.
template <typename Visit>
bool for_each_run(const Image& image, Visit visit) {
  const std::vector<Rgba>& pixels = image.pixels;
  for (size_t start = 0, end = 0; start < pixels.size(); start = end) {
    const uint32_t color = pixels[start].packed();
    while (end < pixels.size() && pixels[end].packed() == color) ++end;
    if (!visit(pixels[start], start, end - start)) return false;
  }
  return true;
}

int squared_distance(Rgba a, Rgba b) {
  const int red = a.r - b.r;
  const int green = a.g - b.g;
  const int blue = a.b - b.b;
  return red * red + green * green + blue * blue;
}

}  // namespace

std::optional<ColorTable> ColorTable::exact(const Image& image) {
  ColorTable table;
  const bool fits = for_each_run(image, [&](Rgba color, size_t, size_t) {
    if (table.index_.try_emplace(color.packed(), table.colors_.size()).second) table.colors_.push_back(color);
    return table.colors_.size() <= kMaxColors;
  });
  return fits ? std::optional(std::move(table)) : std::nullopt;
}

// Takes, again and again, the colour that is farthest from all taken so far. That keeps a rare but
// distinct colour, such as that of the only key, which a count of pixels would drop.
ColorTable ColorTable::fitted(std::span<const Image> images) {
  ColorTable table;
  std::vector<Rgba> all;
  for (const Image& image : images) {
    for_each_run(image, [&](Rgba color, size_t, size_t) {
      if (table.index_.try_emplace(color.packed(), 0).second) all.push_back(color);
      return true;
    });
  }
  std::vector<int> gap(all.size(), INT_MAX);
  while (table.colors_.size() < std::min(kMaxColors, all.size())) {
    const Rgba taken = all[std::max_element(gap.begin(), gap.end()) - gap.begin()];
    for (size_t i = 0; i < all.size(); ++i) {
      const int distance = squared_distance(all[i], taken);
      if (distance >= gap[i]) continue;
      gap[i] = distance;
      table.index_[all[i].packed()] = static_cast<uint8_t>(table.colors_.size());
    }
    table.colors_.push_back(taken);
  }
  return table;
}

std::vector<uint8_t> ColorTable::indexes(const Image& image) const {
  std::vector<uint8_t> out(image.pixels.size());
  for_each_run(image, [&](Rgba color, size_t start, size_t length) {
    std::fill_n(&out[start], length, index_.at(color.packed()));
    return true;
  });
  return out;
}

}  // namespace mcpworld
