// Works out a story's gates: what stands in the way, what opens it and what lies behind it.
#pragma once

#include <vector>

#include "runtime/generate/prompt/story.h"

namespace mcpworld::prompt {

// Gives each lock and bridge the key or switch that the prompt most likely meant for it.
void match_openers(Story& story);

// The props that are gates, in the order in which the hero meets them.
std::vector<PropId> find_gates(const Story& story);

BriefGate describe_gate(PropId id, Story& story);

}  // namespace mcpworld::prompt
