#include "runtime/world/spec.h"

#include <algorithm>

namespace mcpworld {

void sort_legend(Spec& spec) {
  if (std::ranges::is_sorted(spec.legend, {}, &Tile::symbol)) return;
  std::vector<char> symbols;
  symbols.reserve(spec.legend.size());
  for (const Tile& tile : spec.legend) symbols.push_back(tile.symbol);
  std::ranges::sort(spec.legend, {}, &Tile::symbol);
  std::vector<TileId> renumbered;
  renumbered.reserve(symbols.size());
  for (const char symbol : symbols) {
    renumbered.push_back(
        static_cast<TileId>(std::ranges::find(spec.legend, symbol, &Tile::symbol) - spec.legend.begin()));
  }
  for (TileId& tile : spec.tiles) tile = renumbered[tile];
  for (EntitySpec& entity : spec.entities) {
    for (Control& control : entity.controls) {
      if (control.entity == kNoEntity) control.tile = renumbered[control.tile];
    }
  }
}

}  // namespace mcpworld
