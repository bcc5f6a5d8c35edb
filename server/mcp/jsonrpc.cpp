#include "server/mcp/jsonrpc.h"

namespace mcpworld::mcp {

Json usable_id(const Json& message) {
  Json id = message["id"];
  return id.is_string() || id.integer() ? id : Json();
}

Request read_request(const Json& message) {
  if (!message.is_object()) {
    throw RpcError(kInvalidRequest, "a message must be an object, not " + std::string(message.kind_name()));
  }
  if (message["jsonrpc"].string() != "2.0")
    throw RpcError(kInvalidRequest, R"(a message needs "jsonrpc":"2.0")");
  const Json method = message["method"];
  if (!method.present() && (message["result"].present() || message["error"].present())) return {};
  Request request{
      .id = usable_id(message), .method = method.string().value_or(""), .params = message["params"]};
  if (request.method.empty()) throw RpcError(kInvalidRequest, R"(a request needs a "method", as a string)");
  if (!request.id.present() && message["id"].present()) {
    throw RpcError(kInvalidRequest, R"("id" must be a string or an integer)");
  }
  request.meta = request.params["_meta"];
  request.message = message;
  return request;
}

JsonWriter begin_message(const Json& id) {
  JsonWriter out;
  out.reserve(1000);
  out.raw(R"({"jsonrpc":"2.0")");
  if (id.present()) out.field("id", id);
  return out;
}

std::string error_message(const Json& id, const RpcError& error) {
  JsonWriter out = begin_message(id);
  out.begin_object("error").field("code", error.code).field("message", error.message);
  if (!error.data.empty()) out.key("data").raw(error.data);
  return out.end_object().end_object().take();
}

}  // namespace mcpworld::mcp
