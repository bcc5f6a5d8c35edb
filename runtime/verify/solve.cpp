#include "runtime/verify/solve.h"

#include "runtime/verify/search/decide.h"

namespace mcpworld {

Solution solve(const World& world, const State& from, const SolveOptions& options) {
  const Problem problem(world, from, options.side, limit_for(world.spec, options));
  StateBudget budget(options.budget, options.cancel);
  return decide(problem, options.shortest ? Effort::shortest : Effort::plan, options.candidate, budget);
}

}  // namespace mcpworld
