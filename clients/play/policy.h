// Who chooses a seat's actions: the solver, a person, a script, a model.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "clients/play/seat.h"

namespace mcpworld::play {

// Keeps nothing about an episode, so one policy can play many at once.
class Policy {
 public:
  virtual ~Policy() = default;

  // Plays until the seat's game is over, and returns ""; or gives up earlier, and returns why.
  // Throws Cancelled when asked to stop, and any other Error for a fault that is not the agent's.
  virtual std::string play(Seat& seat) const = 0;

  // A policy that says yes gets all its seats of an episode in one call, rather than a thread for each.
  virtual bool plays_together() const { return false; }
  virtual std::string play_together(std::span<Seat* const> seats) const { return play(*seats.front()); }
};

using PolicyPointer = std::shared_ptr<const Policy>;

inline constexpr std::string_view kPolicyNames = "solver, human, random, idle or script:FILE";

// One of kPolicyNames; `seed` is for `random`. Throws InputError.
PolicyPointer make_policy(std::string_view name, uint64_t seed = 0);

}  // namespace mcpworld::play
