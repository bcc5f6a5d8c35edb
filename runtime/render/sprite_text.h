// Sprites as text, a character to a pixel:
//
//   ; a comment
//   = rust  x:6b2d1a X:b5532a e8935a    a ramp: its name and shades, each with its character if it has one
//   > nail:rust  nail.on:rust           sprites side by side, each with the ramp that a colour replaces
//     .XX.       .XX.
//     .x..       ..x.
#pragma once

#include <string_view>

#include "runtime/render/sprites.h"

namespace mcpworld {

// Adds the text's ramps and sprites to `set`. Throws InputError, naming `source` and the line.
void read_sprite_text(std::string_view text, std::string_view source, SpriteSet& set);

}  // namespace mcpworld
