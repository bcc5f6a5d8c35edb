// A brief, checked and with its words looked up. This is done once, however many draws follow.
#pragma once

#include <string>
#include <vector>

#include "runtime/generate/brief.h"
#include "runtime/generate/quest/names.h"
#include "runtime/generate/quest/theme.h"

namespace mcpworld {

struct Request {
  // Every name is tidy, and every thing that is named anywhere is declared, once.
  Brief brief;
  const Theme* theme = nullptr;
  std::vector<const TerrainAsset*> terrains;
  std::vector<const TerrainAsset*> avoided_terrains;
  std::vector<std::string> avoided_things;
  std::vector<const Asset*> forbidden;
  std::vector<Ignored> ignored;

  bool forbids(const Asset* asset) const;
  bool forbids_thing(std::string_view name) const { return forbids(catalog().thing(name)); }
  bool avoids(const TerrainAsset* terrain) const;
  bool is_safe(const TerrainAsset* terrain) const {
    return terrain->walkable && !terrain->deadly && !avoids(terrain);
  }
};

// Throws InputError for a brief that contradicts itself.
Request read_request(const Brief& brief);

// What a declared thing's name, type and colour say together.
Name name_of(const BriefThing& thing);

}  // namespace mcpworld
