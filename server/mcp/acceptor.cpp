#include "server/mcp/acceptor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "server/mcp/lines.h"
#include "server/mcp/listener.h"

namespace mcpworld::mcp {
namespace {

constexpr int kStopCheckMs = 50;

// Shells often allow only 256 or 1,024 open files.
void raise_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 4 * kMaxConnections));
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Acceptor::Acceptor(int socket, std::function<void(int)> serve) : socket_(socket), serve_(std::move(serve)) {
  raise_file_limit();
  listen(socket_, kMaxConnections);  // cpp-httplib's backlog of 5 drops a burst of clients
  thread_ = std::thread([this] { accept_until_stopped(); });
}

Acceptor::~Acceptor() {
  stopping_ = true;
  thread_.join();
  close(socket_);
  {
    const std::lock_guard lock(mutex_);
    for (const Served& served : served_) {
      if (served.socket >= 0) shutdown(served.socket, SHUT_RD);
    }
  }
  for (Served& served : served_) served.thread.join();
}

void Acceptor::accept_until_stopped() {
  while (!stopping_) {
    if (!wait_for_events(socket_, POLLIN, kStopCheckMs)) continue;
    const int connection = accept(socket_, nullptr, nullptr);
    if (connection < 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));  // out of descriptors, until one is closed
    } else if (!start_serving(connection)) {
      constexpr std::string_view kBusy =
          "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 1\r\nConnection: close\r\n\r\ntoo many "
          "connections\n";
      send(connection, kBusy.data(), kBusy.size(), MSG_NOSIGNAL);
      close(connection);
    }
  }
}

bool Acceptor::start_serving(int connection) {
  fcntl(connection, F_SETFD, FD_CLOEXEC);
  const std::lock_guard lock(mutex_);
  std::erase_if(served_, [](Served& served) {
    if (served.socket < 0) served.thread.join();
    return served.socket < 0;
  });
  if (served_.size() >= kMaxConnections) return false;
  Served& served = served_.emplace_back(Served{connection});
  try {
    served.thread = std::thread([this, &served, connection] {
      serve_(connection);
      const std::lock_guard closing(mutex_);
      close(std::exchange(served.socket, -1));
    });
    return true;
  } catch (const std::system_error&) {
    served_.pop_back();
    return false;
  }
}

}  // namespace mcpworld::mcp
