// A corral is floor that boxes fence off from the keeper. If it has work left, and its fence can only
// be pushed inward, and each such push can be made now, then some plan starts with one of them, if
// there is any plan. Only those pushes need trying; with none, the layout is dead. This keeps the
// fewest pushes but not the fewest moves.
#pragma once

#include "runtime/verify/search/warehouse.h"

namespace mcpworld {

class CorralFinder {
 public:
  struct Push {
    int box;  // its cell
    Dir dir;
  };

  CorralFinder(const GroundPlan& ground, Warehouse& warehouse);

  // The boxes are on the warehouse's floor, and `walked` is negative where the keeper cannot get.
  // Gives the pushes of the corral that has fewest, or null if no corral narrows the choice.
  const std::vector<Push>* narrow(std::span<const Warehouse::Cell> boxes, std::span<const int> walked,
                                  StateBudget& budget);

 private:
  bool is_fenced_off(int cell) const { return floor_[cell] == Warehouse::kFloor && walked_[cell] < 0; }
  bool is_in_corral(int cell) const { return marks_[cell] == mark_; }
  void enclose(int seed, bool with_touching_boxes);
  bool list_pushes();

  const GroundPlan& ground_;
  const Warehouse& warehouse_;
  const uint8_t* floor_;
  const int* walked_ = nullptr;
  std::vector<uint32_t> marks_;  // by cell: the last corral that took it in
  uint32_t mark_ = 0;
  std::vector<int> cells_;  // of the corral, boxes included
  std::vector<Push> pushes_, fewest_;
};

}  // namespace mcpworld
