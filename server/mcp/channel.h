// How a Client's messages reach its server.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "server/mcp/client.h"

namespace mcpworld::mcp {

struct Outgoing {
  int64_t id = 0;  // 0 for a notification; also the progress token
  std::string_view method;
  std::string name;  // of the tool, prompt or resource; only for a stateless revision
  std::string text;
  const Revision& revision;
  const CallOptions& options;
};

class Channel {
 public:
  virtual ~Channel() = default;

  // Returns the response, or nothing for a notification. Throws Cancelled, or Error if the server is gone.
  virtual Json send(const Outgoing& message) = 0;
  virtual int process_id() const { return 0; }

  int64_t next_id() { return ++last_id_; }

 protected:
  static std::string cancellation(int64_t id);
  static void report_progress(const Json& notification, const CallOptions& options);

 private:
  std::atomic<int64_t> last_id_ = 0;
};

std::unique_ptr<Channel> child_channel(const std::vector<std::string>& argv);
std::unique_ptr<Channel> http_channel(const std::string& url, const std::string& token);

// The most that one message from a server may hold.
inline constexpr size_t kMaxReplyBytes = size_t{256} << 20;

}  // namespace mcpworld::mcp
