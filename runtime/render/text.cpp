#include "runtime/render/text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/world/catalog.h"
#include "runtime/world/english.h"

namespace mcpworld {
namespace {

bool shows(const View& view, TileId tile) {
  return !view.tiles.empty() && std::memchr(view.tiles.data(), tile, view.tiles.size()) != nullptr;
}

// Hands out characters that nothing else in one picture has.
class GlyphSupply {
 public:
  explicit GlyphSupply(const World& world, const View& view) {
    for (const char reserved : {' ', kUnseenSymbol, kViewerGlyph}) claim(reserved);
    for (const TileId tile : tiles_in(world, view)) claim(world.spec.legend[tile].symbol);
  }

  // Things of one asset share a glyph, but each agent has its own.
  char glyph_for(const EntitySpec& entity) {
    if (entity.is_agent()) return choose(entity);
    for (const auto& [asset, glyph] : given_) {
      if (asset == entity.asset) return glyph;
    }
    return given_.emplace_back(entity.asset, choose(entity)).second;
  }

 private:
  bool claim(char glyph) {
    const auto code = static_cast<unsigned char>(glyph);
    return code >= ' ' && code <= '~' && !std::exchange(taken_[code], true);
  }

  char choose(const EntitySpec& entity) {
    const ThingAsset* asset = catalog().thing(entity.asset);
    if (asset != nullptr && claim(asset->glyph)) return asset->glyph;
    for (const unsigned char letter : entity.id) {
      if (std::isalpha(letter) == 0) continue;
      for (const int glyph : {std::toupper(letter), std::tolower(letter)}) {
        if (claim(static_cast<char>(glyph))) return static_cast<char>(glyph);
      }
    }
    for (char glyph = '~'; glyph > ' '; --glyph) {
      if (claim(glyph)) return glyph;
    }
    return '*';  // more kinds than characters; the list of entities still tells them apart
  }

