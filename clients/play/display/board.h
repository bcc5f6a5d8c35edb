// Draws what a player remembers of the world.
#pragma once

#include <string>
#include <vector>

#include "clients/play/memory.h"

namespace mcpworld::play {

std::string plain_board(const Memory& memory, EntityId viewer);

// Lines with colour codes, at most `rows` of them: the part of the map around the viewer that fits, two
// columns to a cell, and beside it what is there. What is out of sight is dimmed.
std::vector<std::string> color_board(const Memory& memory, EntityId viewer, int columns, int rows);

}  // namespace mcpworld::play
