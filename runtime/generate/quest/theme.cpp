#include "runtime/generate/quest/theme.h"

#include <algorithm>

#include "runtime/base/text.h"

namespace mcpworld {

std::span<const Theme> themes() {
  using enum Layout;
  using enum Country;
  // clang-format off
  static constexpr Theme kThemes[] = {
      {"dungeon", "crypt tomb prison jail catacomb cellar vault", {rooms, rooms, rooms}, {"floor", "stone"},
       "wall", "wall", "water", "lava", "adventurer", "stairs", "gate", "lever", wild, "", ""},
      {"castle", "palace fortress keep tower temple medieval", {rooms, rooms, rooms}, {"stone", "carpet"},
       "wall", "wall", "water", "lava", "knight", "flag", "gate", "lever", planned, "pillar", "throne table"},
      {"house", "home mansion kitchen library office school", {rooms, rooms, rooms}, {"wood", "carpet"},
       "brick", "timber", "water", "acid", "adventurer", "exit_sign", "door", "switch", planned, "bookshelf", "table bed"},
      {"lab", "laboratory factory facility bunker warehouse", {rooms, rooms, rooms}, {"floor", "metal"},
       "hull", "hull", "chasm", "acid", "robot", "exit_sign", "airlock", "button", planned, "tank", "table"},
      {"space", "station spaceship moon mars planet scifi", {rooms, rooms, rooms}, {"metal", "floor"},
       "hull", "cliff", "chasm", "acid", "astronaut", "portal", "airlock", "switch", wild, "", ""},
      {"cave", "cavern mine grotto underground tunnel", {cave, cave, cave}, {"dirt", "stone"},
       "cliff", "cliff", "water", "lava", "adventurer", "ladder", "gate", "lever", wild, "stalagmite", ""},
      {"volcano", "volcanic hell inferno", {cave, cave, islands}, {"ash", "stone"},
       "wall", "cliff", "lava", "lava", "adventurer", "portal", "gate", "lever", wild, "rubble", ""},
      {"forest", "woods woodland jungle", {outdoors, outdoors, outdoors}, {"grass", "dirt"},
       "hedge", "hedge", "water", "lava", "adventurer", "tent", "gate", "lever", wooded, "tree", ""},
      {"meadow", "garden park field plains valley", {outdoors, outdoors, outdoors}, {"grass", "dirt"},
       "hedge", "hedge", "water", "lava", "adventurer", "flag", "gate", "lever", wild, "tree", "sheep rabbit"},
      {"farm", "ranch barn orchard", {outdoors, outdoors, outdoors}, {"grass", "dirt"},
       "timber", "timber", "water", "acid", "farmer", "flag", "gate", "lever", planned, "haystack",
       "house cow sheep chicken well"},
      {"town", "village city market street", {outdoors, outdoors, outdoors}, {"grass", "stone"},
       "brick", "brick", "water", "lava", "adventurer", "sign", "gate", "lever", planned, "house",
       "fountain well"},
      {"desert", "pyramid dunes oasis canyon", {outdoors, outdoors, outdoors}, {"sand", "dirt"},
       "sandstone", "sandstone", "water", "lava", "adventurer", "tent", "gate", "lever", wild, "cactus", ""},
      {"snow", "winter arctic ice frozen tundra mountain", {outdoors, outdoors, cave}, {"snow", "ice"},
       "ice_wall", "ice_wall", "water", "lava", "adventurer", "flag", "gate", "lever", wooded, "pine", ""},
      {"beach", "island coast pirate tropical ocean sea", {islands, islands, outdoors}, {"sand", "grass"},
       "sandstone", "sandstone", "water", "lava", "pirate", "boat", "gate", "lever", shore, "palm", "crab"},
      {"swamp", "marsh bog wetland graveyard", {outdoors, outdoors, islands}, {"mud", "grass"},
       "hedge", "hedge", "water", "acid", "wizard", "portal", "gate", "lever", wet, "reeds", ""},
      {"plain", "minigrid scene grid", {rooms, rooms, rooms}, {"floor", "floor"},
       "wall", "wall", "lava", "lava", "adventurer", "goal", "door", "switch", wild, "", ""},
  };
  // clang-format on
  return kThemes;
}

const Theme* find_theme(std::string_view name) {
  for (const std::string_view word : split(name, '_')) {
    for (const Theme& theme : themes()) {
      const std::vector<std::string_view> synonyms = split(theme.synonyms, ' ');
      if (word == theme.name || std::ranges::find(synonyms, word) != synonyms.end()) return &theme;
    }
  }
  return nullptr;
}

bool Theme::suits(const Asset& asset) const {
  return std::ranges::find(asset.themes, name) != asset.themes.end();
}

std::vector<const ThingAsset*> Theme::things(ThingKind kind) const {
  std::vector<const ThingAsset*> found;
  for (const ThingAsset& thing : catalog().things) {
    if (thing.kind == kind && suits(thing)) found.push_back(&thing);
  }
  return found;
}

}  // namespace mcpworld
