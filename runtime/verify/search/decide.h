// Shares a budget among the searches, to answer one Problem.
#pragma once

#include "runtime/verify/search/problem.h"
#include "runtime/verify/solve.h"

namespace mcpworld {

enum class Effort : uint8_t {
  verdict,   // with no reason, and any plan
  plan,      // a reason, or a plan without detours
  shortest,  // a reason, or a shortest plan if the budget allows
};

Solution decide(const Problem& problem, Effort effort, Plan candidate, StateBudget& budget);

// The tick by which a plan must win.
inline int limit_for(const Spec& spec, const SolveOptions& options) {
  return options.max_steps.value_or(spec.max_steps.value_or(kNoLimit));
}

// The verdict on a changed copy of a cooperative world, from its start. Making the World is charged too.
Verdict decide_variant(Spec spec, int limit, const Plan& candidate, StateBudget& budget);

}  // namespace mcpworld
