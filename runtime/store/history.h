// An episode's past. Only actions are kept for it: earlier states come from playing them again.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/store/episode.h"

namespace mcpworld {

class Store;

struct Round {
  int tick = 0;                 // that it led to, from 1
  std::vector<Action> actions;  // as World::agents
  uint64_t acted = 0;           // a bit for each agent whose game was not over
  uint64_t absent = 0;          // those of them that the round's time-out made wait

  bool has(int agent) const { return ((acted >> agent) & 1) != 0; }
  bool was_absent(int agent) const { return ((absent >> agent) & 1) != 0; }
};

using RoundVisitor = std::function<void(const State& before, const Round& round, const State& after)>;

// The state at `tick`, or at the latest one; `visit` is shown each round on the way. Throws
// InputError for a tick that the episode has not reached.
State replay_episode(Store& store, const Seat& seat, std::optional<int> tick = std::nullopt,
                     const RoundVisitor& visit = {});

// The rounds that led to the ticks after `after_tick`, up to `last_tick` or the latest.
std::vector<Round> read_rounds(Store& store, const Seat& seat, int after_tick, int last_tick = kMaxSteps);

// A new episode with the same world and seed, and this one's trajectory up to `tick`.
Handles fork_episode(Store& store, const Seat& seat, std::optional<int> tick = std::nullopt);

// Plays the trajectory again. Says where a stored result or the stored state differs; empty if none does.
std::vector<std::string> confirm_episode(Store& store, const Seat& seat);

}  // namespace mcpworld
