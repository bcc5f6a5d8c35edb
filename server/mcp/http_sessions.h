// The sessions of HTTP clients that shook hands. One holds no game state: it only remembers the
// revision, and tells whose request a cancellation means, since clients all count ids from 0.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "server/mcp/exchange.h"
#include "server/mcp/http.h"

namespace mcpworld::mcp {

class HttpSessions {
 public:
  // Returns the new session's id.
  std::string add(std::shared_ptr<Session> session, const Route& route);
  // Null unless it is known and was opened through the same route.
  std::shared_ptr<Session> find(std::string_view id, const Route& route);
  void remove(std::string_view id);

 private:
  struct Entry {
    std::string id;
    Route route;
    std::shared_ptr<Session> session;
  };

  std::mutex mutex_;
  std::list<Entry> by_use_;  // the most recent first
  std::unordered_map<std::string_view, std::list<Entry>::iterator> by_id_;
};

}  // namespace mcpworld::mcp
