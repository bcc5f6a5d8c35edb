// A server in this process, on a database in memory, and the worlds that the tests of tools share.
#pragma once

#include <string>

#include "server/mcp/client.h"
#include "server/mcp/exchange.h"
#include "tests/support/sketch.h"
#include "tools/roles.h"

namespace mcpworld::test {

struct Answer : mcp::CallResult {
  std::string wire;  // the whole reply, as sent

  Json operator[](std::string_view key) const { return structured[key]; }
};

class Table {
 public:
  explicit Table(tools::Role role = tools::Role::host, tools::Settings settings = {});

  // JSON here may use ' for ".
  Answer call(std::string_view tool, std::string_view arguments = "{}", std::string_view meta = "{}");
  // The same with `episode` added.
  Answer call_as(const Json& episode, std::string_view tool, std::string_view arguments = "{}",
                 std::string_view meta = "{}");
  Json request(std::string_view method, std::string_view params = "{}");

  // Through load_world; throws if the world is rejected.
  Answer load(std::string_view spec);
  // Stores a world with no proof, and gives its id.
  std::string store_unproved(const Spec& spec);

  Store store;
  tools::Service service;
  mcp::Caller caller;

 private:
  std::string send(std::string_view method, std::string_view params);

  mcp::Server server_;
  mcp::Session session_;
};

std::string with_double_quotes(std::string_view text);
Json json(std::string_view text);
Spec spec_of(std::string_view text);

// `extra` is more members of the spec.
// The agent at (1,1), a gem at (3,1) and a closed crate at (1,2) that it belongs in.
std::string gem_world(const std::string& extra = "");
// Ann and Bob on either side of a gem, each with a secret; Cy is far away. Whoever takes the gem to (1,2)
// wins it for all.
std::string party_world(const std::string& extra = "");

// The search can neither win it nor run out of states: a counter grows by two and has to be odd.
std::string endless_world();

}  // namespace mcpworld::test
