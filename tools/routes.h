// Which role an HTTP request reaches:
//
//   /mcp           the server's own role; with a token, only for those who send it
//   /seat/HANDLE   the player role, held to that one seat; only on a server with a token, since the
//                  holder of a seat URL also knows where /mcp is
#pragma once

#include <string>

#include "server/mcp/http.h"
#include "tools/service.h"

namespace mcpworld::tools {

inline constexpr std::string_view kMcpPath = "/mcp";

// `token` may be empty. `service` must outlive the router.
mcp::Router make_router(Service& service, Role role, std::string token);

}  // namespace mcpworld::tools
