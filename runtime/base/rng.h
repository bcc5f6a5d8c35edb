// The one source of seeded chance. It has its own range and shuffle code, because the standard
// library's differ between vendors and a seed must give the same world everywhere. For the same
// reason, never draw twice in one expression: the order of evaluation differs between compilers.
#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace mcpworld {

// Seeds stay below 2^53, which JSON clients can hold exactly.
inline constexpr uint64_t kMaxSeed = (uint64_t{1} << 53) - 1;

// SplitMix64's finaliser: spreads every bit of `value` over the result.
constexpr uint64_t scramble(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
  return value ^ (value >> 31);
}

class Rng {
 public:
  // Each `stream` of one seed is an independent sequence.
  explicit Rng(uint64_t seed, uint64_t stream = 0) : state_(scramble(scramble(seed + kGolden) + stream)) {}

  uint64_t next() { return scramble(state_ += kGolden); }
  // From 0 to count - 1.
  int below(int count) { return static_cast<int>(((next() >> 32) * static_cast<uint64_t>(count)) >> 32); }
  // Both ends included.
  int between(int low, int high) { return low + below(high - low + 1); }
  bool percent(int chance) { return below(100) < chance; }

  template <typename Items>
  const auto& pick(const Items& items) {
    return items[below(static_cast<int>(std::size(items)))];
  }

  template <typename Items>
  void shuffle(Items&& items) {
    for (int i = static_cast<int>(std::size(items)) - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }

 private:
  static constexpr uint64_t kGolden = 0x9E3779B97F4A7C15;
  uint64_t state_;
};

}  // namespace mcpworld
