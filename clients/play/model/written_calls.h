// Tool calls as a model writes them out, when it does not make them natively.
#pragma once

#include <span>
#include <vector>

#include "runtime/llm/model.h"

namespace mcpworld::play {

// The calls in the JSON in `text`: {"tool", "arguments"} objects, or lists of those or of commands.
// Failing that, each line that is a command: `move up`, `2. Action: pick("gem")`.
std::vector<llm::ToolCall> read_written_calls(std::string_view text);

// The calls in order, with each `act` replaced by those that it lists.
std::vector<llm::ToolCall> unpack_acts(std::span<const llm::ToolCall> calls);

// `move up`, `act (move up, pick gem)`
std::string describe(const llm::ToolCall& call);

}  // namespace mcpworld::play
