// The art, by name: "chest", and for a state or part of it "chest.open". The built-in set is the
// text in catalog/sprites, which is parsed when the first picture is drawn.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "runtime/render/image.h"

namespace mcpworld {

// Of the built-in sprites. Places within a cell are measured in these pixels too.
inline constexpr int kSpriteSide = 16;
inline constexpr int kMaxSpriteSide = 256;

// Shades of one colour, dark to light.
using Ramp = std::vector<Rgba>;

struct Sprite {
  Image image;
  Ramp ramp;  // the shades that another colour replaces; with none, the whole image is tinted

  // `color` may be null, for the sprite as it was drawn.
  Image in_color(const Ramp* color) const;
};

struct Palette {
  std::map<char, Rgba> colors;
  std::map<std::string, Ramp, std::less<>> ramps;
};

struct SpriteSet {
  Palette palette;
  std::map<std::string, Sprite, std::less<>> by_name;

  // Each is null if there is none.
  const Sprite* find(std::string_view name) const;
  const Sprite* find(std::string_view name, std::string_view state) const;
  const Ramp* color(std::string_view name) const;
  // For a name that the built-in set has.
  const Sprite* mark(std::string_view name) const { return find("mark", name); }

  // Takes the other's sprites and ramps. A sprite that is replaced loses its old states, which would
  // not match the new drawing.
  void override_with(SpriteSet other);
};

const SpriteSet& sprites();
// Overrides sprites(). Call it before any other thread starts.
void extend_sprites(SpriteSet more);

}  // namespace mcpworld
