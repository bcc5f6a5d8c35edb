#include "runtime/render/gif.h"

#include <cgif.h>

#include <algorithm>

#include "runtime/base/error.h"

namespace mcpworld {
namespace {

// Browsers slow down anything quicker.
constexpr int kMinCentiseconds = 2;

void check(bool done) {
  if (!done) throw Error("cannot make a GIF; there may be too little memory, so try smaller tiles");
}

int append(void* bytes, const uint8_t* more, size_t size) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(more), size);
  return 0;
}

}  // namespace

GifWriter::GifWriter(const IndexedImage& model) : gif_(nullptr, cgif_close) {
  for (const Rgba color : model.colors) palette_.insert(palette_.end(), {color.r, color.g, color.b});
  CGIF_Config config{};
  config.pGlobalPalette = palette_.data();
  config.numGlobalPaletteEntries = static_cast<uint16_t>(model.colors.size());
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.width = static_cast<uint16_t>(model.width);
  config.height = static_cast<uint16_t>(model.height);
  config.pWriteFn = append;
  config.pContext = &bytes_;
  gif_.reset(cgif_newgif(&config));
  check(gif_ != nullptr);
}

void GifWriter::add(const IndexedImage& frame, int milliseconds) {
  CGIF_FrameConfig config{};
  config.pImageData = const_cast<uint8_t*>(frame.pixels.data());  // cgif only copies it
  config.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW | CGIF_FRAME_GEN_USE_TRANSPARENCY;
  config.delay = static_cast<uint16_t>(std::clamp<int>(milliseconds / 10, kMinCentiseconds, UINT16_MAX));
  check(cgif_addframe(gif_.get(), &config) == CGIF_OK);
}

std::string GifWriter::finish() {
  check(cgif_close(gif_.release()) == CGIF_OK);
  return std::move(bytes_);
}

}  // namespace mcpworld
