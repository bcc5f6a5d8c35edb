// The map as a flood sees it: a byte a cell, with a ring of wall so that no step needs a bounds check.
#pragma once

#include <array>
#include <vector>

#include "runtime/verify/search/problem.h"

namespace mcpworld {

class GroundPlan {
 public:
  enum Footing : uint8_t {
    kNever,   // nobody can ever walk here and live
    kBarred,  // not now: a blocker, or a tile that a switch can change
    kFree,
  };

  explicit GroundPlan(const Problem& problem);

  int size() const { return static_cast<int>(fixed_.size()); }
  // `pos` must be on the map or next to it.
  int cell(Pos pos) const { return (pos.y + 1) * stride_ + pos.x + 1; }
  Pos pos(int cell) const { return {cell % stride_ - 1, cell / stride_ - 1}; }
  int step(Dir dir) const { return steps_[static_cast<size_t>(dir)]; }
  const std::array<int, 4>& steps() const { return steps_; }
  bool is_never_free(int cell) const { return fixed_[cell] == kNever; }

  // Writes size() values of Footing: the ground for `mover` in `state`.
  void survey(const State& state, EntityId mover, uint8_t* out) const;

 private:
  const World& world_;
  int stride_;
  std::array<int, 4> steps_;
  std::vector<uint8_t> fixed_;
  std::vector<EntityId> blockers_;  // those that `fixed_` leaves out
  std::vector<int> switched_;       // indexes of World::switched_cells, likewise
};

}  // namespace mcpworld
