#include "runtime/render/image.h"

#include <algorithm>
#include <span>

namespace mcpworld {
namespace {

// Weighted by opacity, so that the colour of a transparent pixel cannot bleed into its neighbours.
Rgba average(const Image& image, int left, int top, int columns, int rows) {
  uint64_t r = 0;
  uint64_t g = 0;
  uint64_t b = 0;
  uint64_t a = 0;
  for (int y = top; y < top + rows; ++y) {
    for (int x = left; x < left + columns; ++x) {
      const Rgba pixel = image.at(x, y);
      const uint64_t weight = pixel.a;
      r += pixel.r * weight;
      g += pixel.g * weight;
      b += pixel.b * weight;
      a += weight;
    }
  }
  if (a == 0) return {};
  return {static_cast<uint8_t>(r / a), static_cast<uint8_t>(g / a), static_cast<uint8_t>(b / a),
          static_cast<uint8_t>(a / columns / rows)};
}

Rgba blend(Rgba bottom, Rgba top) {
  const auto mix = [&](int under, int over) {
    return static_cast<uint8_t>((under * (255 - top.a) + over * top.a + 127) / 255);
  };
  return {mix(bottom.r, top.r), mix(bottom.g, top.g), mix(bottom.b, top.b), 255};
}

}  // namespace

void Image::paint(const Image& top, int x, int y) {
  const Rgba* from = top.pixels.data();
  for (int row = 0; row < top.height; ++row) {
    for (Rgba& pixel : std::span(&at(x, y + row), top.width)) {
      const Rgba over = *from++;
      if (over.a != 0) pixel = over.a == 255 ? over : blend(pixel, over);
    }
  }
}

void Image::paste(const Image& top, int x, int y) {
  for (int row = 0; row < top.height; ++row) {
    std::copy_n(&top.pixels[static_cast<size_t>(row) * top.width], top.width, &at(x, y + row));
  }
}

Image Image::part(int x, int y, int columns, int rows) const {
  Image out(columns, rows);
  for (int row = 0; row < rows; ++row) {
    std::copy_n(&pixels[static_cast<size_t>(y + row) * width + x], columns, &out.at(0, row));
  }
  return out;
}

Image Image::resized(int columns, int rows) const {
  if (columns == width && rows == height) return *this;
  Image out(columns, rows);
  const bool grows = columns >= width && rows >= height;
  for (int y = 0; y < rows; ++y) {
    const int top = y * height / rows;
    const int tall = std::max(1, (y + 1) * height / rows - top);
    for (int x = 0; x < columns; ++x) {
      const int left = x * width / columns;
      out.at(x, y) = grows ? at(left, top)
                           : average(*this, left, top, std::max(1, (x + 1) * width / columns - left), tall);
    }
  }
  return out;
}

}  // namespace mcpworld
