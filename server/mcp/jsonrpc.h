// JSON-RPC 2.0 as MCP uses it: the envelope of a message, and errors.
#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/base/json.h"
#include "runtime/base/json_writer.h"

namespace mcpworld::mcp {

inline constexpr int kParseError = -32700;
inline constexpr int kInvalidRequest = -32600;
inline constexpr int kMethodNotFound = -32601;
inline constexpr int kInvalidParams = -32602;
inline constexpr int kInternalError = -32603;
inline constexpr int kHeaderMismatch = -32020;
inline constexpr int kUnsupportedVersion = -32022;

struct RpcError : std::exception {
  RpcError(int code, std::string message, std::string data = "")
      : code(code), message(std::move(message)), data(std::move(data)) {}
  const char* what() const noexcept override { return message.c_str(); }

  int code;
  std::string message;
  std::string data;  // JSON text, or empty
};

struct Request {
  Json id;                  // absent in a notification
  std::string_view method;  // empty if the message is a response
  Json params;
  Json meta;
  Json message;  // keeps `method` alive
};

// Throws RpcError for anything but a request, a notification or a response.
Request read_request(const Json& message);

// The message's id if it is of a kind that may be sent back, else absent.
Json usable_id(const Json& message);

// Opens a message: `{"jsonrpc":"2.0"`, and the id if there is one. An unreadable id is left out
// rather than null, which the official TypeScript client rejects.
JsonWriter begin_message(const Json& id = {});
std::string error_message(const Json& id, const RpcError& error);

}  // namespace mcpworld::mcp
