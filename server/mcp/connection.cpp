#include "server/mcp/connection.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/time.h>

#include <algorithm>
#include <cerrno>

#include "server/mcp/lines.h"

namespace mcpworld::mcp {

Connection::Connection(int socket) : socket_(socket) {
  const int on = 1;
  const timeval timeout{.tv_sec = kMaxRequestTime.count()};
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
}

bool Connection::fill() {
  while (Clock::now() < deadline_) {
    const ssize_t count = recv(socket_, input_.data(), input_.size(), 0);
    if (count > 0) unread_ = {input_.data(), static_cast<size_t>(count)};
    if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count > 0;
  }
  return false;
}

bool Connection::await_request() {
  deadline_ = Clock::now() + kMaxIdleTime;
  if (unread_.empty() && !fill()) return false;
  deadline_ = Clock::now() + kMaxRequestTime;
  return true;
}

ssize_t Connection::read_more(char* into, size_t size) {
  // The flush sends "100 Continue", for which the client may be waiting.
  if (exhausted() || (unread_.empty() && !(flush() && fill()))) return -1;
  const size_t count = unread_.copy(into, std::min(size, allowance_));
  unread_.remove_prefix(count);
  allowance_ -= count;
  return static_cast<ssize_t>(count);
}

bool Connection::flush() {
  for (std::string_view rest = output_; !rest.empty() && !broken_;) {
    const ssize_t count = send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count > 0) rest.remove_prefix(count);
    broken_ = count < 0 && errno != EINTR;
  }
  output_.clear();
  if (output_.capacity() > 8 * input_.size()) output_.shrink_to_fit();
  return !broken_;
}

bool Connection::hung_up() const {
  char byte = 0;
  const ssize_t count = recv(socket_, &byte, 1, MSG_PEEK | MSG_DONTWAIT);
  return count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
}

void Connection::linger() {
  shutdown(socket_, SHUT_WR);
  deadline_ = Clock::now() + std::chrono::seconds(3);
  while (wait_for_events(socket_, POLLIN, 1000) && fill()) continue;
}

}  // namespace mcpworld::mcp
