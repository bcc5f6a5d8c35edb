#include "runtime/world/vocabulary.h"

namespace mcpworld {

std::span<const ComponentInfo> component_table() {
  static constexpr ComponentInfo kTable[] = {
      {"transform", kTransform, "has a place on the map"},
      {"holder", kHolder, "carries things; an agent, unless it has a script"},
      {"pickable", kPickable, "can be picked up"},
      {"surface", kSurface, "things can be placed on it"},
      {"container", kContainer, "things can be placed in it"},
      {"openable", kOpenable,
       "opens and closes: a container's lid, or else a door, which blocks while closed"},
      {"toggleable", kToggleable, "a switch, which works what it controls"},
      {"static", kStatic, "marks scenery; changes no rule"},
      {"blocking", kBlocking, "cannot be walked through"},
      {"pushable", kPushable, "blocks, and slides one cell when walked into"},
  };
  return kTable;
}

std::vector<std::string_view> component_names(Components components) {
  std::vector<std::string_view> names;
  for (const ComponentInfo& component : component_table()) {
    if ((components & component.bit) != 0) names.push_back(component.name);
  }
  return names;
}

}  // namespace mcpworld
