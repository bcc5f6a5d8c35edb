// The actions that a search tries for an agent.
#pragma once

#include "runtime/verify/search/problem.h"

namespace mcpworld {

// Names the item only if the actor could be holding another.
inline Action place_action(const World& world, EntityId actor, EntityId item, EntityId target = kNoEntity) {
  return action_on(Verb::place, target, world.entity(actor).capacity > 1 ? item : kNoEntity);
}

class ChoiceLister {
 public:
  explicit ChoiceLister(const Problem& problem);

  // Appends every action that a shortest plan may need in this round, `wait` first.
  void list(const State& state, int agent, std::vector<Action>& out) const;
  // The picks, places, toggles and attacks among them.
  void list_handling(const State& state, EntityId actor, std::vector<Action>& out) const;

  // Each custom action with each tuple of arguments.
  const std::vector<Action>& uses() const { return uses_; }
  // False if only a sample of some action's arguments is tried, so that a search proves no negative.
  bool complete() const { return complete_; }

 private:
  std::vector<Argument> values_for(const Parameter& parameter);
  void offer(const State& state, EntityId actor, const Action& action, std::vector<Action>& out) const;

  const Problem& problem_;
  std::vector<Action> uses_;
  bool complete_ = true;
};

}  // namespace mcpworld
