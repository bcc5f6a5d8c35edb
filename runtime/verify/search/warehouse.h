// A Sokoban level: boxes, as many targets, and one keeper. Knows which layouts of the boxes are dead,
// and a bound for the others.
#pragma once

#include <optional>

#include "runtime/verify/search/assignment.h"
#include "runtime/verify/search/ground.h"

namespace mcpworld {

class Warehouse {
 public:
  using Cell = uint16_t;  // of the GroundPlan
  static constexpr int kDead = 1 << 20;

  enum Content : uint8_t { kFloor, kBox, kWall };

  // The whole problem, if there is nothing else to it, whatever format it came in.
  static std::optional<Warehouse> of(const Problem& problem, const GroundPlan& ground);
  // Part of one: `keeper` is to see to `stowage`, and whatever else blocks is wall.
  static std::optional<Warehouse> within(const GroundPlan& ground, const State& state, EntityId keeper,
                                         const Stowage& stowage);

  // The level played backward: boxes are pulled, and its targets are where they lie in `state`.
  Warehouse reversed(const State& state) const;
  const std::vector<Cell>& targets() const { return targets_; }

  Cell keeper_in(const State& state) const {
    return static_cast<Cell>(ground_->cell(state.entities[keeper_].pos));
  }

  bool are_alike() const { return alike_; }
  // Like boxes come in ascending order, which makes them interchangeable.
  std::vector<Cell> boxes_in(const State& state) const;
  // Whether some target can be reached from here at all.
  bool is_live(int cell) const { return pushes_to_nearest_[cell] != kDead; }
  bool is_target(int cell) const { return pushes_to_nearest_[cell] == 0; }

  // Sets `boxes` down on the floor, or clears them away.
  void fill(std::span<const Cell> boxes, Content content);
  std::vector<uint8_t>& floor() { return floor_; }

  // At most the pushes still needed, or kDead. `boxes` must be on the floor.
  int bound(std::span<const Cell> boxes);
  bool is_dead(const State& state);

 private:
  enum class Freeze : uint8_t { free, on_target, off_target };

  Warehouse(const GroundPlan& ground, const State& state, EntityId keeper, const Stowage& stowage);
  void measure();
  void measure_to(size_t target);
  Freeze freeze(int cell, int& patience);

  const GroundPlan* ground_;
  EntityId keeper_;
  bool alike_;
  bool reversed_ = false;
  std::vector<EntityId> boxes_;
  std::vector<Cell> targets_;
  std::vector<uint8_t> floor_;
  std::vector<int> pushes_to_nearest_;
  std::vector<int> pushes_;  // by cell, then target, with no other box in the way
  std::vector<const int*> rows_;
  Assignment assignment_;
};

}  // namespace mcpworld
