#pragma once

#include "runtime/base/options.h"

namespace mcpworld::play {

// `mcp-play eval`: plays a suite, or reports a stored run. Exits with 0 whatever the score, and with 2
// on a fault or an interruption. `leads` says that "eval" is the first argument.
void declare_eval(Command& program, bool leads);

}  // namespace mcpworld::play
