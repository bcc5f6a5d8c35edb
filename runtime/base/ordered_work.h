// Runs numbered jobs on several threads, and hands their results to the calling thread in order.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace mcpworld {

template <typename Result>
class OrderedWork {
 public:
  // A batch is handed over when it is this large, or has waited this long.
  static constexpr int kBatch = 512;
  static constexpr std::chrono::milliseconds kPatience{200};

  // Starts `job(0)` to `job(count - 1)`, staying at most two batches ahead of the caller.
  template <typename Job>
  OrderedWork(int64_t count, int threads, Job job) : count_(count) {
    for (int64_t i = 0; i < std::min<int64_t>(threads, count); ++i)
      threads_.emplace_back([this, job] { work(job); });
  }

  ~OrderedWork() {
    {
      const std::scoped_lock lock(mutex_);
      count_ = 0;
    }
    room_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }
  OrderedWork(const OrderedWork&) = delete;
  OrderedWork& operator=(const OrderedWork&) = delete;

  // Empty at the end. Throws what a job threw, once the results before that one have been taken.
  std::vector<Result> next_batch() {
    std::unique_lock lock(mutex_);
    ready_.wait_for(lock, kPatience, [&] { return has_batch(); });
    ready_.wait(lock, [&] { return finished_ > 0 || taken_ == count_; });
    std::vector<Result> batch;
    for (; finished_ > 0 && slots_.front().result; --finished_, ++taken_) {
      batch.push_back(std::move(*slots_.front().result));
      slots_.pop_front();
    }
    if (batch.empty() && finished_ > 0) std::rethrow_exception(slots_.front().error);
    room_.notify_all();
    return batch;
  }

 private:
  struct Slot {
    std::optional<Result> result;
    std::exception_ptr error;
  };

  bool has_batch() const { return finished_ >= kBatch || taken_ + finished_ == count_; }

  template <typename Job>
  void work(const Job& job) {
    std::unique_lock lock(mutex_);
    for (;;) {
      room_.wait(lock, [&] { return slots_.size() < 2 * kBatch || count_ == 0; });
      const int64_t index = taken_ + std::ssize(slots_);
      if (index >= count_) return;
      Slot& slot = slots_.emplace_back();
      lock.unlock();
      Slot done;
      try {
        done.result = job(index);
      } catch (...) {
        done.error = std::current_exception();
      }
      lock.lock();
      if (done.error) count_ = std::min(count_, index + 1);
      slot = std::move(done);
      const bool was_idle = finished_ == 0;
      while (finished_ < std::ssize(slots_) && (slots_[finished_].result || slots_[finished_].error))
        ++finished_;
      if (was_idle || has_batch()) ready_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable ready_;
  int64_t count_;
  int64_t taken_ = 0;
  int64_t finished_ = 0;    // slots at the front that are done
  std::deque<Slot> slots_;  // of the jobs begun and not yet taken
  std::vector<std::thread> threads_;
};

}  // namespace mcpworld
