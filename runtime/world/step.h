// The rules of play. Play, proof, replay and generation all go through here.
#pragma once

#include <span>

#include "runtime/world/world.h"

namespace mcpworld {

// One round of a running episode: `choices` has an action for each of World::agents (ignored for
// those whose game is over). They and the scripted characters act in the spec's order; then triggers
// run and endings are judged. Each agent's outcome is left in State::agents.
void play_round(const World& world, State& state, std::span<const Action> choices);

// A round of a one-agent world.
inline Outcome step(const World& world, State& state, const Action& action) {
  play_round(world, state, {&action, 1});
  return state.agents[0].last;
}

// Plays `plan` from the start, up to its end or the episode's.
State replay(const World& world, std::span<const Action> plan);

// The pieces of a round, for searches that take bigger strides. None of them counts a tick.

// Whether the action would work now, and on what.
Outcome judge(const World& world, const State& state, EntityId actor, const Action& action);
// Judges the action and, if it works, carries it out.
Outcome perform(const World& world, State& state, EntityId actor, const Action& action);
// Runs triggers, advances in_order rules, and judges wins, losses and time-outs.
void settle(const World& world, State& state);

}  // namespace mcpworld
