// A connected server, with what it offers a player.
#pragma once

#include <string>
#include <vector>

#include "server/mcp/client.h"

namespace mcpworld::play {

class Host {
 public:
  explicit Host(mcp::Client client);

  // Any number of threads may use it at once.
  mcp::Client& client() { return client_; }
  bool has_tool(std::string_view name) const;
  // The entries of `tools/list` that a player may use, whatever the server's role.
  const std::vector<Json>& play_tools() const { return play_tools_; }

  // Calls a tool that must succeed, and returns its structured result. Throws Error with the server's words.
  Json expect(std::string_view tool, std::string_view arguments = "{}", const mcp::CallOptions& options = {});

 private:
  mcp::Client client_;
  std::vector<Json> tools_;
  std::vector<Json> play_tools_;
};

bool is_play_tool(std::string_view name);
// Whether the tool spends a tick: `move`, `act`, but not `observe`.
bool is_action_tool(std::string_view name);

// The mcp-world that is installed beside this program.
std::string server_program();

// `{"name": "value"}`, or `{}` for an empty value.
std::string one_argument(std::string_view name, std::string_view value);

}  // namespace mcpworld::play
