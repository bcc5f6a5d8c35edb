// Decides when and where each exchange of one stdio client runs.
//
// A script may send `load_world`, `move` and the end of its input at once, so order must hold; a host
// must get its pings and cancellations through during a long search. So, while nothing is pending, a
// quick call runs on the reading thread. A slow one goes to the lane, a worker's queue, and what follows
// it joins that queue. Only once the lane has been stuck for a while may an independent request pass it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <list>
#include <memory>
#include <thread>

#include "server/mcp/exchange.h"

namespace mcpworld::mcp {

inline constexpr size_t kMaxQueuedCalls = 1024;
inline constexpr size_t kMaxQueuedBytes = size_t{32} << 20;
inline constexpr size_t kMaxWaitingCalls = 256;

// All its functions are for the reading thread.
class Scheduler {
 public:
  using Run = std::function<void(Exchange&)>;

  // `abandoned` says that nobody will read any more replies.
  Scheduler(Run run, std::function<bool()> abandoned)
      : run_(std::move(run)), abandoned_(std::move(abandoned)) {}
  // Finishes what was submitted, interrupting a call that then takes too long.
  ~Scheduler();

  // Blocks while the queue is full, which holds the client back.
  void submit(std::unique_ptr<Exchange> exchange, size_t bytes);
  // Returns once the lane is empty or has been stuck for a while.
  void await_lane();

 private:
  using Clock = std::chrono::steady_clock;

  struct Queued {
    std::unique_ptr<Exchange> exchange;
    size_t bytes;
  };
  struct Waiter {
    std::unique_ptr<Exchange> exchange;  // null once it has finished
    std::thread thread;
  };

  bool may_pass(const Exchange& exchange, std::unique_lock<std::mutex>& lock);
  void await_lane(std::unique_lock<std::mutex>& lock);
  bool start_waiter(std::unique_ptr<Exchange>& exchange);
  void work();
  void pause(std::unique_lock<std::mutex>& lock);

  Run run_;
  std::function<bool()> abandoned_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Queued> lane_;  // the first is running
  size_t lane_bytes_ = 0;
  Clock::time_point lane_moved_;
  std::list<Waiter> waiters_;
  bool closing_ = false;
  std::thread worker_;
};

}  // namespace mcpworld::mcp
