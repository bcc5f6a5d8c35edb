// Plays a world through the real rules and records the plan. Once the game has ended, or something
// has not worked, it does nothing more.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runtime/world/world.h"

namespace mcpworld {

class Performer {
 public:
  // Whether a hero who stands there, turned that way, has arrived.
  using Arrival = std::function<bool(Pos, Dir)>;

  // Nobody steps on the `perils`.
  Performer(const World& world, std::vector<int> perils);

  const State& state() const { return state_; }
  bool playing() const { return !stuck_ && state_.status == Status::running; }
  void give_up() { stuck_ = true; }
  // Empty unless it has won.
  std::optional<Plan> take_plan();

  // One round, in which the others wait.
  void act(int hero, const Action& action);
  // By a shortest way that pushes nothing.
  void walk(int hero, const Arrival& arrived);
  // To where it can act on the piece.
  void approach(int hero, int piece);
  void push(int hero, int piece, Dir dir);

 private:
  struct Visit {
    int search = 0;
    int from = 0;
    Move move = Move::forward;
  };

  int node(Pos pos, Dir dir) const;
  void mark_obstacles();
  bool is_free(Pos pos) const;

  const World& world_;
  std::vector<int> perils_;
  State state_;
  Plan plan_;
  bool stuck_ = false;

  // Entries count only if they hold the number of the present search.
  int search_ = 0;
  std::vector<Visit> visits_;
  std::vector<int> obstacles_;
};

}  // namespace mcpworld
