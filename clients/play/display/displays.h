// The two ways to show a game on standard output. `people` are the agents that a person plays.
#pragma once

#include <memory>

#include "clients/play/display/narrator.h"

namespace mcpworld::play {

// The first view, then a line for each thing that happens.
std::unique_ptr<Watcher> plain_display(std::set<std::string, std::less<>> people);

// The board in colour, redrawn at each tick with a pause. Its last picture stays on the screen.
std::unique_ptr<Watcher> terminal_display(std::set<std::string, std::less<>> people, int pause_milliseconds);

// Standard output is a terminal, and neither TERM nor NO_COLOR speaks against colour.
bool can_draw();

}  // namespace mcpworld::play
