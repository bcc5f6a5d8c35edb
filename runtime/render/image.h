// Pixels in memory: colours, and rectangles of them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace mcpworld {

struct alignas(uint32_t) Rgba {
  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 0;  // not premultiplied; 255 is opaque

  uint32_t packed() const { return std::bit_cast<uint32_t>(*this); }
  bool operator==(const Rgba&) const = default;
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;  // row by row

  Image() = default;
  Image(int columns, int rows, Rgba fill = {})
      : width(columns), height(rows), pixels(static_cast<size_t>(columns) * rows, fill) {}

  Rgba& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
  Rgba at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }

  // Both put the top-left corner of `top`, which must fit, at (x, y). `paint` blends it
  // over opaque pixels; `paste` replaces them.
  void paint(const Image& top, int x, int y);
  void paste(const Image& top, int x, int y);

  // The rectangle must lie within the image.
  Image part(int x, int y, int columns, int rows) const;
  // Growing repeats pixels, which keeps pixel art crisp; shrinking averages them.
  Image resized(int columns, int rows) const;

  bool operator==(const Image&) const = default;
};

}  // namespace mcpworld
