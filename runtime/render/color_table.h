// Numbers the colours of a picture, for the formats that store a byte a pixel.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/render/image.h"

namespace mcpworld {

class ColorTable {
 public:
  // One short of what a byte holds: an animation keeps an index for "unchanged".
  static constexpr size_t kMaxColors = 255;

  // Every colour of the image; empty if there are too many.
  static std::optional<ColorTable> exact(const Image& image);
  // Every colour of the opaque images if they fit; else representatives, each standing for those near it.
  static ColorTable fitted(std::span<const Image> images);

  const std::vector<Rgba>& colors() const { return colors_; }
  // A byte for each pixel of an image that the table was made from.
  std::vector<uint8_t> indexes(const Image& image) const;

 private:
  std::vector<Rgba> colors_;
  std::unordered_map<uint32_t, uint8_t> index_;
};

}  // namespace mcpworld
