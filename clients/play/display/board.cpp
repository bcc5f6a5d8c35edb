#include "clients/play/display/board.h"

#include <fmt/format.h>

#include <algorithm>

#include "clients/play/solver/belief.h"
#include "runtime/base/text.h"
#include "runtime/render/entity_art.h"
#include "runtime/render/sprites.h"
#include "runtime/render/text.h"
#include "runtime/world/catalog.h"

namespace mcpworld::play {
namespace {

constexpr Rgba kGrey{128, 128, 128, 255};

View view_of(const Belief& belief, EntityId viewer, const Rect& window) {
  View view;
  look(belief.world, belief.state, kNoEntity, view, window);
  view.viewer = viewer;
  for (TileId& tile : view.tiles) {
    if (belief.world.spec.legend[tile].symbol == kUnseenSymbol) tile = kUnseen;
  }
  return view;
}

Rgba mean_color(const Image& image) { return image.resized(1, 1).at(0, 0); }

Rgba color_of(const EntitySpec& entity) {
  const Figure figure = Figure::of(entity.asset, entity.components, entity.color);
  if (figure.color != nullptr) return (*figure.color)[figure.color->size() / 2];
  const Sprite* sprite = sprites().find(figure.name);
  return sprite != nullptr ? mean_color(sprite->image) : kGrey;
}

// The nearest of the 256 colours that every terminal has, with its strongest part at `brightness`.
int palette_index(Rgba color, int brightness) {
  const auto scaled = [&](int part) {
    return part * brightness / std::max<int>({color.r, color.g, color.b, 1});
  };
  const int red = scaled(color.r);
  const int green = scaled(color.g);
  const int blue = scaled(color.b);
  const auto level = [](int part) { return part < 48 ? 0 : part < 115 ? 1 : (part - 35) / 40; };
  const int most = std::max({red, green, blue});
  if (most - std::min({red, green, blue}) < most / 3 + 1 || most < 48)
    return 232 + std::clamp(((red + green + blue) / 3 - 3) / 10, 0, 23);
  return 16 + 36 * level(red) + 6 * level(green) + level(blue);
}

std::string ink(const EntitySpec& entity, bool is_viewer) {
  return fmt::format("\x1b[1;38;5;{}m", is_viewer ? 231 : palette_index(color_of(entity), 255));
}

// A tile's colour codes, out of sight and in it. Safe ground is dark, so that all else stands out.
struct Paint {
  explicit Paint(const Tile& tile) {
    const Sprite* sprite = sprites().find(tile.sprite);
    const Rgba color = sprite != nullptr ? mean_color(sprite->image) : kGrey;
    const TerrainAsset* terrain = catalog().terrain(tile.sprite);
    const char* ground = terrain != nullptr && terrain->kind == TerrainKind::bridge ? "==" : ". ";
    const char* marks = tile.deadly ? "^^" : tile.walkable ? ground : tile.opaque ? "  " : "~~";
    for (const int lit : {0, 1}) {
      background[lit] =
          fmt::format("\x1b[0;48;5;{}m", palette_index(color, tile.safe() ? 24 + 20 * lit : 100 + 70 * lit));
      texture[lit] =
          fmt::format("\x1b[38;5;{}m{}", palette_index(color, (tile.safe() ? 90 : 160) + 80 * lit), marks);
    }
  }

