// What a playing model is told: the server's rules and play tools, less everything about handles.
#pragma once

#include "clients/play/model/model_policy.h"

namespace mcpworld::play {

// A conversation with its system prompt and tools, and no turns yet.
llm::Conversation briefing(const Seat& seat, const AgentOptions& options);

// For a reply that did nothing, and why.
std::string nudge(std::string_view fault, const AgentOptions& options);

// Arguments, or their schemas, as JSON text without those that a model is not offered.
std::string offered_members(const Json& object);

}  // namespace mcpworld::play
