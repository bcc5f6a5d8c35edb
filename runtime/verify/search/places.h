// What the checks about place (on, near, at) ask of the map.
#pragma once

#include <algorithm>

#include "runtime/world/state.h"

namespace mcpworld {

// Whether the check is about where its first argument is: on, near or at.
inline bool is_about_place(const Rule& check) {
  return check.check == Check::on || check.check == Check::near || check.check == Check::at;
}

// The cells within `radius` of `centre`.
struct Diamond {
  Pos centre = kNowhere;
  int radius = 0;

  bool contains(Pos pos) const { return manhattan(pos, centre) <= radius; }
  template <typename Visit>
  void for_each_cell(const Rect& bounds, const Visit& visit) const {
    for (int y = std::max(0, centre.y - radius); y <= std::min(bounds.height - 1, centre.y + radius); ++y) {
      const int half = radius - std::abs(y - centre.y);
      for (int x = std::max(0, centre.x - half); x <= std::min(bounds.width - 1, centre.x + half); ++x) {
        visit(Pos{x, y});
      }
    }
  }
};

// Where one argument of a check about place must be, given that the other (ignored by `at`) is at
// `other`. The check's numbers must be literal.
Diamond wanted_cells(const Rule& check, Pos other);

// Boxes to be pushed to cells, as many of one as of the other.
struct Stowage {
  std::vector<EntityId> boxes;
  std::vector<Pos> cells;
  bool alike = true;  // any box will do for any cell; else each has the cell of its own index
};

// Whether every argument is an entity, number or word as written.
bool is_literal(const Rule& check);
bool has_literal_numbers(const Rule& check);

// The outermost thing that holds or contains it; else itself.
inline EntityId carrier_of(const State& state, EntityId id) {
  while (state.entities[id].parent != kNoEntity) id = state.entities[id].parent;
  return id;
}

}  // namespace mcpworld
