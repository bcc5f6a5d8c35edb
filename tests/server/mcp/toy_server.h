// A server with one tool of each kind, and helpers that write requests for it.
#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "server/mcp/server.h"

namespace mcpworld::test {

// echo: returns its arguments.  count: adds one and returns the sum.  peek: the sum, independently.
// hold (slow) and await (waiting): report progress, block until `release`, then count.
// draw: an image.  refuse: throws Error.  crash: throws something else.
struct ToyServer {
  ToyServer();

  std::atomic<int> count = 0;
  std::atomic<int> holding = 0;
  std::atomic<int> cancelled = 0;
  std::atomic<bool> release = false;
  mcp::Server server;
};

inline constexpr char kStatelessMeta[] =
    R"("_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}})";

// `params` is the members of the object, without braces.
std::string request(int id, const std::string& method, const std::string& params = "");
std::string initialize(const std::string& revision);
std::string call(int id, const std::string& tool, const std::string& more_params = "");
std::string cancel(int id);
std::string text_of(const Json& response);

// Whether it came true within ten seconds.
bool eventually(const std::function<bool()>& condition);

}  // namespace mcpworld::test
