// Objectives whose clauses cannot hold at once, whatever the map.
#pragma once

#include <optional>
#include <string>

#include "runtime/verify/search/problem.h"

namespace mcpworld {

// The reason, if one of the known kinds of contradiction is there.
std::optional<std::string> find_contradiction(const Problem& problem);

}  // namespace mcpworld
