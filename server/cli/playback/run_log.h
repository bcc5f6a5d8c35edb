// A playthrough for people: a line for each action with the state after it, among the talk and the
// words of the models.
#pragma once

#include "server/cli/playback/playthrough.h"

namespace mcpworld::cli {

// With `maps`, the whole map follows each round.
void print_run_log(const Playthrough& game, bool maps);

}  // namespace mcpworld::cli
