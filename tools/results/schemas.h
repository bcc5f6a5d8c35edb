// The output schemas of the results in this folder, as lists of properties that a tool can add to.
#pragma once

#include <vector>

#include "server/mcp/schema.h"

namespace mcpworld::tools {

using Properties = std::vector<mcp::Property>;

Properties operator+(Properties first, const Properties& second);

Properties score_properties();
Properties goal_properties();
Properties action_properties();
Properties act_properties();
Properties observation_properties();

}  // namespace mcpworld::tools
