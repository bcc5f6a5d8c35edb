// An MCP client, for a server that it starts as a child process or one at an HTTP address.
// Any number of threads may call at once.
//
//   Client client = Client::spawn({"mcp-world", "serve"});
//   const CallResult result = client.call("move", R"({"direction":"up"})");
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/base/cancel.h"
#include "runtime/base/json.h"
#include "server/mcp/revision.h"
#include "server/mcp/tool.h"

namespace mcpworld::mcp {

class Channel;

// The server answered with a JSON-RPC error. A lost connection is a plain Error.
class RemoteError : public Error {
 public:
  RemoteError(int code, const std::string& message) : Error(message), code_(code) {}
  int code() const { return code_; }

 private:
  int code_;
};

struct CallOptions {
  std::string meta;  // `_meta`: a JSON object as text, or empty
  Progress progress;
  const std::atomic<bool>* cancel = nullptr;  // once it is set, the server is told and Cancelled is thrown
};

struct CallResult {
  bool is_error = false;
  std::string text;  // the text blocks, joined
  Json structured;   // absent when there is none
  std::vector<Image> images;
};

class Client {
 public:
  // Each connects and shakes hands, or throws Error. A child shares this process's standard error
  // but not its process group, so Ctrl-C reaches only the parent; it is ended with the Client.
  // A slow handshake is logged, and given up after `patience`.
  static Client spawn(const std::vector<std::string>& argv, const Revision& revision = kNewestWithHandshake,
                      std::optional<std::chrono::seconds> patience = std::nullopt);
  static Client spawn_shell(const std::string& command_line, const Revision& revision = kNewestWithHandshake);
  static Client connect(const std::string& url, const std::string& token = "",
                        const Revision& revision = kNewestWithHandshake);

  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;
  ~Client();

  // `arguments` and `params` are JSON objects as text.
  CallResult call(std::string_view tool, std::string_view arguments = "{}", const CallOptions& options = {});
  // Any other method; returns its `result`.
  Json request(std::string_view method, std::string_view params = "{}", const CallOptions& options = {});
  // The entries of `tools/list`, from all its pages.
  std::vector<Json> list_tools();

  const std::string& instructions() const { return instructions_; }
  // A child's process id, or 0.
  int process_id() const;

 private:
  Client(std::unique_ptr<Channel> channel, const Revision& revision);

  std::unique_ptr<Channel> channel_;
  const Revision* revision_;
  std::string instructions_;
};

}  // namespace mcpworld::mcp
