// The rules in words for one agent. Nothing here names, or depends on, what that agent cannot see.
// `agent` is an index of World::agents; `view` is that agent's, and must take in the cells around it.
#pragma once

#include <string>
#include <vector>

#include "runtime/world/view.h"

namespace mcpworld {

// The moves, picks, places, toggles and attacks that work from here as far as the agent can tell,
// less the moves that it can see to be deadly.
std::vector<Action> available_actions(const World& world, const State& state, int agent, const View& view);

// Whether the custom action is for this agent at all. One that is not must look like an unknown one.
bool may_use(const World& world, EntityId actor, const CustomAction& action);
// Indexes of Spec::actions: the agent's own, whose conditions hold so far as they need no argument.
std::vector<int> available_custom_actions(const World& world, const State& state, int agent);

// Why the agent's last action was refused, and what would work.
std::string explain_refusal(const World& world, const State& state, int agent, const Outcome& outcome);

}  // namespace mcpworld