  std::array<bool, 128> taken_{};
  std::vector<std::pair<std::string_view, char>> given_;
};

// Of two things in one cell, the higher is drawn.
int layer(const World& world, const View& view, EntityId id) {
  const World::Traits& traits = world.traits[id];
  if (id == view.viewer) return 5;
  if (traits.has(kHolder) || world.entity(id).script) return 4;
  if (traits.has(kPushable)) return 3;
  return traits.has(kPickable) ? 2 : 1;
}

void append_ruler(std::string& out, const Rect& area, size_t margin, int unit) {
  out.append(margin, ' ');
  for (int x = area.origin.x; x < area.origin.x + area.width; ++x) {
    const bool marked = unit == 1 || x % 10 == 0 || x == area.origin.x;
    out += marked ? static_cast<char>('0' + x / unit % 10) : ' ';
  }
  out.erase(out.find_last_not_of(' ') + 1);
  out += '\n';
}

void append_terrain(std::string& out, const World& world, const View& view, int y) {
  const TileId* tiles = &view.tiles[view.area.index({view.area.origin.x, y})];
  out.append(view.area.width, kUnseenSymbol);
  std::transform(tiles, tiles + view.area.width, out.end() - view.area.width, [&](TileId tile) {
    return tile == kUnseen ? kUnseenSymbol : world.spec.legend[tile].symbol;
  });
}

}  // namespace

std::string terrain_row(const World& world, const View& view, int y) {
  std::string row;
  if (view.area.width > 0) append_terrain(row, world, view, y);
  return row;
}

std::vector<TileId> tiles_in(const World& world, const View& view) {
  std::vector<TileId> tiles;
  tiles.reserve(world.spec.legend.size());
  for (size_t tile = 0; tile < world.spec.legend.size(); ++tile) {
    if (shows(view, static_cast<TileId>(tile))) tiles.push_back(static_cast<TileId>(tile));
  }
  return tiles;
}

std::vector<char> assign_glyphs(const World& world, const View& view) {
  GlyphSupply supply(world, view);
  const bool one_hero = view.viewer == kNoEntity && world.agents.size() == 1;
  const EntityId hero = one_hero ? world.agents[0] : view.viewer;
  std::vector<char> glyphs;
  glyphs.reserve(view.entities.size());
  for (const SeenEntity& seen : view.entities) {
    if (seen.state.parent != kNoEntity) {
      glyphs.push_back(' ');
    } else {
      glyphs.push_back(seen.id == hero ? kViewerGlyph : supply.glyph_for(world.entity(seen.id)));
    }
  }
  return glyphs;
}

std::string draw_map(const World& world, const View& view, const std::vector<char>& glyphs) {
  const Rect& area = view.area;
  if (area.area() == 0) return "";
  const size_t margin = std::to_string(area.origin.y + area.height - 1).size() + 1;
  const size_t stride = margin + area.width + 1;
  std::string out;
  out.reserve(stride * (area.height + 3));
  for (const int unit : {100, 10, 1}) {
    if (unit == 1 || area.origin.x + area.width > unit) append_ruler(out, area, margin, unit);
  }
  const size_t first_cell = out.size() + margin;
  for (int y = area.origin.y; y < area.origin.y + area.height; ++y) {
    const std::string number = std::to_string(y);
    out.append(margin - 1 - number.size(), ' ').append(number) += ' ';
    append_terrain(out, world, view, y);
    out += '\n';
  }
  std::vector<uint8_t> drawn(area.area());
  for (size_t i = 0; i < view.entities.size(); ++i) {
    const Pos pos = view.entities[i].pos;
    if (glyphs[i] == ' ' || !area.contains(pos)) continue;
    const int height = layer(world, view, view.entities[i].id);
    if (height <= drawn[area.index(pos)]) continue;
    drawn[area.index(pos)] = static_cast<uint8_t>(height);
    out[first_cell + (pos.y - area.origin.y) * stride + (pos.x - area.origin.x)] = glyphs[i];
  }
  return out;
}

std::string describe_tiles(const World& world, const View& view) {
  std::string out;
  for (const TileId id : tiles_in(world, view)) {
    const Tile& tile = world.spec.legend[id];
    if (tile.symbol == ' ') {
      out += "blank";
    } else {
      out += tile.symbol;
    }
    out.append(" ").append(printable(tile.name));
    const bool called_wall = tile.name.ends_with("wall");
    if (!tile.walkable && !called_wall) out += " (impassable)";
    if (tile.walkable && tile.deadly) out += " (deadly)";
    if (tile.safe() && called_wall) out += " (walkable)";
    out += '\n';
  }
  if (shows(view, kUnseen)) out += "? unseen\n";
  return out;
}

std::string describe_seen(const World& world, const SeenEntity& seen) {
  const EntitySpec& entity = world.entity(seen.id);
  const EntityState& state = seen.state;
  std::string out;
  const auto add = [&](std::string_view words, std::string_view more = "") {
    out.append(out.empty() ? "" : ", ").append(words).append(more);
  };
  const auto id_says = [&](const std::string& word) { return entity.id.find(word) != std::string::npos; };

  if (!id_says(entity.color)) add(entity.color);
  if (!id_says(entity.type)) out.append(out.empty() ? "" : " ").append(entity.type);
  if (state.parent != kNoEntity) add(state.is(kHeld) ? "held by " : "inside ", world.entity(state.parent).id);
  if (entity.has(kOpenable)) add(state.is(kOpen) ? "open" : state.is(kLocked) ? "locked" : "closed");
  if (entity.is_door() && !id_says("door") && entity.type != "door") out += " door";
  if (entity.has(kToggleable)) add(state.is(kToggled) ? "switched on" : "switched off");
  if (!entity.has(kOpenable) && state.is(kLocked)) add("locked");
  if (entity.has(kContainer)) add("container");
  if (entity.has(kSurface)) add("surface");
  if (entity.has(kPickable) && !state.is(kHeld)) add("pickable");
  if (entity.has(kPushable)) {
    add("pushable");
  } else if (state.parent == kNoEntity && world.traits[seen.id].obstacle && !entity.is_door()) {
    add("blocks");
  }
  if (!entity.blocks.empty()) add("blocks whoever is ", join(entity.blocks, " or "));
  if (!entity.tags.empty()) add("tagged ", join(entity.tags, " "));
  if (entity.script) add("npc");
  if (!entity.team.empty()) add("team ", entity.team);
  if (entity.health > 0) add("health ", std::to_string(state.health));
  if (state.is(kFrozen)) add("frozen");
  return printable(out);
}

std::string draw_text(const World& world, const View& view) {
  const std::vector<char> glyphs = assign_glyphs(world, view);
  std::string out = draw_map(world, view, glyphs) + describe_tiles(world, view);
  for (size_t i = 0; i < view.entities.size(); ++i) {
    const SeenEntity& seen = view.entities[i];
    const std::string details = describe_seen(world, seen);
    out += glyphs[i];
    out.append(" ").append(printable(world.entity(seen.id).id)).append(" ").append(describe(seen.pos));
    out.append(details.empty() ? "" : " ").append(details) += '\n';
  }
  return out;
}

}  // namespace mcpworld
