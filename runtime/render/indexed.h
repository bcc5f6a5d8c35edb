// Images with a byte to a pixel, which is what PNG stores best and GIF requires.
#pragma once

#include <span>
#include <vector>

#include "runtime/render/image.h"

namespace mcpworld {

// One short of what a byte holds: an animation keeps an index for "unchanged".
inline constexpr size_t kMaxIndexedColors = 255;

struct IndexedImage {
  int width = 0;
  int height = 0;
  std::vector<Rgba> colors;
  std::vector<uint8_t> pixels;  // row by row, each an index of `colors`
};

// An indexed image that is laid out from opaque square tiles of one size. It has their very colours
// if those fit; else representatives, each standing for those near it.
class Canvas {
 public:
  Canvas(int columns, int rows, std::span<const Image> tiles);

  // `cell` counts row by row.
  void put(int cell, int tile);
  const IndexedImage& image() const { return image_; }
  bool exact() const { return exact_; }

 private:
  int columns_;
  int side_;
  bool exact_ = true;
  std::vector<uint8_t> tile_pixels_;  // tile after tile
  IndexedImage image_;
};

}  // namespace mcpworld
