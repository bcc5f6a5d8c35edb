// The protocol's methods other than `tools/call`. Each writes the members of its result.
#pragma once

#include "server/mcp/jsonrpc.h"
#include "server/mcp/server.h"

namespace mcpworld::mcp {

struct MethodCall {
  const Server& server;
  const Revision& revision;
  const Json& params;
  const Caller& caller;
};

// Throws RpcError.
using Method = void (*)(const MethodCall& call, JsonWriter& result);

// Null for a method that is unknown, or absent from this revision.
Method find_method(std::string_view name, const Revision& revision);

// "unknown tool "mvoe"; the nearest known one is "move"", for any list of things that have a name.
[[noreturn]] void throw_unknown(std::string_view what, const Json& name,
                                const std::vector<std::string_view>& known);

template <typename Named>
std::vector<std::string_view> names_of(const std::vector<Named>& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

void write_server_info(const Server& server, JsonWriter& out);

}  // namespace mcpworld::mcp
