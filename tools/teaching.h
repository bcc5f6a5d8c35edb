// What teaches a model the game: the server's instructions, the `play` prompt, and reference pages.
#pragma once

#include "server/mcp/server.h"

namespace mcpworld::tools {

// `hosts`: the role can start episodes. `fixed`: the command line has chosen the game.
std::string instructions(bool hosts, bool fixed);
mcp::Prompt play_prompt(bool hosts, bool fixed);

// The spec and brief references, and the example worlds.
std::vector<mcp::Resource> reference_resources();

}  // namespace mcpworld::tools
