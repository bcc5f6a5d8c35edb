// The three roles as MCP servers. Each has all that the one before it has:
//
//   player    plays the episodes whose handles it holds
//   host      also makes worlds and starts episodes, and still sees only what a player does
//   operator  also sees plans, specs and seeds, and forks episodes
#pragma once

#include "server/mcp/server.h"
#include "tools/service.h"

namespace mcpworld::tools {

// `service` must outlive the definition.
mcp::ServerDefinition define_server(Service& service, Role role);

}  // namespace mcpworld::tools
