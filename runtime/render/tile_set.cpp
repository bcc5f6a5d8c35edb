#include "runtime/render/tile_set.h"

#include <algorithm>
#include <span>
#include <type_traits>

namespace mcpworld {
namespace {

std::string_view bytes_of(std::span<const Stamp> stamps) {
  static_assert(std::has_unique_object_representations_v<Stamp>, "equal stamps must have equal bytes");
  return {reinterpret_cast<const char*>(stamps.data()), stamps.size_bytes()};
}

}  // namespace

int TileSet::add(const Stamps& stamps) {
  key_ = bytes_of(stamps);
  const auto [entry, is_new] = tile_of_stack_.try_emplace(key_, tiles_.size());
  if (is_new) tiles_.push_back(paint(stamps));
  return entry->second;
}

// A small tile is painted at the sprites' own size and then shrunk, or thin lines would vanish.
Image TileSet::paint(const Stamps& stamps) {
  const int side = std::max(side_, kSpriteSide);
  Image tile(side, side, kDarkness);
  for (const Stamp& stamp : stamps) {
    const auto [entry, is_new] = layer_of_stamp_.try_emplace(std::string(bytes_of({&stamp, 1})));
    if (is_new) entry->second = stamp.draw(side);
    tile.paint(entry->second, 0, 0);
  }
  return tile.resized(side_, side_);
}

}  // namespace mcpworld
