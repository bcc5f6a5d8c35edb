// Accepts connections on a bound socket, and serves each on a thread of its own.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace mcpworld::mcp {

class Acceptor {
 public:
  // Owns `socket`, and closes each connection when `serve` returns.
  Acceptor(int socket, std::function<void(int connection)> serve);
  // Ends the input of every connection, and waits for their threads.
  ~Acceptor();

 private:
  struct Served {
    int socket;  // -1 once it is closed
    std::thread thread;
  };

  void accept_until_stopped();
  bool start_serving(int connection);

  int socket_;
  std::function<void(int)> serve_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::list<Served> served_;
  std::thread thread_;
};

}  // namespace mcpworld::mcp
