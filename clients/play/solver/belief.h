// A memory made into a world that the real rules and the solver can work on.
#pragma once

#include <span>

#include "clients/play/solver/goals.h"

namespace mcpworld::play {

// What is taken on trust.
struct Guess {
  // From 1: each lock with no known key is opened by that one of its candidates, likeliest first.
  int key = 0;
  // Agents of other players do their part; otherwise they stand still.
  bool helpers = false;
  // Unseen cells near a pushable are floor. They come into view before anyone steps on them.
  bool room_to_push = false;
};

struct Belief {
  World world;
  State state;
};

// `ours` are the agents that we move.
Belief believe(const Memory& memory, std::span<const EntityId> ours, const Goals& goals, Guess guess = {});

// The things that may yet turn out to open this lock.
std::vector<EntityId> candidate_keys(const Memory& memory, EntityId lock);

}  // namespace mcpworld::play
