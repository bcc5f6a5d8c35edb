// PNG files, through libpng.
#pragma once

#include <string>
#include <string_view>

#include "runtime/render/indexed.h"

namespace mcpworld {

inline constexpr int kMaxPngSide = 4096;

std::string encode_png(const Image& image);
std::string encode_png(const IndexedImage& image);

// Throws InputError for what is not a PNG, or is wider or taller than kMaxPngSide.
Image decode_png(std::string_view bytes);

}  // namespace mcpworld
