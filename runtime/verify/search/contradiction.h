// Objectives that are impossible on their face: clauses that exclude each other, or too little time.
#pragma once

#include <optional>
#include <string>

#include "runtime/verify/search/ground.h"

namespace mcpworld {

// The reason, if one of the known kinds of contradiction is there.
std::optional<std::string> find_contradiction(const Problem& problem, const GroundPlan& ground);

}  // namespace mcpworld
