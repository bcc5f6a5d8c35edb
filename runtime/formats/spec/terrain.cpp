#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/spec/parts.h"
#include "runtime/world/catalog.h"

namespace mcpworld {
namespace {

bool is_plain_symbol(std::string_view symbol) {
  return symbol.size() == 1 && symbol[0] >= ' ' && symbol[0] <= '~' && symbol[0] != '?';
}

// A symbol that neither the given legend nor the one read so far uses.
char spare_symbol(char preferred, const Json& given, const std::vector<Tile>& legend) {
  const auto is_free = [&](char symbol) {
    return symbol != '?' && !given[std::string_view(&symbol, 1)].present() &&
           std::ranges::find(legend, symbol, &Tile::symbol) == legend.end();
  };
  char symbol = preferred;
  for (char next = '!'; !is_free(symbol); ++next) symbol = next;
  return symbol;
}

const TerrainAsset& terrain_for(const Tile& tile) {
  if (const TerrainAsset* called = catalog().terrain_called(lowercase(tile.name))) return *called;
  return *catalog().terrain(!tile.walkable ? "wall" : tile.deadly ? "lava" : "floor");
}

Tile read_tile(Fields& fields, bool any_asset) {
  Tile tile;
  fields.require({"tile", "walkable"});
  tile.name = read_name(fields, "tile").value_or("floor");
  tile.walkable = fields.boolean("walkable").value_or(true);
  tile.deadly = fields.boolean("deadly").value_or(false);
  tile.sprite = lowercase(read_name(fields, "sprite").value_or(terrain_for(tile).name));
  const TerrainAsset* asset = catalog().terrain(tile.sprite);
  if (asset == nullptr && !any_asset) {
    asset = &terrain_for(tile);
    if (catalog().thing(tile.sprite) != nullptr) {
      fields.diagnostics().note(
          fields.place("sprite"),
          fmt::format("{} is a thing, not a terrain; drawn as {}", tile.sprite, asset->name));
    } else {
      const TerrainAsset* called = catalog().terrain_called(tile.sprite);
      fields.error("sprite", unknown_word("terrain asset", tile.sprite,
                                          called ? std::vector<std::string_view>{called->name}
                                                 : names_in(catalog().terrains)));
    }
    tile.sprite = asset->name;
  }
  const bool low =
      asset != nullptr && (asset->kind == TerrainKind::liquid || asset->kind == TerrainKind::hazard);
  tile.opaque = fields.boolean("opaque").value_or(!tile.walkable && !low);
  fields.finish();
  return tile;
}

void read_legend(Fields& terrain, const Json& given, SpecDraft& draft) {
  std::vector<Tile>& legend = draft.spec.legend;
  for (const Json entry : given) {
    const std::string_view key = entry.key();
    const std::string place = fmt::format("{}[{}]", terrain.place("legend"), in_quotes(key));
    Fields fields(entry, place, draft.diagnostics);
    Tile tile = read_tile(fields, draft.any_asset);
    if (key.empty() || utf8_length(key) != key.size()) {
      draft.diagnostics.error(place, "a legend key is one character; shorten it, here and in the map");
    } else if (!draft.symbols.emplace(key, static_cast<TileId>(legend.size())).second) {
      draft.diagnostics.error(place, "is given twice; keep one");
    } else {
      tile.symbol = is_plain_symbol(key) ? key[0] : spare_symbol(terrain_for(tile).glyph, given, legend);
      if (!is_plain_symbol(key))
        draft.diagnostics.note(place, fmt::format("is shown as \"{}\" in maps", tile.symbol));
      legend.push_back(std::move(tile));
    }
  }
}

TileId wall_for_padding(const Json& given, std::vector<Tile>& legend) {
  const auto found = std::ranges::find_if(
      legend, [](const Tile& tile) { return !tile.walkable && lowercase(tile.name) == "wall"; });
  if (found != legend.end()) return static_cast<TileId>(found - legend.begin());
  Tile wall = catalog().terrain("wall")->tile();
  wall.symbol = spare_symbol(wall.symbol, given, legend);
  legend.push_back(std::move(wall));
  return static_cast<TileId>(legend.size() - 1);
}

// Empty if the row is at fault.
std::optional<std::vector<TileId>> read_row(Fields& terrain, const Json& row, size_t y,
                                            const std::array<int, 256>& by_byte, SpecDraft& draft) {
  const auto fault = [&](std::string_view message) {
    draft.diagnostics.error(terrain.place("map", y), message);
    return std::nullopt;
  };
  if (!row.is_string()) return fault(fmt::format("is {}; write each row as one string", row.kind_name()));
  std::vector<TileId> tiles;
  for (std::string_view rest = *row.string(); !rest.empty();) {
    if (tiles.size() == kMaxMapSide)
      return fault(fmt::format("is wider than the limit of {} cells; shorten it", kMaxMapSide));
    int tile = by_byte[static_cast<unsigned char>(rest[0])];
    const std::string_view symbol = rest.substr(0, tile >= 0 ? 1 : utf8_length(rest));
    if (tile < 0) {
      const auto found = draft.symbols.find(symbol);
      if (found == draft.symbols.end()) {
        return fault(fmt::format("{} at ({},{}) is not in the legend; add it there, or change it",
                                 in_quotes(symbol), tiles.size(), y));
      }
      tile = found->second;
    }
    tiles.push_back(static_cast<TileId>(tile));
    rest.remove_prefix(symbol.size());
  }
  return tiles;
}

void read_map(Fields& terrain, const Json& map, const Json& legend, SpecDraft& draft) {
  std::array<int, 256> by_byte;
  by_byte.fill(-1);
  for (const auto& [symbol, tile] : draft.symbols) {
    if (symbol.size() == 1) by_byte[static_cast<unsigned char>(symbol[0])] = tile;
  }
  std::vector<std::vector<TileId>> rows;
  size_t width = 0;
  for (size_t y = 0; y < map.size(); ++y) {
    if (auto row = read_row(terrain, map[y], y, by_byte, draft)) {
      width = std::max(width, row->size());
      rows.push_back(std::move(*row));
    }
  }
  if (rows.size() != map.size()) return;
  if (width == 0) return terrain.error("map", "is empty; write at least one row of legend characters");

  Spec& spec = draft.spec;
  spec.width = static_cast<int>(width);
  spec.height = static_cast<int>(rows.size());
  int padded = 0;
  for (std::vector<TileId>& row : rows) {
    if (row.size() < width) {
      ++padded;
      row.resize(width, wall_for_padding(legend, spec.legend));
    }
    spec.tiles.insert(spec.tiles.end(), row.begin(), row.end());
  }
  if (padded > 0) {
    draft.diagnostics.note(terrain.place("map"),
                           fmt::format("{} short {} padded with wall to {} cells", padded,
                                       padded == 1 ? "row was" : "rows were", width));
  }
}

}  // namespace

void read_terrain(Fields& top, SpecDraft& draft) {
  Fields terrain(top.object("terrain"), "terrain", draft.diagnostics);
  terrain.require({"legend", "map"});
  const Json legend = terrain.object("legend");
  const Json map = terrain.array("map");
  terrain.finish();
  // Padding may add one entry, and what is stored must be read back.
  if (legend.size() > kMaxLegendEntries + (draft.any_asset ? 1 : 0)) {
    return terrain.error("legend",
                         fmt::format("has {} entries; the limit is {}", legend.size(), kMaxLegendEntries));
  }
  read_legend(terrain, legend, draft);
  if (map.size() > kMaxMapSide) {
    return terrain.error("map",
                         fmt::format("has {} rows; the limit is {}, so shorten it", map.size(), kMaxMapSide));
  }
  if (legend.present() && map.present()) read_map(terrain, map, legend, draft);
}

}  // namespace mcpworld
