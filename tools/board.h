// The board as an MCP Apps view: the page that a host shows beside a call of `show_board`.
#pragma once

#include "server/mcp/server.h"

namespace mcpworld::tools {

inline constexpr std::string_view kAppsExtension = "io.modelcontextprotocol/ui";

// The `_meta` that ties a tool to the page.
std::string board_tool_meta();
mcp::Resource board_resource();

}  // namespace mcpworld::tools
