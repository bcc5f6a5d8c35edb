#include "tools/roles.h"

#include "runtime/base/embedded.h"
#include "tools/board.h"
#include "tools/teaching.h"
#include "tools/toolbox.h"

namespace mcpworld::tools {

mcp::ServerDefinition define_server(Service& service, Role role) {
  const bool hosts = role != Role::player;
  mcp::ServerDefinition server{.name = "mcp-world",
                               .version = std::string(version()),
                               .instructions = instructions(hosts, service.has_fixed_game()),
                               .prompts = {play_prompt(hosts, service.has_fixed_game())},
                               .extensions = {std::string(kAppsExtension)}};
  const auto add = [&](Tools group) {
    for (mcp::Tool& tool : group) server.tools.push_back(std::move(tool));
  };
  add(sense_tools(service, role));
  add(action_tools(service, role));
  add(board_tools(service, role));
  if (hosts) {
    add(host_tools(service, role));
    server.resources = reference_resources();
  }
  if (role == Role::operator_role) {
    add(operator_tools(service));
    add(run_tools(service));
  }
  server.resources.push_back(board_resource());
  return server;
}

}  // namespace mcpworld::tools
