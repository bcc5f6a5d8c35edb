// A View as text: one character to a cell, with rulers, and entities drawn over the terrain.
//
//     0         1
//     012345678901
//   0 ############
//   1 #@......*..#
//
// The characters are chosen from what is in the view alone, so they tell nothing about the rest.
#pragma once

#include <string>
#include <vector>

#include "runtime/world/view.h"

namespace mcpworld {

inline constexpr char kUnseenSymbol = '?';
inline constexpr char kViewerGlyph = '@';

// The terrain of row `y` of the view's area, as legend characters.
std::string terrain_row(const World& world, const View& view, int y);

// The tiles that the view shows, in the legend's order.
std::vector<TileId> tiles_in(const World& world, const View& view);

// A character for each of View::entities, none of them a seen tile's. Things of one asset share one.
// What is held or inside something is not drawn, and gets a space.
std::vector<char> assign_glyphs(const World& world, const View& view);

// The rulers and the rows, each line ending in a newline.
std::string draw_map(const World& world, const View& view, const std::vector<char>& glyphs);

// A line for each tile in view: "# wall", "^ lava (deadly)", "? unseen".
std::string describe_tiles(const World& world, const View& view);

// "red key, held by ann", "closed, container, blocks": what can be seen of an entity, without its id or cell.
std::string describe_seen(const World& world, const SeenEntity& seen);

// The map, its tiles, and a line for each entity: for people who look at a world or an episode.
std::string draw_text(const World& world, const View& view);

}  // namespace mcpworld
