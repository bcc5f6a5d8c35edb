// A theme supplies whatever a brief leaves unsaid about looks. Its scenery, items and containers
// are those that the catalog lists under its name.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/generate/brief.h"
#include "runtime/generate/space/blueprint.h"
#include "runtime/world/catalog.h"

namespace mcpworld {

struct Theme {
  std::string_view name;
  std::string_view synonyms;  // separated by spaces
  std::array<Layout, 3> layouts;
  std::array<std::string_view, 2> grounds;  // the main one, and one for patches
  std::string_view built_wall;
  std::string_view wild_wall;
  std::string_view liquid;
  std::string_view hazard;
  std::string_view hero;
  std::string_view goal;
  std::string_view gate;  // a door that a switch works
  std::string_view lever;
  Country country = Country::wild;
  std::string_view staple;    // the scenery that there is most of
  std::string_view fixtures;  // things that are not scenery in the catalog but are here; separated by spaces

  // The look of a scene: floor, wall and lava, and no scenery.
  bool plain() const { return name == "plain"; }
  bool suits(const Asset& asset) const;
  std::vector<const ThingAsset*> things(ThingKind kind) const;
};

std::span<const Theme> themes();
// By a tidy name, or any word of it; null if there is none.
const Theme* find_theme(std::string_view name);

}  // namespace mcpworld
