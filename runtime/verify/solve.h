// Finds a plan that wins a world from a given state, or proves that there is none.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/base/cancel.h"
#include "runtime/world/world.h"

namespace mcpworld {

enum class Verdict : uint8_t { yes, no, unknown };
inline constexpr std::array<std::string_view, 3> kVerdictNames = {"yes", "no", "unknown"};
inline std::string_view name_of(Verdict verdict) { return kVerdictNames[static_cast<size_t>(verdict)]; }

// Budgets count states, never time, so a verdict is the same on every machine. A state of a large
// world counts as several, which keeps time and memory in proportion to the budget.
inline constexpr int64_t kDefaultBudget = 16'000'000;
inline constexpr int64_t kMaxBudget = 1'000'000'000;

struct SolveOptions {
  int64_t budget = kDefaultBudget;
  // Spend part of the budget on finding a shortest plan and proving it so.
  bool shortest = true;
  // The plan must win by this tick. If absent, the spec's max_steps; if that is absent too, any
  // length will do, since the default max_steps grows with the plan. For an episode that is under
  // way, pass World::max_steps.
  std::optional<int> max_steps;
  // An index of World::sides: these agents must win, while the others wait or, failing that, help.
  int side = 0;
  // A plan that may win. It is replayed, not trusted; if it wins, the search only has to beat it.
  Plan candidate;
  CancelToken cancel;
};

struct Solution {
  Verdict verdict = Verdict::unknown;
  Plan plan;               // for `yes`: replayed through play_round() to a win
  int rounds = 0;          // its length
  bool optimal = false;    // proved shortest
  std::string reason;      // for `no`, why, a line for each fault; for `unknown`, what to do about it
  bool causeless = false;  // a `no` whose reason says only that every way was tried
  int64_t states = 0;      // of the budget spent
};

// A state that is already won gives `yes` with no plan; one that has ended otherwise gives `no`.
// Throws Cancelled.
Solution solve(const World& world, const State& from, const SolveOptions& options = {});

}  // namespace mcpworld
