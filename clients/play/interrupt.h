#pragma once

#include <atomic>

namespace mcpworld::play {

// From now on Ctrl-C and SIGTERM raise the returned flag. A second one ends the process at once.
const std::atomic<bool>& catch_interrupts();

}  // namespace mcpworld::play
