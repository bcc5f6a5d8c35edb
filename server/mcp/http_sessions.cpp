#include "server/mcp/http_sessions.h"

#include "runtime/base/digest.h"

namespace mcpworld::mcp {

std::string HttpSessions::add(std::shared_ptr<Session> session, const Route& route) {
  std::string id = random_hex(16);
  const std::lock_guard lock(mutex_);
  if (by_use_.size() == kMaxSessions) {
    by_id_.erase(by_use_.back().id);
    by_use_.pop_back();
  }
  by_use_.push_front({id, route, std::move(session)});
  by_id_[by_use_.front().id] = by_use_.begin();
  return id;
}

std::shared_ptr<Session> HttpSessions::find(std::string_view id, const Route& route) {
  const std::lock_guard lock(mutex_);
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) return nullptr;
  const Entry& entry = *found->second;
  if (entry.route.server != route.server || entry.route.identity != route.identity) return nullptr;
  by_use_.splice(by_use_.begin(), by_use_, found->second);
  return entry.session;
}

void HttpSessions::remove(std::string_view id) {
  const std::lock_guard lock(mutex_);
  if (const auto node = by_id_.extract(id)) by_use_.erase(node.mapped());
}

}  // namespace mcpworld::mcp
