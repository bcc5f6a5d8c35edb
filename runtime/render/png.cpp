#include "runtime/render/png.h"

#include <fmt/format.h>
#include <png.h>

#include <memory>

#include "runtime/base/error.h"

namespace mcpworld {
namespace {

// With `colors`, a pixel is an index of them.
std::string encode(int width, int height, const void* pixels, std::span<const Rgba> colors) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = width;
  png.height = height;
  png.format = colors.empty() ? PNG_FORMAT_RGBA : PNG_FORMAT_RGBA_COLORMAP;
  png.colormap_entries = colors.size();
  png.flags = PNG_IMAGE_FLAG_FAST;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  // The bound is far above the real size, so the buffer is left untouched rather than zeroed.
  const auto buffer = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&png, buffer.get(), &size, 0, pixels, 0, colors.data()) == 0) {
    throw Error(fmt::format("cannot make a PNG: {}", png.message));
  }
  return {buffer.get(), size};
}

}  // namespace

std::string encode_png(const Image& image) {
  return encode(image.width, image.height, image.pixels.data(), {});
}

std::string encode_png(const IndexedImage& image) {
  return encode(image.width, image.height, image.pixels.data(), image.colors);
}

Image decode_png(std::string_view bytes) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_imagep)> release(&png, png_image_free);
  const auto unreadable = [&] { return InputError(fmt::format("not a readable PNG ({})", png.message)); };

  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) throw unreadable();
  if (png.width > kMaxPngSide || png.height > kMaxPngSide) {
    throw InputError(fmt::format("the image is {}x{} pixels; the most is {}x{}", png.width, png.height,
                                 kMaxPngSide, kMaxPngSide));
  }
  png.format = PNG_FORMAT_RGBA;
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) throw unreadable();
  return image;
}

}  // namespace mcpworld
