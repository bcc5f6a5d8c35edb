// A user's folder of assets and art. All of it is optional:
//
//   catalog.json       assets, as in catalog/catalog.json
//   NAME.png           a sprite of any size, named for an asset or a state of one: chest.open.png
//   sprites/           more such PNG files, and *.txt as in catalog/sprites
//   sprites.json       {"NAME": "FILE"} or {"NAME": {"file", "tile", "index", "spacing"?}}, for the
//                      files and tile sheets of a pack that names things in its own way
#pragma once

#include <string>

#include "runtime/render/sprites.h"

namespace mcpworld {

// The folder's sprites, for assets that catalog() has. Throws InputError.
SpriteSet read_pack_sprites(const std::string& folder);

// Extends catalog() and sprites(). Call it before any other thread starts. Throws InputError.
void load_pack(const std::string& folder);

}  // namespace mcpworld