  std::array<std::string, 2> background;
  std::array<std::string, 2> texture;
};

std::vector<std::string> entity_lines(const World& world, const View& view, const std::vector<char>& glyphs,
                                      size_t rows) {
  std::vector<size_t> order(view.entities.size());
  for (size_t i = 0; i < order.size(); ++i) order[i] = i;
  std::ranges::sort(order, {}, [&](size_t i) {
    const bool is_scenery = !world.traits[view.entities[i].id].has(~(kTransform | kStatic | kBlocking));
    return std::pair(is_scenery, i);
  });
  order.resize(std::min(order.size(), rows));
  std::vector<std::string> lines;
  for (const size_t i : order) {
    const SeenEntity& seen = view.entities[i];
    const EntitySpec& entity = world.entity(seen.id);
    lines.push_back(fmt::format("\x1b[48;5;235m{}{} \x1b[0m {} \x1b[2m{}\x1b[0m",
                                ink(entity, seen.id == view.viewer), glyphs[i], printable(entity.id),
                                printable(describe_seen(world, seen))));
  }
  return lines;
}

// Two columns for each entity that shows, by cell; the viewer covers actors, who cover loose things, which
// cover the rest.
std::map<int, std::string> figures(const World& world, const View& view, const std::vector<char>& glyphs) {
  constexpr std::string_view kHeadings = ">v<^";
  std::map<int, std::string> drawn;
  int viewer_cell = -1;
  for (const Components layer :
       {Components{kTransform}, Components{kPickable | kPushable}, Components{kHolder}}) {
    for (size_t i = 0; i < view.entities.size(); ++i) {
      const SeenEntity& seen = view.entities[i];
      const EntitySpec& entity = world.entity(seen.id);
      if (seen.state.parent != kNoEntity || !entity.has(layer) || view.area.index(seen.pos) == viewer_cell)
        continue;
      if (seen.id == view.viewer && layer == kHolder) viewer_cell = view.area.index(seen.pos);
      const bool turns = entity.has(kHolder) && world.facing();
      const char mark = turns                             ? kHeadings[static_cast<size_t>(seen.state.dir)]
                        : seen.state.is(kOpen | kToggled) ? '\''
                                                          : ' ';
      drawn[view.area.index(seen.pos)] = ink(entity, seen.id == view.viewer) + glyphs[i] + mark;
    }
  }
  return drawn;
}

}  // namespace

std::string plain_board(const Memory& memory, EntityId viewer) {
  const Belief belief = believe(memory, std::array{viewer}, {}, {.helpers = true});
  const Spec& spec = memory.spec();
  int left = spec.width, top = spec.height, right = 0, bottom = 0;
  for (int cell = 0; cell < spec.bounds().area(); ++cell) {
    if (spec.tiles[cell] == kUnknownTile) continue;
    const Pos pos = spec.bounds().pos(cell);
    left = std::min<int>(left, pos.x), right = std::max(right, pos.x + 1);
    top = std::min<int>(top, pos.y), bottom = std::max(bottom, pos.y + 1);
  }
  return draw_text(belief.world, view_of(belief, viewer, {{left, top}, right - left, bottom - top}));
}

std::vector<std::string> color_board(const Memory& memory, EntityId viewer, int columns, int rows) {
  const Belief belief = believe(memory, std::array{viewer}, {}, {.helpers = true});
  const World& world = belief.world;
  const int width = std::min(world.bounds.width, columns / 2);
  const int height = std::min(world.bounds.height, rows);
  const Pos here = memory.place_of(viewer);
  const Pos corner(std::clamp(here.x - width / 2, 0, world.bounds.width - width),
                   std::clamp(here.y - height / 2, 0, world.bounds.height - height));
  const View view = view_of(belief, viewer, {corner, width, height});
  const std::vector<char> glyphs = assign_glyphs(world, view);
  const std::map<int, std::string> drawn = figures(world, view, glyphs);
  const std::vector<Paint> paints(world.spec.legend.begin(), world.spec.legend.end());

  std::vector<std::string> lines(height);
  for (int cell = 0; cell < view.area.area(); ++cell) {
    std::string& line = lines[cell / width];
    const TileId id = view.tiles[cell];
    if (id == kUnseen) {
      line += "\x1b[0;48;5;16m  ";
      continue;
    }
    const bool in_sight = memory.seen_at(view.area.pos(cell)) >= memory.tick();
    const auto figure = drawn.find(cell);
    line += paints[id].background[in_sight] +
            (figure != drawn.end() ? figure->second : paints[id].texture[in_sight]);
  }
  for (std::string& line : lines) line += "\x1b[0m";
  const std::vector<std::string> beside =
      entity_lines(world, view, glyphs, columns >= 2 * width + 16 ? height : 0);
  for (size_t row = 0; row < beside.size(); ++row) lines[row] += "  " + beside[row];
  return lines;
}

}  // namespace mcpworld::play
