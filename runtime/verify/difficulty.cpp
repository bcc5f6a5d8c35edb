#include "runtime/verify/difficulty.h"

#include <algorithm>

#include "runtime/verify/search/choices.h"
#include "runtime/verify/search/relaxation.h"
#include "runtime/verify/search/warehouse.h"

namespace mcpworld {
namespace {

struct Threshold {
  Grade grade;
  int length, depth, traps;  // any one earns the grade
};
constexpr Threshold kThresholds[] = {
    {Grade::expert, 150, INT_MAX, INT_MAX},
    {Grade::hard, 70, 10, 55},
    {Grade::medium, 30, 5, 20},
};

Grade grade_of(const Measures& measures) {
  for (const Threshold& least : kThresholds) {
    if (measures.length >= least.length || measures.depth >= least.depth || measures.traps >= least.traps) {
      return least.grade;
    }
  }
  return Grade::easy;
}

// Without one of these, every action can be taken back.
bool may_have_traps(const Problem& problem) {
  const Spec& spec = problem.world.spec;
  return !problem.still || !spec.fail_when.empty() || std::ranges::any_of(spec.legend, &Tile::deadly) ||
         std::ranges::any_of(spec.entities, [](const EntitySpec& thing) {
           return thing.has(kPushable) || thing.health > 0 || !thing.fail_when.empty();
         });
}

int count_traps(const Problem& problem, const GroundPlan& ground, const Plan& plan, Relaxation& relaxation,
                StateBudget& budget) {
  const ChoiceLister lister(problem);
  std::optional<Warehouse> warehouse = Warehouse::of(problem, ground);
  State state = problem.start;
  State after;
  std::vector<Action> round;
  std::vector<Action> others;
  const auto is_trap = [&](int agent, const Action& action) {
    const Action planned = std::exchange(round[agent], action);
    after = state;
    const Progress progress = problem.advance(after, round, budget);
    round[agent] = planned;
    const Outcome& outcome = after.agents[agent].last;
    const bool pushed = action.verb == Verb::move && outcome.target != kNoEntity;
    const bool lasting = pushed || action.verb == Verb::attack || action.verb == Verb::use;
    if (progress != Progress::open || !outcome.ok() || !lasting) return progress == Progress::lost;
    return warehouse ? warehouse->is_dead(after) : !relaxation.may_win(after, budget);
  };
  int traps = 0;
  for (auto next = plan.begin(); next != plan.end() && !budget.exhausted(); next += problem.seats()) {
    round.assign(next, next + problem.seats());
    traps += std::ranges::any_of(problem.winners, [&](int agent) {
      others.clear();
      lister.list(state, agent, others);
      return std::ranges::any_of(others, [&](const Action& other) {
        return other != round[agent] && !budget.exhausted() && is_trap(agent, other);
      });
    });
    problem.advance(state, round, budget);
  }
  return traps;
}

}  // namespace

Measures measure_difficulty(const Problem& problem, const Plan& plan, StateBudget& budget) {
  const GroundPlan ground(problem);
  Relaxation relaxation(problem, ground);
  Measures measures{.length = problem.rounds(plan)};
  relaxation.may_win(problem.start, budget);
  measures.depth = std::max(1, relaxation.outline().depth);
  if (may_have_traps(problem)) measures.traps = count_traps(problem, ground, plan, relaxation, budget);
  measures.grade = grade_of(measures);
  return measures;
}

}  // namespace mcpworld
