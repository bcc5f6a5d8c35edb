// What the searches of one question may spend. The unit is one small state: generated, or stored in
// kBytesPerState bytes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "runtime/base/cancel.h"

namespace mcpworld {

class StateBudget {
 public:
  static constexpr int64_t kBytesPerState = 16;
  static constexpr int64_t kCellsPerState = 16;  // of a flood over the map

  StateBudget(int64_t total, CancelToken cancel) : total_(total), stop_(total), cancel_(cancel) {}

  // Starts a phase that ends after `states` more, or with the whole budget.
  void allow(int64_t states) { stop_ = std::min(total_, spent_ + states); }

  void spend(int64_t states) { spent_ += states; }
  void spend_bytes(size_t bytes) { spent_ += 1 + static_cast<int64_t>(bytes) / kBytesPerState; }
  void spend_cells(size_t cells) { spent_ += 1 + static_cast<int64_t>(cells) / kCellsPerState; }

  // Whether the phase is over. Throws Cancelled.
  bool exhausted() const {
    cancel_.throw_if_requested();
    return spent_ >= stop_;
  }
  // Whether the whole budget is gone. Work that cannot stop with a phase stops here.
  bool overdrawn(int64_t grace = 0) const {
    cancel_.throw_if_requested();
    return spent_ >= total_ + grace;
  }
  int64_t total() const { return total_; }
  int64_t spent() const { return spent_; }

 private:
  int64_t total_;
  int64_t stop_;
  int64_t spent_ = 0;
  CancelToken cancel_;
};

}  // namespace mcpworld
