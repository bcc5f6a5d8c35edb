// Shows each of a model's replies, and has the server keep it with the episode.
#pragma once

#include <span>

#include "clients/play/seat.h"
#include "runtime/llm/model.h"

namespace mcpworld::play {

// `calls` are those that were read from the reply, native or written.
void record_turn(Seat& seat, std::string_view model, const llm::Reply& reply,
                 std::span<const llm::ToolCall> calls);
void record_failure(Seat& seat, std::string_view model, const llm::ProviderError& error);

}  // namespace mcpworld::play
