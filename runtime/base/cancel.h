#pragma once

#include <atomic>

#include "runtime/base/error.h"

namespace mcpworld {

class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

// Lets long work notice that nobody waits for it any more. The default one is never set.
class CancelToken {
 public:
  CancelToken() = default;
  explicit CancelToken(const std::atomic<bool>& flag) : flag_(&flag) {}

  bool requested() const { return flag_ != nullptr && flag_->load(std::memory_order_relaxed); }
  void throw_if_requested() const {
    if (requested()) throw Cancelled();
  }

 private:
  const std::atomic<bool>* flag_ = nullptr;
};

}  // namespace mcpworld
