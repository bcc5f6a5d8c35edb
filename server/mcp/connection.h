// One accepted socket, buffered both ways, with bounds on the size and duration of a request.
// A whole exchange costs one system call to read and one to write.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <string>
#include <string_view>

namespace mcpworld::mcp {

inline constexpr std::chrono::seconds kMaxRequestTime{
    30};  // to arrive, or for a client to take more of a response
inline constexpr std::chrono::hours kMaxIdleTime{1};

class Connection {
 public:
  // The caller closes the socket.
  explicit Connection(int socket);

  // Sleeps until the next request starts; false if none will.
  bool await_request();
  // Reading fails once this many more bytes have been taken.
  void allow(size_t bytes) { allowance_ = bytes; }
  bool exhausted() const { return allowance_ == 0; }
  ssize_t read(char* into, size_t size) {
    if (size != 1 || unread_.empty() || exhausted()) return read_more(into, size);
    *into = unread_.front();  // headers are asked for a byte at a time
    unread_.remove_prefix(1);
    --allowance_;
    return 1;
  }

  void write(std::string_view bytes) { output_ += bytes; }
  bool flush();

  int socket() const { return socket_; }
  bool hung_up() const;
  // Closing with input unread would reset the connection and destroy the refusal on its way.
  void linger();

 private:
  using Clock = std::chrono::steady_clock;

  bool fill();
  ssize_t read_more(char* into, size_t size);

  int socket_;
  std::array<char, 8192> input_;
  std::string_view unread_;
  size_t allowance_ = 0;
  Clock::time_point deadline_;
  std::string output_;
  bool broken_ = false;
};

}  // namespace mcpworld::mcp
