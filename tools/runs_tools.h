// What the two halves of run_tools() share: runs_tools.cpp carries a run out, runs_results.cpp reads it.
#pragma once

#include "tools/toolbox.h"

namespace mcpworld::tools {

mcp::Property run_argument();

// For a search that no later call depends on, so that episodes under way need not queue behind it.
inline mcp::Pace beside_play(const Json& /*arguments*/) { return mcp::Pace::waiting; }

mcp::Tool results_tool(Service& service);  // get_run
mcp::Tool replay_tool(Service& service);   // get_replay

}  // namespace mcpworld::tools
