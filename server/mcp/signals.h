// Ending a server in good order on SIGTERM, SIGINT or SIGHUP.
#pragma once

#include <atomic>

namespace mcpworld::mcp {

// From now on those signals raise the returned flag, and SIGPIPE is ignored. The calling thread's
// reads of `input`, if given, then find its end. A process that is still there two seconds later exits.
const std::atomic<bool>& catch_stop_signals(int input = -1);

// Catches the signals, and returns when one has arrived.
void wait_for_stop_signal();

}  // namespace mcpworld::mcp
