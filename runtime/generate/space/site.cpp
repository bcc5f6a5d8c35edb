#include "runtime/generate/space/site.h"

namespace mcpworld {

// Going round the cell, its passable sides must all lie on one unbroken arc.
bool Site::can_block(int cell) const {
  if (squares[cell].use != Use::free) return false;
  const std::array<int, 4> sides = strides();
  int open = 0;
  int joined = 0;
  for (int i = 0; i < 4; ++i) {
    const int side = sides[i];
    const int next = sides[(i + 1) % 4];
    if (!passable(cell + side)) continue;
    ++open;
    if (passable(cell + next) && passable(cell + side + next)) ++joined;
  }
  return open > 0 && open - joined <= 1;
}

}  // namespace mcpworld
