#include "runtime/verify/search/decide.h"

#include <fmt/core.h>

#include "runtime/verify/search/contradiction.h"
#include "runtime/verify/search/exact.h"
#include "runtime/verify/search/relaxation.h"

namespace mcpworld {
namespace {

class Decision {
 public:
  Decision(const Problem& problem, Effort effort, StateBudget& budget)
      : problem_(problem), effort_(effort), budget_(budget), ground_(problem), lister_(problem) {}

  Solution run(Plan candidate) {
    if (!candidate.empty()) offer(std::move(candidate));
    if (!has_plan() && refute()) return solution_;
    if (!has_plan() || effort_ == Effort::shortest) search_exactly(budget_.total() / (has_plan() ? 8 : 1));
    if (solution_.verdict == Verdict::unknown) {
      solution_.reason = fmt::format(
          "no plan was found, and none was ruled out, within the budget of {} states", budget_.total());
    }
    return solution_;
  }

 private:
  bool has_plan() const { return solution_.verdict == Verdict::yes; }

  // The one way to a `yes`: the plan is replayed here.
  void offer(Plan plan) {
    if (!problem_.wins(plan, budget_)) return;
    const int rounds = problem_.rounds(plan);
    if (rounds > problem_.rounds_allowed()) return;
    if (has_plan() && rounds >= solution_.rounds) return;
    solution_ = {.verdict = Verdict::yes, .plan = std::move(plan), .rounds = rounds};
  }

  bool refute() {
    if (std::optional<std::string> reason = find_contradiction(problem_)) {
      solution_ = {.verdict = Verdict::no, .reason = std::move(*reason)};
      return true;
    }
    Relaxation relaxation(problem_, ground_);
    if (relaxation.may_win(problem_.start, budget_)) return false;
    solution_ = {.verdict = Verdict::no, .reason = effort_ == Effort::verdict ? "" : relaxation.explain()};
    return true;
  }

  void search_exactly(int64_t states) {
    budget_.allow(states);
    Plan plan;
    const int most_rounds = has_plan() ? solution_.rounds - 1 : problem_.rounds_allowed();
    const SearchEnd end = find_shortest(problem_, ground_, lister_, most_rounds, budget_, plan);
    if (end == SearchEnd::found) offer(std::move(plan));
    solution_.optimal = has_plan() && end != SearchEnd::gave_up && lister_.complete();
    if (end == SearchEnd::impossible && !has_plan()) {
      solution_ = {.verdict = Verdict::no, .reason = "every way of playing was tried, and none wins"};
    }
  }

  const Problem& problem_;
  Effort effort_;
  StateBudget& budget_;
  GroundPlan ground_;
  ChoiceLister lister_;
  Solution solution_;
};

}  // namespace

Solution decide(const Problem& problem, Effort effort, Plan candidate, StateBudget& budget) {
  const Progress progress = problem.progress(problem.start);
  if (progress == Progress::won) return {.verdict = Verdict::yes, .optimal = true};
  if (progress == Progress::lost)
    return {.verdict = Verdict::no, .reason = "the episode has ended without a win"};
  Solution solution = Decision(problem, effort, budget).run(std::move(candidate));
  solution.states = budget.spent();
  return solution;
}

}  // namespace mcpworld
