#include "runtime/verify/search/corral.h"

#include <algorithm>

namespace mcpworld {

CorralFinder::CorralFinder(const GroundPlan& ground, Warehouse& warehouse)
    : ground_(ground), warehouse_(warehouse), floor_(warehouse.floor().data()), marks_(ground.size()) {}

const std::vector<CorralFinder::Push>* CorralFinder::narrow(std::span<const Warehouse::Cell> boxes,
                                                            std::span<const int> walked,
                                                            StateBudget& budget) {
  walked_ = walked.data();
  bool found = false;
  for (const bool with_touching_boxes : {false, true}) {
    const uint32_t before = mark_;
    for (const int box : boxes) {
      for (const int step : ground_.steps()) {
        if (!is_fenced_off(box + step) || marks_[box + step] > before) continue;
        enclose(box + step, with_touching_boxes);
        budget.spend_cells(2 * cells_.size());
        if (!list_pushes() || (found && pushes_.size() >= fewest_.size())) continue;
        fewest_.swap(pushes_);
        found = true;
      }
    }
  }
  return found ? &fewest_ : nullptr;
}

// A box that the keeper can walk up to is fence, and ends the corral unless it is to take in what touches
// that.
void CorralFinder::enclose(int seed, bool with_touching_boxes) {
  cells_.assign(1, seed);
  marks_[seed] = ++mark_;
  for (size_t next = 0; next < cells_.size(); ++next) {
    const int cell = cells_[next];
    const auto is_walked = [&](int step) { return walked_[cell + step] >= 0; };
    if (!with_touching_boxes && floor_[cell] == Warehouse::kBox &&
        std::ranges::any_of(ground_.steps(), is_walked))
      continue;
    for (const int step : ground_.steps()) {
      if (floor_[cell + step] == Warehouse::kWall || is_walked(step) || is_in_corral(cell + step)) continue;
      marks_[cell + step] = mark_;
      cells_.push_back(cell + step);
    }
  }
}

// Returns whether the corral is of the kind that narrows the choice.
bool CorralFinder::list_pushes() {
  pushes_.clear();
  bool has_work = false;
  for (const int cell : cells_) {
    const bool is_box = floor_[cell] == Warehouse::kBox;
    has_work = has_work || is_box != warehouse_.is_target(cell);
    if (!is_box) continue;
    for (const Dir dir : kDirs) {
      const int from = cell - ground_.step(dir);
      const int to = cell + ground_.step(dir);
      if (floor_[from] == Warehouse::kWall || is_in_corral(from) || !warehouse_.is_live(to)) continue;
      if (floor_[to] == Warehouse::kWall || (is_in_corral(to) && floor_[to] == Warehouse::kBox)) continue;
      if (!is_in_corral(to) || walked_[from] < 0) return false;
      pushes_.push_back({cell, dir});
    }
  }
  return has_work;
}

}  // namespace mcpworld
