// Animated GIF files, through cgif, which stores only the rectangle in which a frame differs from the last.
#pragma once

#include <memory>
#include <string>

#include "runtime/render/indexed.h"

struct st_gif;

namespace mcpworld {

class GifWriter {
 public:
  // Every frame has the size and the colours of `model`.
  explicit GifWriter(const IndexedImage& model);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  void add(const IndexedImage& frame, int milliseconds);
  std::string finish();

 private:
  std::string bytes_;
  std::vector<uint8_t> palette_;
  std::unique_ptr<st_gif, int (*)(st_gif*)> gif_;
};

}  // namespace mcpworld
