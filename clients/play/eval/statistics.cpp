#include "clients/play/eval/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mcpworld::play {
namespace {

constexpr double kZ = 1.959963984540054;

}  // namespace

Interval wilson_interval(int wins, int trials) {
  if (trials == 0) return {};
  const double n = trials;
  const double centre = wins + kZ * kZ / 2;
  const double spread = kZ * std::sqrt(wins * (n - wins) / n + kZ * kZ / 4);
  return {wins == 0 ? 0 : (centre - spread) / (n + kZ * kZ),
          wins == trials ? 1 : (centre + spread) / (n + kZ * kZ)};
}

void Paired::add(bool first_won, bool second_won) {
  if (first_won) {
    ++(second_won ? both : only_first);
  } else {
    ++(second_won ? only_second : neither);
  }
}

double Paired::difference() const {
  return pairs() == 0 ? 0 : (only_first - only_second) / static_cast<double>(pairs());
}

// Wald's interval, after adding half a pair to each of the four counts.
Interval Paired::interval() const {
  const double n = pairs() + 2;
  const double lead = only_first - only_second;
  const double spread = kZ * std::sqrt(only_first + only_second + 1 - lead * lead / n);
  return {std::max(-1.0, (lead - spread) / n), std::min(1.0, (lead + spread) / n)};
}

double Paired::p_value() const {
  const int disagreements = only_first + only_second;
  // In logarithms, since 2^-n underflows for a large suite.
  double log_term = -disagreements * std::numbers::ln2;
  double tail = 0;
  for (int k = 0; k <= std::min(only_first, only_second); ++k) {
    tail += std::exp(log_term);
    if (k < disagreements) log_term += std::log((disagreements - k) / (k + 1.0));
  }
  return std::min(1.0, 2 * tail);
}

}  // namespace mcpworld::play
