#pragma once

#include "runtime/base/options.h"

namespace mcpworld::play {

// `mcp-play [PROMPT]`: plays one episode. Exits with 0 on a win, 1 on any other ending, 2 on a fault.
void declare_play(Command& command);

}  // namespace mcpworld::play
