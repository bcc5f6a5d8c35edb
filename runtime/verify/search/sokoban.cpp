#include "runtime/verify/search/sokoban.h"

#include <algorithm>
#include <cstring>
#include <deque>

#include "runtime/verify/search/bucket_queue.h"
#include "runtime/verify/search/corral.h"
#include "runtime/verify/search/key_table.h"

namespace mcpworld {
namespace {

using Cell = Warehouse::Cell;

// For any plan, a push still needed weighs as much as this many already made.
constexpr int kGreed = 6;

class PushSearch {
 public:
  PushSearch(std::vector<Cell> boxes, Cell keeper, const GroundPlan& ground, Warehouse& warehouse,
             PushGoal goal, int most_moves, StateBudget& budget)
      : ground_(ground),
        warehouse_(warehouse),
        floor_(warehouse.floor().data()),
        shortest_(goal == PushGoal::fewest_moves),
        pulls_(goal == PushGoal::by_pulling),
        home_(keeper),
        most_moves_(shortest_ ? most_moves : kNoLimit),
        budget_(budget),
        corrals_(ground, warehouse),
        boxes_(std::move(boxes)),
        key_((boxes_.size() * sizeof(Cell) + sizeof(uint64_t) - 1) / sizeof(uint64_t)),
        layouts_(key_.size()),
        walked_(ground.size(), kUnwalked),
        queue_(ground.size()) {
    warehouse_.fill(boxes_, Warehouse::kBox);
    if (!pulls_) add(boxes_, {.parent = KeyTable::kAbsent, .keeper = home_});
    // The last push may leave the keeper beside any box.
    for (size_t index = 0; pulls_ && index < 4 * boxes_.size(); ++index) {
      const auto beside = static_cast<Cell>(boxes_[index / 4] + ground_.steps()[index % 4]);
      if (floor_[beside] == Warehouse::kFloor) add(boxes_, {.parent = KeyTable::kAbsent, .keeper = beside});
    }
    warehouse_.fill(boxes_, Warehouse::kFloor);
  }

  SearchEnd run(Plan& plan) {
    for (int turn = 0; !open_.empty(); ++turn) {
      if (budget_.exhausted()) return SearchEnd::gave_up;
      const uint32_t id = (turn % 2 == 0 || novel_.empty() ? open_ : novel_).pop();
      if (bounds_[nodes_[id].layout] == 0 && (!pulls_ || gets_home(nodes_[id]))) {
        plan = pulls_ ? trace_pulls(id) : trace_pushes(id);
        return SearchEnd::found;
      }
      if (!std::exchange(nodes_[id].expanded, true)) expand(id);
    }
    return SearchEnd::impossible;
  }

 private:
  static constexpr int kUnwalked = -1;

  // The keeper stands where the box was that it has just pushed toward `dir`; after a pull,
  // on the cell past the box.
  struct Node {
    uint32_t parent;
    uint32_t layout = 0;
    int cost = 0;  // moves, or for any plan pushes
    Cell keeper = 0;
    Dir dir = Dir::east;
    bool expanded = false;
  };

  // `boxes` are on the floor.
  void add(std::span<const Cell> boxes, Node node) {
    std::memcpy(key_.data(), boxes.data(), boxes.size_bytes());
    const KeyTable::Entry layout = layouts_.insert(key_.data());
    if (layout.added) {
      bounds_.push_back(warehouse_.bound(boxes));
      budget_.spend_bytes(layouts_.bytes_per_key() + boxes.size() * boxes.size() * (1 + boxes.size() / 8));
    }
    const int bound = bounds_[layout.id];
    if (bound == Warehouse::kDead || node.cost + bound > most_moves_) return;
    node.layout = layout.id;
    const uint64_t position = uint64_t{layout.id} << 16 | node.keeper;
    const KeyTable::Entry entry = positions_.insert(&position);
    if (entry.added) {
      nodes_.push_back(node);
      budget_.spend_bytes(positions_.bytes_per_key() + sizeof(Node));
    } else if (shortest_ && node.cost < nodes_[entry.id].cost) {
      nodes_[entry.id] = node;
    } else {
      return;
    }
    const size_t rank = node.cost + bound * (shortest_ ? 1 : kGreed);
    open_.push(rank, entry.id);
    if (shortest_) return;
    // Greed alone never comes back from a deadlock that it cannot see, while other boxes still move.
    const uint64_t push =
        uint64_t{static_cast<uint32_t>(bound)} << 32 | node.keeper << 2 | static_cast<int>(node.dir);
    if (!pushes_seen_.insert(&push).added) return;
    novel_.push(rank, entry.id);
    budget_.spend_bytes(pushes_seen_.bytes_per_key());
  }

  // Sets the node's boxes down and measures the keeper's walks.
  void enter(const Node& node) {
    std::memcpy(boxes_.data(), layouts_[node.layout], boxes_.size() * sizeof(Cell));
    warehouse_.fill(boxes_, Warehouse::kBox);
    int* const walked = walked_.data();
    int* last = queue_.data();
    *last++ = node.keeper;
    walked[node.keeper] = 0;
    const std::array<int, 4> steps = ground_.steps();
    for (const int* next = queue_.data(); next != last; ++next) {
      const int cell = *next;
      for (const int step : steps) {
        if (floor_[cell + step] != Warehouse::kFloor || walked[cell + step] != kUnwalked) continue;
        walked[cell + step] = walked[cell] + 1;
        *last++ = cell + step;
      }
    }
    reached_ = {queue_.data(), last};
    budget_.spend_cells(2 * reached_.size() + 8 * boxes_.size());
  }

