#include <algorithm>

#include "runtime/generate/furnish/furnish.h"

namespace mcpworld {
namespace {

// Grows as terrains are first used.
class LegendBuilder {
 public:
  LegendBuilder(std::vector<Tile>& legend, const Request& request)
      : legend_(legend), request_(request), ids_(catalog().terrains.size(), kNone) {}

  TileId id(Material material) {
    int& id = ids_[material.terrain];
    if (id == kNone) {
      id = static_cast<int>(legend_.size());
      legend_.push_back(tile(catalog().terrains[material.terrain]));
    }
    return static_cast<TileId>(id);
  }

 private:
  Tile tile(const TerrainAsset& terrain) const {
    Tile tile = terrain.tile();
    // A player cannot tell from "brick" or "timber" that it is not a floor.
    if (terrain.kind == TerrainKind::wall && !tile.name.ends_with("wall")) tile.name += "_wall";
    if (request_.avoids(&terrain)) tile.walkable = tile.deadly = true;
    // A user's terrain may share its glyph with another.
    while (tile.symbol == '?' || std::ranges::count(legend_, tile.symbol, &Tile::symbol) > 0) {
      tile.symbol = tile.symbol == '~' ? '!' : static_cast<char>(tile.symbol + 1);
    }
    return tile;
  }

  std::vector<Tile>& legend_;
  const Request& request_;
  std::vector<int> ids_;
};

// Takes the middle out of the bridge, and leaves a landing stage to show where it will be.
Control raise_drawbridge(Furnishing& furnishing, int zone) {
  Site& site = furnishing.site();
  const Passage& passage = furnishing.space.entrances[zone];
  const Material bridge = furnishing.context.setting.palette.bridge;
  const Material barrier = furnishing.quest.zones[zone].wish.barrier;
  const int flank = std::abs(passage.stride) == 1 ? site.width : 1;
  std::vector<int> span;
  for (int i = 0; i < passage.length; ++i) {
    const int cell = passage.cell(i);
    if (site[cell + flank].material == barrier || site[cell - flank].material == barrier)
      span.push_back(cell);
  }
  if (span.size() > 2) span.pop_back();
  if (span.size() > 1) span.erase(span.begin());
  site[span.front() - passage.stride].material = bridge;
  Control control;
  for (const int cell : span) {
    site[cell].material = barrier;
    control.cells.push_back(furnishing.pos(cell));
  }
  return control;
}

}  // namespace

Spec assemble_spec(Furnishing& furnishing) {
  Quest& quest = furnishing.quest;
  const Site& site = furnishing.site();
  const Brief& brief = furnishing.context.request.brief;
  Spec spec{.width = site.width, .height = site.height, .rules = quest.rules, .fail_when = quest.fail_when};
  LegendBuilder legend(spec.legend, furnishing.context.request);
  for (int zone = 1; zone <= quest.last_zone; ++zone) {
    if (quest.zones[zone].gate != Obstacle::drawbridge) continue;
    Control control = raise_drawbridge(furnishing, zone);
    control.tile = legend.id(furnishing.context.setting.palette.bridge);
    quest.entity(quest.zones[zone].opener).controls = {std::move(control)};
  }
  spec.tiles.reserve(site.size());
  for (const Square& square : site.squares) spec.tiles.push_back(legend.id(square.material));

  name_pieces(quest);
  spec.entities.reserve(quest.pieces.size());
  for (Piece& piece : quest.pieces) spec.entities.push_back(std::move(piece.entity));
  if (brief.facing) spec.movement = Movement::facing;
  if (brief.view_radius) spec.sight = {SightKind::square, *brief.view_radius};
  if (brief.view_cone) spec.sight = {SightKind::cone, *brief.view_cone};
  return spec;
}

}  // namespace mcpworld
