// The policies that need no planning.
#pragma once

#include "clients/play/policy.h"

namespace mcpworld::play {

// Waits until the time is up.
PolicyPointer idle_policy();
// Moves, picks, places and toggles with no regard for what will work.
PolicyPointer random_policy(uint64_t seed);
// Sends the calls in a file: a plan as JSON, or one call to a line. Throws InputError.
PolicyPointer script_policy(const std::string& path);
// Reads keys from standard input.
PolicyPointer human_policy();

}  // namespace mcpworld::play
