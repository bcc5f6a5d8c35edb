// What a name in a brief says: "Red Key" is the id red_key, the colour red and the catalog's key.
#pragma once

#include <string>
#include <string_view>

#include "runtime/world/catalog.h"

namespace mcpworld {

struct Name {
  std::string noun;
  std::string color;
  const ThingAsset* asset = nullptr;  // null for a noun that is like nothing in the catalog

  bool is(ThingKind kind) const { return asset != nullptr && asset->kind == kind; }
};

// Lower case, with one underscore for each run of anything but letters and digits.
std::string tidy_name(std::string_view text);

// Both take a tidy name, and try it whole, in the singular, word by word, and as a slip.
Name read_name(std::string_view name);
const TerrainAsset* find_terrain(std::string_view name);

}  // namespace mcpworld
