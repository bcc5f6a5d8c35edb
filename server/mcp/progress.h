#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <mutex>
#include <string>

#include "runtime/base/cancel.h"
#include "runtime/base/json.h"
#include "server/mcp/revision.h"

namespace mcpworld::mcp {

// Sends one message to the client ahead of the reply.
using Notify = std::function<void(std::string message)>;

// Turns a handler's reports into `notifications/progress`: rising, few, and none after a cancellation.
class ProgressReporter {
 public:
  ProgressReporter(Json token, const Revision& revision, CancelToken cancel, const Notify& notify)
      : token_(std::move(token)), revision_(revision), cancel_(cancel), notify_(notify) {}

  static bool is_token(const Json& token) { return token.is_string() || token.integer(); }

  void report(double done, double total, std::string_view message);

 private:
  Json token_;
  const Revision& revision_;
  CancelToken cancel_;
  const Notify& notify_;
  std::mutex mutex_;
  double last_done_ = std::numeric_limits<double>::lowest();
  std::chrono::steady_clock::time_point last_time_;
  int sent_ = 0;
};

}  // namespace mcpworld::mcp
