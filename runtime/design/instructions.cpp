#include "runtime/design/instructions.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "runtime/base/text.h"
#include "runtime/generate/brief_json.h"
#include "runtime/world/catalog.h"

namespace mcpworld {
namespace {

constexpr std::string_view kBriefText =
    R"(You turn a request for a 2D grid puzzle into a brief. A program lays out the map from the brief and proves that it can be won, so give no coordinates. Put in all that the request asks for, and leave out what it leaves open.

Reply with one JSON object of this schema, and nothing else:
{schema}
If the brief cannot express part of the request, add "ignored": [{{"part": "...", "why": "..."}}].

A step implies what it needs: put_in takes the thing and opens the container. A gate brings its own key or switch and needs no step. A switch_door opens from afar, a drawbridge is laid by a switch, a bridge already stands, and a hazard is a deadly field with one safe way through.
Themes: {themes}
Terrains:
{terrains}
Any noun can be a thing. These have pictures: {things}

Example, for "get the gem from behind a locked red door and shut it in the crate, avoiding the lava":
{example})";

constexpr std::string_view kDrawText =
    R"(You draw 2D grid puzzles. A verifier checks that your world is well formed, legally placed, not won at the start, and can be won by the rules below; it sends you every fault. Keep the map compact, and make each obstacle impossible to walk around.

Reply with one JSON object like this, and nothing else:
{example}

x is the column and y the row, both from 0 at the top left. Map rows are equally long.
A legend entry has tile, walkable, sprite (a terrain) and optionally deadly (a walkable tile that loses the game).
An entity has id, type, asset, and x and y or else inside (a container's id). Optional: components (the whole list; by default the asset's), color ({colors}), flags (an object with any of {flags}), locked_by (an item's id), capacity, controls.
controls, on a toggleable, is a list of {{"entity": ID}} (it opens and closes that door) and {{"cells": [[x, y]], "tile": LEGEND_CHARACTER}} (it swaps those cells with that tile, as a drawbridge does).
Each entity stands alone on a walkable tile that is not deadly. The agent is the entity with holder.

The agent moves one cell at a time, and picks, places and toggles things in its own cell or the four beside it. It holds one thing at a time. Closed doors and blocking things stop it; it pushes a pushable one cell ahead if that cell is free. A locked thing opens only for an agent that holds its key.

Components:
{components}
The game is won when all rules hold; an optional fail_when lists rules of which any one loses. Arguments are entity ids (e), numbers (n), words (w) or rule objects (r); those after | may be left out, and * repeats:
{checks}
Terrains:
{terrains}
Assets, by their default components:
{things})";

constexpr std::string_view kSpecExample =
    R"({"terrain": {"legend": {"#": {"tile": "wall", "walkable": false, "sprite": "wall"}, ".": {"tile": "floor", "walkable": true, "sprite": "stone"}},
  "map": ["#######", "#..#..#", "#.....#", "#..#..#", "#######"]},
 "entities": [{"id": "agent", "type": "agent", "asset": "adventurer", "x": 1, "y": 1},
  {"id": "key", "type": "key", "asset": "key", "x": 1, "y": 3},
  {"id": "door", "type": "door", "asset": "door", "locked_by": "key", "x": 3, "y": 2},
  {"id": "gem", "type": "gem", "asset": "gem", "x": 5, "y": 1}],
 "rules": [{"check": "is_held", "args": ["gem"]}]})";

using Groups = std::map<std::string, std::vector<std::string_view>>;

std::string list_groups(const Groups& groups) {
  std::vector<std::string> lines;
  for (const auto& [label, names] : groups) lines.push_back(fmt::format("- {}: {}", label, join(names, " ")));
  return join(lines, "\n");
}

std::string terrain_list() {
  Groups groups;
  for (const TerrainAsset& terrain : catalog().terrains) {
    const char* label = terrain.walkable ? "walkable" : "not walkable";
    groups[terrain.deadly ? "deadly" : label].push_back(terrain.name);
  }
  return list_groups(groups);
}

std::string things_by_components() {
  Groups groups;
  for (const ThingAsset& thing : catalog().things)
    groups[join(component_names(thing.components), "+")].push_back(thing.name);
  return list_groups(groups);
}

std::string theme_list() {
  std::set<std::string_view> themes;
  for (const TerrainAsset& terrain : catalog().terrains)
    themes.insert(terrain.themes.begin(), terrain.themes.end());
  return join(themes, " ");
}

std::string component_list() {
  std::vector<std::string> lines;
  for (const ComponentInfo& component : component_table())
    lines.push_back(fmt::format("- {}: {}", component.name, component.meaning));
  return join(lines, "\n");
}

// Without the checks on counters and custom actions, which a drawn world is not taught to declare.
std::string check_list() {
  std::vector<std::string> lines;
  for (const CheckInfo& check : check_table()) {
    if (check.signature.find_first_not_of("enwr|*") != std::string_view::npos) continue;
    lines.push_back(fmt::format("- {} ({}): {}", check.name, check.signature, check.english));
  }
  return join(lines, "\n");
}

Brief example_brief() {
  Brief brief;
  brief.gates = {{.kind = Obstacle::locked_door, .thing = "red_door", .guards = "gem"}};
  brief.steps = {{StepVerb::put_in, "gem", "crate"}, {StepVerb::close, "crate"}};
  brief.avoid = {"lava"};
  return brief;
}

}  // namespace

std::string brief_instructions() {
  return fmt::format(kBriefText, fmt::arg("schema", brief_schema()), fmt::arg("themes", theme_list()),
                     fmt::arg("terrains", terrain_list()),
                     fmt::arg("things", join(names_in(catalog().things), " ")),
                     fmt::arg("example", brief_json(example_brief())));
}

std::string draw_instructions() {
  return fmt::format(kDrawText, fmt::arg("example", kSpecExample), fmt::arg("colors", join(kColors)),
                     fmt::arg("flags", join(kFlagNames)), fmt::arg("components", component_list()),
                     fmt::arg("checks", check_list()), fmt::arg("terrains", terrain_list()),
                     fmt::arg("things", things_by_components()));
}

}  // namespace mcpworld
