// Looking around on foot. Walking and opening doors can always be undone, so this needs no search of game
// states.
#pragma once

#include <functional>
#include <optional>

#include "clients/play/solver/belief.h"

namespace mcpworld::play {

struct Curiosity {
  std::function<bool(Pos)> wants_to_see;  // asked only of cells on the map
  std::vector<EntityId> wants_to_toggle;
};

// The first action on the safe way to the nearest of those, if there is one.
std::optional<Action> first_step(const World& world, const State& state, EntityId actor,
                                 const Curiosity& curiosity);

// A rule for the solver that holds once any of them is reached, by any means; empty if there are none.
std::optional<Rule> as_rule(const Belief& belief, std::span<const EntityId> ours, const Curiosity& curiosity);

}  // namespace mcpworld::play
