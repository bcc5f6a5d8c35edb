// Calls that were sent again, as when the first answer was lost on the way.
#pragma once

#include "runtime/store/store.h"

namespace mcpworld {

// Whether a list of actions ends at one that left the agent so.
inline bool stops_a_turn(const AgentState& agent) {
  return !agent.last.ok() || agent.status != Status::running;
}

// For a turn that cannot be played at `now`: the result that it had, if it is one that was played.
// Throws InputError otherwise.
Played answer_again(Store& store, const Seat& seat, const Turn& turn, const SnapshotPtr& now);

}  // namespace mcpworld
