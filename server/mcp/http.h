// The Streamable HTTP transport, as a handler for a Listener:
//
//   Listener listener({.port = 8000, .local_origins = true}, streamable_http(router));
//   wait_for_stop_signal();
#pragma once

#include <functional>
#include <string>

#include "server/mcp/listener.h"
#include "server/mcp/server.h"

namespace mcpworld::mcp {

inline constexpr size_t kMaxSessions = 65536;  // past this, the one idle longest is forgotten
inline constexpr int kMaxSlowCalls = 8;        // running at once; more wait their turn

struct Route {
  const Server* server = nullptr;  // outlives the listener; null refuses the request
  std::string identity;            // reaches handlers as Caller::identity
  bool needs_token = false;        // a refusal is 401 rather than 404
};

// Called for every request, on many threads. The token is empty when none was sent.
using Router = std::function<Route(std::string_view path, std::string_view bearer_token)>;

Listener::Handler streamable_http(Router router);

}  // namespace mcpworld::mcp
