// The whole catalog in one image: labelled, for people, or packed with an index, for web pages.
#pragma once

#include <string>

#include "runtime/render/image.h"

namespace mcpworld {

// Every thing in each of its states, the colours, and a patch of every terrain.
Image contact_sheet();

struct Atlas {
  std::string png;
  // {"tile": 16, "sprites": {"chest": [x, y], "chest.open": [x, y], ...}, "colors": {"red": dx, ...}}
  // in pixels. A sprite in a colour is `dx` to the right of the plain one. Every thing and terrain of
  // the catalog has its own name; its states add .open, .locked, .on, .right, .left or .up where
  // they exist. Signs for a thing without such a state are mark.locked, mark.open and mark.on.
  std::string index;
};

Atlas sprite_atlas();

}  // namespace mcpworld
