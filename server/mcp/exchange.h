// One line or HTTP body, from its arrival to its reply. It is read and checked at once, so that a
// transport can see how to schedule it, and is then run on any thread.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "server/mcp/methods.h"
#include "server/mcp/negotiation.h"
#include "server/mcp/progress.h"

namespace mcpworld::mcp {

inline constexpr size_t kMaxBatch = 256;

class Exchange;

// What the messages of one stdio process, or one HTTP session, share.
class Session {
 public:
  const Revision* agreed() const { return agreed_; }

 private:
  friend class Exchange;

  std::atomic<const Revision*> agreed_ = nullptr;
  std::mutex mutex_;
  std::vector<Exchange*> cancellable_;
};

class Exchange {
 public:
  // A handshake or a cancellation takes effect here. `headers` is null on stdio.
  Exchange(const Server& server, Session& session, std::string_view text,
           const MirrorHeaders* headers = nullptr);
  ~Exchange();

  bool needs_reply() const;
  bool calls_tool() const;
  bool wants_progress() const;
  bool is_stateless() const;
  bool is_handshake() const;
  Pace pace() const;
  // The code of a fault that no method got to see, or 0.
  int refusal() const { return batch_ ? 0 : items_.front().refusal; }

  // Lets `notifications/cancelled` find it: for an exchange that is not run at once.
  void make_cancellable();
  // Asks its handlers to stop, and skips those not yet started. They are still answered.
  void interrupt();

  // The reply, or nothing if the client has cancelled.
  std::string run(const Caller& caller, const Notify& notify);

 private:
  struct Item {
    Request request;
    const Revision* revision = nullptr;
    Method method = nullptr;
    const Tool* tool = nullptr;
    Json arguments;
    std::string complaint;  // about the arguments
    Pace pace = Pace::independent;
    std::string reply;  // known without running anything
    int refusal = 0;
    std::atomic<bool> stop = false;
    std::atomic<bool> cancelled = false;
  };

  void admit(Item& item, const Json& message, const MirrorHeaders* headers);
  void admit_call(Item& item);
  void cancel_in_session(const Json& id);
  std::string answer(Item& item, const Caller& caller, const Notify& notify) const;
  std::string call_tool(Item& item, const Caller& caller, const Notify& notify) const;
  std::string tool_reply(const Item& item, const ToolResult& result, bool is_error) const;
  std::string finish_result(const Item& item, JsonWriter& out) const;

  const Server& server_;
  Session& session_;
  std::vector<Item> items_;
  bool batch_ = false;
  bool cancellable_ = false;
};

}  // namespace mcpworld::mcp
