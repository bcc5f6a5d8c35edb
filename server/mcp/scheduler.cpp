#include "server/mcp/scheduler.h"

#include <algorithm>

namespace mcpworld::mcp {
namespace {

using namespace std::chrono_literals;

constexpr auto kPatience = 200ms;
constexpr auto kSlowCallAfterEnd = 10s;
constexpr auto kWaitingCallAfterEnd = 1s;

}  // namespace

void Scheduler::submit(std::unique_ptr<Exchange> exchange, size_t bytes) {
  const Pace pace = exchange->pace();
  std::unique_lock lock(mutex_);
  if (pace != Pace::slow && (lane_.empty() || may_pass(*exchange, lock))) {
    if (pace != Pace::waiting) {
      lock.unlock();
      return run_(*exchange);
    }
    if (start_waiter(exchange)) return;
  }
  while (lane_.size() >= kMaxQueuedCalls || lane_bytes_ > kMaxQueuedBytes) pause(lock);
  exchange->make_cancellable();
  if (lane_.empty()) lane_moved_ = Clock::now();
  lane_.push_back({std::move(exchange), bytes});
  lane_bytes_ += bytes;
  if (!worker_.joinable()) worker_ = std::thread([this] { work(); });
  changed_.notify_all();
}

// Two calls that may concern the same episode never swap, so a tool call passes only slow ones.
bool Scheduler::may_pass(const Exchange& exchange, std::unique_lock<std::mutex>& lock) {
  if (exchange.pace() == Pace::quick) return false;
  await_lane(lock);
  return !exchange.calls_tool() || std::ranges::all_of(lane_, [](const Queued& queued) {
    return queued.exchange->pace() == Pace::slow;
  });
}

void Scheduler::await_lane() {
  std::unique_lock lock(mutex_);
  await_lane(lock);
}

void Scheduler::await_lane(std::unique_lock<std::mutex>& lock) {
  while (!lane_.empty() && Clock::now() < lane_moved_ + kPatience) {
    const Clock::time_point deadline = lane_moved_ + kPatience;
    changed_.wait_until(lock, deadline);
  }
}

// Takes the exchange, unless too many are waiting already.
bool Scheduler::start_waiter(std::unique_ptr<Exchange>& exchange) {
  std::erase_if(waiters_, [](Waiter& waiter) {
    if (!waiter.exchange) waiter.thread.join();
    return !waiter.exchange;
  });
  if (waiters_.size() >= kMaxWaitingCalls) return false;
  exchange->make_cancellable();
  Waiter& waiter = waiters_.emplace_back(Waiter{std::move(exchange)});
  waiter.thread = std::thread([this, &waiter] {
    run_(*waiter.exchange);
    const std::lock_guard lock(mutex_);
    waiter.exchange.reset();
    changed_.notify_all();
  });
  return true;
}

void Scheduler::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return !lane_.empty() || closing_; });
    if (lane_.empty()) return;
    Exchange& exchange = *lane_.front().exchange;
    if (exchange.pace() != Pace::waiting || !start_waiter(lane_.front().exchange)) {
      lock.unlock();
      run_(exchange);
      lock.lock();
    }
    lane_bytes_ -= lane_.front().bytes;
    lane_.pop_front();
    lane_moved_ = Clock::now();
    changed_.notify_all();
  }
}

// Waits a moment for a change; if the client is gone, stops the work done for it.
void Scheduler::pause(std::unique_lock<std::mutex>& lock) {
  if (abandoned_()) {
    for (Queued& queued : lane_) queued.exchange->interrupt();
  }
  changed_.wait_for(lock, 20ms);
}

Scheduler::~Scheduler() {
  std::unique_lock lock(mutex_);
  closing_ = true;
  changed_.notify_all();
  const Clock::time_point input_ended = Clock::now();
  const auto is_running = [](const Waiter& waiter) { return waiter.exchange != nullptr; };
  while (!lane_.empty() || std::ranges::any_of(waiters_, is_running)) {
    const Clock::duration quiet = Clock::now() - std::max(input_ended, lane_moved_);
    if (!lane_.empty() && quiet > kSlowCallAfterEnd) lane_.front().exchange->interrupt();
    for (Waiter& waiter : waiters_) {
      if (waiter.exchange && (quiet > kWaitingCallAfterEnd || abandoned_())) waiter.exchange->interrupt();
    }
    pause(lock);
  }
  lock.unlock();
  for (Waiter& waiter : waiters_) waiter.thread.join();
  if (worker_.joinable()) worker_.join();
}

}  // namespace mcpworld::mcp
