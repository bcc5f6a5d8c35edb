// Paints each distinct stack of stamps once. A map has few of them, so a picture is mostly copying.
#pragma once

#include <string>
#include <unordered_map>

#include "runtime/render/stamp.h"

namespace mcpworld {

// The colour of an unseen cell.
inline constexpr Rgba kDarkness{0x0B, 0x0A, 0x12, 0xFF};

class TileSet {
 public:
  explicit TileSet(int side) : side_(side) {}

  // An index of tiles(); the same for equal stacks.
  int add(const Stamps& stamps);
  // Opaque squares.
  const std::vector<Image>& tiles() const { return tiles_; }

 private:
  Image paint(const Stamps& stamps);

  int side_;
  std::vector<Image> tiles_;
  std::string key_;  // the bytes of the stack that is being looked up
  std::unordered_map<std::string, int> tile_of_stack_;
  std::unordered_map<std::string, Image> layer_of_stamp_;
};

}  // namespace mcpworld
