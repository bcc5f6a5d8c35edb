// Shortest walks for one agent through a state that stands still, around cells where it would lose.
#pragma once

#include <functional>

#include "runtime/verify/search/ground.h"

namespace mcpworld {

class RouteFinder {
 public:
  static constexpr int kNoRoute = INT_MAX;

  RouteFinder(const Problem& problem, const GroundPlan& ground, StateBudget& budget);

  // The moves to the nearest pose within `area` for which `suits()` is true. While that is called,
  // the actor has the pose in `state`; afterwards it is back where it was.
  bool find(State& state, EntityId actor, const Diamond& area, const std::function<bool()>& suits,
            std::vector<Move>& moves);

  // Measures the way to every cell, not counting turns, for distance_to().
  void flood(State& state, EntityId actor);
  int distance_to(const Diamond& area) const;

  // During find(): whether a blocker put here would leave its surroundings connected and approachable.
  bool is_out_of_the_way(Pos pos) const;

 private:
  struct Visit {
    int cell;
    int parent;
    Pos pos;
    Dir dir;
    Move move;
  };

  void survey(State& state, EntityId actor);

  const Problem& problem_;
  const GroundPlan& ground_;
  StateBudget& budget_;
  std::vector<const Rule*> fatal_places_;  // the checks about place within fail_when rules
  std::vector<uint8_t> footing_;
  std::vector<uint8_t> faced_;  // by cell, a bit for each direction
  std::vector<int> distances_, queue_;
  std::vector<Visit> visits_;
};

}  // namespace mcpworld
