#include "tools/routes.h"

#include "runtime/base/digest.h"
#include "tools/roles.h"

namespace mcpworld::tools {

mcp::Router make_router(Service& service, Role role, std::string token) {
  const auto main = std::make_shared<const mcp::Server>(define_server(service, role));
  const auto seated = std::make_shared<const mcp::Server>(define_server(service, Role::player));
  return [&service, main, seated, token = std::move(token)](std::string_view path,
                                                            std::string_view bearer) -> mcp::Route {
    if (path == kMcpPath) {
      const bool admitted = token.empty() || secrets_equal(bearer, token);
      return {.server = admitted ? main.get() : nullptr, .needs_token = !admitted};
    }
    if (token.empty() || !path.starts_with(kSeatPath)) return {};
    const std::optional<Seat> seat = service.store().find(path.substr(kSeatPath.size()));
    if (!seat || seat->agent == kWholeEpisode) return {};
    return {.server = seated.get(), .identity = seat->handle};
  };
}

}  // namespace mcpworld::tools
