#include "runtime/generate/aim.h"

#include <algorithm>
#include <climits>
#include <utility>

namespace mcpworld {
namespace {

constexpr int kSmallestScale = 20;
constexpr int kRoomiestScale = 500;  // what does not fit by now is not short of space
constexpr int kLargestScale = 100'000;
constexpr int kMostExtraGates = 40;
constexpr int kFewestExtraGates = -6;  // takes back every gate that is made up

struct Level {
  int shortest;
  int longest;
  int scale;  // a first guess
};
// In the order of Difficulty. Expert has no upper bound in the verifier; this one keeps it playable.
constexpr Level kLevels[] = {{10, 29, 65}, {30, 69, 100}, {70, 149, 130}, {150, 600, 120}};

}  // namespace

Aim::Aim(const Brief& brief)
    : brief_(brief), shortest_(brief.min_steps.value_or(1)), longest_(brief.max_steps.value_or(INT_MAX)) {
  if (!brief.difficulty) return;
  const Level& level = kLevels[static_cast<int>(*brief.difficulty)];
  scale_ = level.scale;
  graded_ = shortest_ <= level.longest && longest_ >= level.shortest;
  if (!graded_) return;
  shortest_ = std::max(shortest_, level.shortest);
  longest_ = std::min(longest_, level.longest);
}

int Aim::miss(int length) const { return length - std::clamp(length, shortest_, longest_); }

int Aim::miss_unproved(int length) const {
  return length -
         std::clamp(length, shortest_ + std::min(shortest_ / 4, (longest_ - shortest_) / 2), longest_);
}

bool Aim::allows(int length) const {
  return length >= brief_.min_steps.value_or(1) && length <= brief_.max_steps.value_or(INT_MAX);
}

bool Aim::accepts(Grade grade) const {
  return !graded_ || static_cast<int>(grade) == static_cast<int>(*brief_.difficulty);
}

void Aim::rescale(int percent) { scale_ = std::clamp(scale_ * percent / 100, kSmallestScale, kLargestScale); }

void Aim::after_no_fit() {
  if (++misfits_ % 3 == 0 && scale_ < kRoomiestScale) rescale(112);
  if (misfits_ % 6 == 0 && extra_gates_ > kFewestExtraGates && brief_.width) --extra_gates_;
}

void Aim::shorten(int percent) {
  if (extra_gates_ > 0) {
    --extra_gates_;
  } else if (scale_ <= 45 || brief_.width) {
    if (std::exchange(compact_, true) && extra_gates_ > kFewestExtraGates) --extra_gates_;
  }
  rescale(percent);
}

void Aim::after_length(int length) {
  const int wanted = shortest_ + std::min(shortest_ * 2 / 5, (longest_ - shortest_) / 3 * 2);
  if (miss(length) > 0) return shorten(std::max(50, static_cast<int>(90 * int64_t{longest_} / length)));
  if (extra_gates_ < 0) {
    ++extra_gates_;
    return;
  }
  if (std::exchange(compact_, false)) return;
  // A long walk across an empty map is not what anyone means by difficult, so gates come with size.
  const bool fixed = brief_.width && brief_.height;
  const bool winding = brief_.layout == Layout::maze || brief_.layout == Layout::warehouse;
  const int roomy = brief_.layout == Layout::maze ? 1500 : 170;
  ++short_draws_;
  if (fixed ? short_draws_ % (winding ? 8 : 3) == 0 : scale_ >= roomy && extra_gates_ < kMostExtraGates) {
    extra_gates_ = std::min(kMostExtraGates, extra_gates_ + 1 + (wanted - length) / 100);
  } else {
    rescale(std::min(170, 100 * wanted / length));
  }
}

void Aim::after_grade(const Measures& measures) {
  // Traps and dependencies make a short plan hard too, and then the level starts lower.
  if (static_cast<int>(measures.grade) <= static_cast<int>(*brief_.difficulty)) return;
  shortest_ = std::max({shortest_ * 9 / 10, brief_.min_steps.value_or(1), 5});
  longest_ = std::max(shortest_ * 5 / 4, measures.length - 1);
  longest_ = std::min(longest_, brief_.max_steps.value_or(INT_MAX));
  shortest_ = std::min(shortest_, longest_);
}

}  // namespace mcpworld
