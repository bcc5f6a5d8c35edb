// The assets: the things and terrains that worlds are made of, from catalog/catalog.json.
#pragma once

#include <string>
#include <vector>

#include "runtime/base/fields.h"
#include "runtime/world/spec.h"

namespace mcpworld {

enum class ThingKind : uint8_t {
  hero,
  creature,
  item,
  key,
  container,
  door,
  lever,
  pushable,
  landmark,
  scenery,
  hazard,  // lever: "switch"
};
enum class TerrainKind : uint8_t { ground, wall, liquid, hazard, bridge };

struct Asset {
  std::string name;
  char glyph = '*';
  std::vector<std::string> synonyms;
  std::vector<std::string> themes;
};

struct ThingAsset : Asset {
  ThingKind kind = ThingKind::item;
  Components components = kTransform;
  std::string color;  // with `base`, of a colour variant such as gem_red
  std::string base;
};

struct TerrainAsset : Asset {
  TerrainKind kind = TerrainKind::ground;
  bool walkable = true;
  bool deadly = false;

  // Its legend entry.
  Tile tile() const;
};

struct Catalog {
  std::vector<ThingAsset> things;
  std::vector<TerrainAsset> terrains;

  // By name; null if there is none.
  const ThingAsset* thing(std::string_view name) const;
  const TerrainAsset* terrain(std::string_view name) const;
  // By name or synonym.
  const ThingAsset* thing_called(std::string_view word) const;
  const TerrainAsset* terrain_called(std::string_view word) const;

  // Adds a catalog file's assets, replacing those of the same name. Throws InputError.
  void add(const Json& file);
};

// The field "components" of an asset or an entity.
std::optional<Components> read_components(Fields& fields);

const Catalog& catalog();
// Adds a user's assets to catalog(). Call it before any other thread starts.
void extend_catalog(const Json& file);

}  // namespace mcpworld