  void leave() {
    warehouse_.fill(boxes_, Warehouse::kFloor);
    for (const int cell : reached_) walked_[cell] = kUnwalked;
  }

  bool gets_home(const Node& node) {
    enter(node);
    const bool reached = walked_[home_] != kUnwalked;
    leave();
    return reached;
  }

  void expand(uint32_t id) {
    const Node node = nodes_[id];
    enter(node);
    if (shortest_ || is_new_region(node)) try_pushes(id, node);
    leave();
  }

  void try_pushes(uint32_t id, const Node& node) {
    if (const auto* forced = shortest_ || pulls_ ? nullptr : corrals_.narrow(boxes_, walked_, budget_)) {
      for (const auto [cell, dir] : *forced)
        try_push(id, node, std::ranges::find(boxes_, cell) - boxes_.begin(), dir);
      return;
    }
    for (size_t box = 0; box < boxes_.size(); ++box) {
      for (const Dir dir : kDirs) try_push(id, node, box, dir);
    }
  }

  // Where in its region the keeper stands matters only to the count of moves.
  bool is_new_region(const Node& node) {
    const uint64_t region = uint64_t{node.layout} << 16 | *std::ranges::min_element(reached_);
    budget_.spend_bytes(regions_.bytes_per_key());
    return regions_.insert(&region).added;
  }

  void try_push(uint32_t id, const Node& node, size_t box, Dir dir) {
    const Cell from = boxes_[box];
    const int to = from + ground_.step(dir);
    const int walk = walked_[pulls_ ? to : from - ground_.step(dir)];
    if (walk == kUnwalked || floor_[to] != Warehouse::kFloor || !warehouse_.is_live(to)) return;
    const auto keeper = static_cast<Cell>(pulls_ ? to + ground_.step(dir) : from);
    if (pulls_ && floor_[keeper] != Warehouse::kFloor) return;
    moved_ = boxes_;
    if (warehouse_.are_alike()) {
      for (; box > 0 && moved_[box - 1] > to; --box) moved_[box] = moved_[box - 1];
      for (; box + 1 < moved_.size() && moved_[box + 1] < to; ++box) moved_[box] = moved_[box + 1];
    }
    moved_[box] = static_cast<Cell>(to);
    std::swap(floor_[from], floor_[to]);
    add(moved_, {.parent = id, .cost = node.cost + 1 + (shortest_ ? walk : 0), .keeper = keeper, .dir = dir});
    std::swap(floor_[from], floor_[to]);
    budget_.spend(1);
  }

  // Appends the moves from where the node's keeper stands to `cell`, last first.
  void append_walk_backward(const Node& node, int cell, Plan& plan) {
    enter(node);
    while (walked_[cell] > 0) {
      const Dir dir = *std::ranges::find_if(
          kDirs, [&](Dir came) { return walked_[cell - ground_.step(came)] == walked_[cell] - 1; });
      plan.push_back(move_action(dir));
      cell -= ground_.step(dir);
    }
    leave();
  }

  Plan trace_pushes(uint32_t id) {
    Plan plan;
    for (Node node = nodes_[id]; node.parent != KeyTable::kAbsent; node = nodes_[node.parent]) {
      plan.push_back(move_action(node.dir));
      append_walk_backward(nodes_[node.parent], node.keeper - ground_.step(node.dir), plan);
    }
    std::ranges::reverse(plan);
    return plan;
  }

  // Each pull, undone, is a push.
  Plan trace_pulls(uint32_t id) {
    Plan plan;
    Cell keeper = home_;
    for (Node node = nodes_[id]; node.parent != KeyTable::kAbsent; node = nodes_[node.parent]) {
      Plan moves{move_action(turned(node.dir, 2))};
      append_walk_backward({.parent = node.parent, .layout = node.layout, .keeper = keeper}, node.keeper,
                           moves);
      plan.insert(plan.end(), moves.rbegin(), moves.rend());
      keeper = static_cast<Cell>(node.keeper - ground_.step(node.dir));
    }
    return plan;
  }

  const GroundPlan& ground_;
  Warehouse& warehouse_;
  uint8_t* floor_;
  bool shortest_;
  bool pulls_;
  Cell home_;  // where the keeper starts
  int most_moves_;
  StateBudget& budget_;
  CorralFinder corrals_;

  std::vector<Cell> boxes_, moved_;
  std::vector<uint64_t> key_;
  KeyTable layouts_;
  std::vector<int> bounds_;  // by layout
  KeyTable positions_{1};
  KeyTable regions_{1};
  KeyTable pushes_seen_{1};
  std::deque<Node> nodes_;  // by position
  BucketQueue open_;
  BucketQueue novel_;  // those of them whose push was the first of its kind at their bound
  std::vector<int> walked_, queue_;
  std::span<const int> reached_;
};

}  // namespace

SearchEnd search_pushes(const State& from, const GroundPlan& ground, Warehouse& warehouse, PushGoal goal,
                        int most_moves, StateBudget& budget, Plan& plan) {
  const Cell keeper = warehouse.keeper_in(from);
  if (goal != PushGoal::by_pulling)
    return PushSearch(warehouse.boxes_in(from), keeper, ground, warehouse, goal, most_moves, budget)
        .run(plan);
  Warehouse backward = warehouse.reversed(from);
  return PushSearch(warehouse.targets(), keeper, ground, backward, goal, most_moves, budget).run(plan);
}

}  // namespace mcpworld
