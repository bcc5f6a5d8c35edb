#pragma once

#include <string>

namespace mcpworld {

// The absolute path of the running program, with links resolved.
std::string own_program_path();

}  // namespace mcpworld
