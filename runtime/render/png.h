// PNG files, through libpng.
#pragma once

#include <string>
#include <string_view>

#include "runtime/render/image.h"

namespace mcpworld {

inline constexpr int kMaxPngSide = 4096;

std::string encode_png(const Image& image);

// Throws InputError for what is not a PNG, or is wider or taller than `max_side`.
Image decode_png(std::string_view bytes, int max_side = kMaxPngSide);

}  // namespace mcpworld
