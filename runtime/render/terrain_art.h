// Chooses the stamps of a cell's terrain so that it joins its neighbours: shores, wall faces, shadows,
// bridges. Neighbours are read from the View, where an unseen one says nothing.
#pragma once

#include <span>

#include "runtime/render/stamp.h"
#include "runtime/world/view.h"

namespace mcpworld {

class TerrainArt {
 public:
  explicit TerrainArt(std::span<const Tile> legend);

  // `pos` must be seen.
  void add(const View& view, Pos pos, Stamps& out) const;

 private:
  enum class Form : uint8_t { unseen, ground, wall, liquid, bridge };

  struct Look {
    Form form = Form::unseen;
    std::vector<const Sprite*> textures;
    const Sprite* face = nullptr;
    const Sprite* shore = nullptr;  // only terrain with ragged edges has one
    const Sprite* rail = nullptr;
    const Sprite* veil = nullptr;  // shows that the legend departs from what the sprite suggests
    int rank = 0;                  // ground spills over ground of a lower rank
  };

  // The tiles of a cell's neighbours, in the order of the bits of Fringe::neighbours.
  using Around = std::array<TileId, 8>;

  static Look look_of(const Tile& tile);
  template <typename Test>
  uint8_t where(const Around& around, Test test) const;
  void spill(const Around& around, Fringe fringe, const Sprite* Look::*edge, Stamps& out) const;

  void add_wall(const Look& look, const Around& around, Stamps& out) const;
  void add_banks(const Look& look, const Around& around, Stamps& out) const;
  void add_bridge(const View& view, Pos pos, Stamps& out) const;
  void add_shadows(const Look& look, const Around& around, Stamps& out) const;
  bool runs_east_west(const View& view, Pos pos) const;

  std::vector<Look> looks_;  // by TileId, kUnseen included
  const Sprite* shadow_ = sprites().mark("shadow");
  const Sprite* light_ = sprites().mark("light");
  const Sprite* outline_ = sprites().mark("outline");
};

}  // namespace mcpworld
