// A priority queue for small whole ranks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace mcpworld {

class BucketQueue {
 public:
  bool empty() const { return size_ == 0; }

  void push(size_t rank, uint32_t id) {
    if (rank >= buckets_.size()) buckets_.resize(rank + 1);
    buckets_[rank].push_back(id);
    first_ = std::min(first_, rank);
    ++size_;
  }

  // The newest of the lowest rank: of equally promising states, that is the deepest.
  uint32_t pop() {
    while (buckets_[first_].empty()) ++first_;
    const uint32_t id = buckets_[first_].back();
    buckets_[first_].pop_back();
    --size_;
    return id;
  }

 private:
  std::vector<std::vector<uint32_t>> buckets_;
  size_t first_ = SIZE_MAX;  // no lower rank has any
  size_t size_ = 0;
};

}  // namespace mcpworld
