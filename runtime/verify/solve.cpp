#include "runtime/verify/solve.h"

#include "runtime/verify/search/decide.h"

namespace mcpworld {
namespace {

constexpr int kShareOfUnaidedTry = 4;  // of the budget, as a divisor

uint64_t rivals_of(const World& world, int side) {
  uint64_t rivals = 0;
  for (int other = 0; other < std::ssize(world.sides); ++other) {
    for (const int agent : world.sides[other]) rivals |= other == side ? 0 : uint64_t{1} << agent;
  }
  return rivals;
}

}  // namespace

Solution solve(const World& world, const State& from, const SolveOptions& options) {
  const int limit = limit_for(world.spec, options);
  const Effort effort = options.shortest ? Effort::shortest : Effort::plan;
  StateBudget budget(options.budget, options.cancel);
  // A win that the rivals merely allow says more than one that they help with, so it is tried first.
  if (const uint64_t rivals = rivals_of(world, options.side); rivals != 0) {
    StateBudget share(options.budget / kShareOfUnaidedTry, options.cancel);
    Solution unaided = decide({world, from, options.side, limit, rivals}, effort, {}, share);
    unaided.optimal = unaided.optimal && unaided.rounds <= 1;
    if (unaided.verdict == Verdict::yes) return unaided;
    budget.spend(share.spent());
  }
  return decide({world, from, options.side, limit}, effort, options.candidate, budget);
}

}  // namespace mcpworld
