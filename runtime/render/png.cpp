#include "runtime/render/png.h"

#include <fmt/core.h>
#include <png.h>

#include <memory>

#include "runtime/base/error.h"
#include "runtime/render/color_table.h"

namespace mcpworld {

std::string encode_png(const Image& image) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGBA;
  png.flags = PNG_IMAGE_FLAG_FAST;

  const void* pixels = image.pixels.data();
  const void* colors = nullptr;
  std::vector<uint8_t> indexes;
  const std::optional<ColorTable> table = ColorTable::exact(image);
  if (table) {
    indexes = table->indexes(image);
    pixels = indexes.data();
    colors = table->colors().data();
    png.format = PNG_FORMAT_RGBA_COLORMAP;
    png.colormap_entries = table->colors().size();
  }

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  // The bound is far above the real size, so the buffer is left untouched rather than zeroed.
  const auto buffer = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&png, buffer.get(), &size, 0, pixels, 0, colors) == 0) {
    throw Error(fmt::format("cannot make a PNG: {}", png.message));
  }
  return {buffer.get(), size};
}

Image decode_png(std::string_view bytes, int max_side) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_imagep)> release(&png, png_image_free);
  const auto unreadable = [&] { return InputError(fmt::format("not a readable PNG ({})", png.message)); };

  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) throw unreadable();
  if (png.width > max_side || png.height > max_side) {
    throw InputError(fmt::format("the image is {}x{} pixels; the most is {}x{}", png.width, png.height,
                                 max_side, max_side));
  }
  png.format = PNG_FORMAT_RGBA;
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) throw unreadable();
  return image;
}

}  // namespace mcpworld
