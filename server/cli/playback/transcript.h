// A playthrough as chats for fine-tuning, in the shape of OpenAI's chat completions: the player role's
// instructions and tools, each action as a tool call, and the text that the tool answers with.
#pragma once

#include "server/cli/playback/playthrough.h"

namespace mcpworld::cli {

// A line of JSON for each agent, holding only what that agent is shown.
std::string transcript_lines(const Playthrough& game);

}  // namespace mcpworld::cli
