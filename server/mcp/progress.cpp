#include "server/mcp/progress.h"

#include <cmath>

#include "server/mcp/jsonrpc.h"

namespace mcpworld::mcp {

void ProgressReporter::report(double done, double total, std::string_view message) {
  constexpr int kUnthrottled = 8;  // so that the stages of a short job all show
  constexpr std::chrono::milliseconds kInterval(50);
  if (!is_token(token_) || cancel_.requested() || !std::isfinite(done)) return;
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (done <= last_done_ || (sent_ >= kUnthrottled && done != total && now - last_time_ < kInterval)) return;
  last_done_ = done;
  last_time_ = now;
  ++sent_;
  JsonWriter out = begin_message();
  out.field("method", "notifications/progress").begin_object("params");
  out.field("progressToken", token_).field("progress", done);
  if (total > 0) out.field("total", total);
  if (revision_.annotations && !message.empty()) out.field("message", message);
  notify_(out.end_object().end_object().take());
}

}  // namespace mcpworld::mcp
