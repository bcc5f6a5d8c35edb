// A stride is what a player would call one thing to do: walk somewhere, then act. One agent takes
// it while the others wait. Every round of it goes through play_round().
#pragma once

#include <optional>

#include "runtime/verify/search/choices.h"
#include "runtime/verify/search/relaxation.h"
#include "runtime/verify/search/route_finder.h"

namespace mcpworld {

struct Stride {
  static constexpr int kAtOnce = 0;
  static constexpr int kUnadvised = INT_MAX;  // by the relaxation
  int agent = 0;
  Action action;                // `wait` with somewhere to go: only walk there
  std::optional<Diamond> area;  // where to act or, for a drop, where the item is to land; else here
  EntityId anchor = kNoEntity;  // the area goes with this entity
  std::optional<Dir> push;      // the anchor, this way
  EntityId shed = kNoEntity;    // is first put down out of the way, if a pick needs the hands
  bool together = false;        // every player who can takes the action, in the same round

  std::vector<Stride> parts;  // if any, these in turn

  int distance = 0;
  // Lower is sooner. Hands are few, so a pick is due only when what needs the thing is.
  int due = kUnadvised;

  bool only_waits() const { return action.verb == Verb::wait && !area && shed == kNoEntity && parts.empty(); }
};

inline Stride push_stride(const World& world, int agent, EntityId box, Dir dir) {
  return {.agent = agent,
          .action = world.facing() ? move_action(Move::forward) : move_action(dir),
          .area = Diamond{kNowhere, 1},
          .anchor = box,
          .push = dir};
}

class Strider {
 public:
  Strider(const Problem& problem, const GroundPlan& ground, const ChoiceLister& lister, StateBudget& budget);

  // Leaves `state` as it was. In stride_list.cpp.
  std::vector<Stride> list(State& state, const Relaxation::Outline& advice);

  // Appends the rounds to `plan`, if there is one. A stride that cannot be taken counts as lost.
  Progress take(const Stride& stride, State& state, Plan* plan);

  // All the pushes that `stowage` takes, if the Sokoban search finds them in `states`.
  std::optional<Stride> stow(const State& state, int agent, const Stowage& stowage, int64_t states);

 private:
  class Listing;

  Progress shed(const Stride& stride, State& state);
  Progress walk_and_act(const Stride& stride, State& state, bool out_of_the_way);
  bool find_route(const Stride& stride, State& state, bool out_of_the_way);
  Progress play(int agent, const Action& action, State& state);

  const Problem& problem_;
  const World& world_;
  const GroundPlan& ground_;
  const ChoiceLister& lister_;
  StateBudget& budget_;
  RouteFinder routes_;
  std::vector<Move> moves_;
  std::vector<Action> round_;
  Plan* plan_ = nullptr;
};

}  // namespace mcpworld
