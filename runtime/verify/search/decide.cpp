#include "runtime/verify/search/decide.h"

#include <fmt/format.h>

#include "runtime/verify/search/contradiction.h"
#include "runtime/verify/search/exact.h"
#include "runtime/verify/search/greedy.h"
#include "runtime/verify/search/sokoban.h"

namespace mcpworld {
namespace {

// Shares of the budget, as divisors.
constexpr int kFirstTry = 16;      // strides, before the exact search has its turn
constexpr int kExactVerdict = 2;   // the exact search, with no plan in hand
constexpr int kProofOfLength = 8;  // the exact search, with one
constexpr int kProofOfJointLength = 32;

class Decision {
 public:
  Decision(const Problem& problem, Effort effort, StateBudget& budget)
      : problem_(problem), effort_(effort), budget_(budget), ground_(problem), lister_(problem) {}

  Solution run(Plan candidate) {
    if (!candidate.empty()) offer(std::move(candidate));
    if (!has_plan()) refute();
    if (std::optional<Warehouse> warehouse = wants_more() ? Warehouse::of(problem_, ground_) : std::nullopt) {
      search_warehouse(*warehouse);
    } else if (wants_more()) {
      search_anything();
    }
    if (undecided()) {
      solution_.reason =
          fmt::format("no plan{} was found, and none was ruled out, within the budget of {} states",
                      within_limit(), budget_.total());
    }
    if (too_long_ > 0 && !has_plan())
      solution_.reason += fmt::format("; a plan of {} rounds does win, so raise max_steps", too_long_);
    return std::move(solution_);
  }

 private:
  bool has_plan() const { return solution_.verdict == Verdict::yes; }
  bool undecided() const { return solution_.verdict == Verdict::unknown; }
  bool wants_more() const {
    return undecided() || (has_plan() && effort_ == Effort::shortest && !solution_.optimal);
  }
  // The length of the plans that are still of interest.
  int most_rounds() const { return has_plan() ? solution_.rounds - 1 : problem_.rounds_allowed(); }
  std::string within_limit() const {
    return problem_.limit == kNoLimit ? "" : fmt::format(" within max_steps ({})", problem_.limit);
  }

  // The one way to a `yes`: the plan is replayed here.
  void offer(Plan plan) {
    if (!problem_.wins(plan, budget_)) return;
    const int rounds = problem_.rounds(plan);
    if (rounds <= most_rounds()) {
      solution_ = {.verdict = Verdict::yes, .plan = std::move(plan), .rounds = rounds};
    } else if (too_long_ == 0 || rounds < too_long_) {
      too_long_ = rounds;
    }
  }

  void reject(std::string reason) { solution_ = {.verdict = Verdict::no, .reason = std::move(reason)}; }

  void refute() {
    if (std::optional<std::string> reason = find_contradiction(problem_, ground_))
      return reject(std::move(*reason));
    relaxation_.emplace(problem_, ground_);
    if (!relaxation_->may_win(problem_.start, budget_))
      reject(effort_ == Effort::verdict ? "" : relaxation_->explain());
  }

  // Takes in the end of a search through every plan of at most most_rounds().
  void conclude(SearchEnd end, Plan plan) {
    if (end == SearchEnd::gave_up) return;
    const int rounds = problem_.rounds(plan);
    if (end == SearchEnd::found) offer(std::move(plan));
    if (has_plan()) {
      solution_.optimal = lister_.complete() && (end == SearchEnd::impossible || solution_.rounds == rounds);
    } else if (end == SearchEnd::impossible) {
      reject(fmt::format("no way of playing wins{}", within_limit()));
      solution_.causeless = too_long_ == 0;
    }
  }

  void search_warehouse(Warehouse& warehouse) {
    Plan plan;
    // A level that is hard one way is often easy the other. A plan that is too long ends the tries too.
    for (const auto& [goal, share] : {std::pair(PushGoal::any_plan, 2), {PushGoal::by_pulling, 1}}) {
      if (!undecided() || too_long_ > 0) break;
      budget_.allow(budget_.total() / share);
      const SearchEnd end = search_pushes(problem_.start, ground_, warehouse, goal, kNoLimit, budget_, plan);
      if (end == SearchEnd::found) offer(std::exchange(plan, {}));
      if (end == SearchEnd::impossible) reject("no order of pushes gets every box to where it is wanted");
    }
    if (!wants_more()) return;
    budget_.allow(budget_.total() / kExactVerdict);
    const SearchEnd end = search_pushes(problem_.start, ground_, warehouse, PushGoal::fewest_moves,
                                        most_rounds(), budget_, plan);
    conclude(end, std::move(plan));
  }

  void search_anything() {
    std::optional<GreedySearch> greedy;
    if (undecided()) {
      greedy.emplace(problem_, ground_, lister_, *relaxation_, budget_);
      stride(*greedy, budget_.total() / kFirstTry);
    }
    if (undecided()) {
      search_exactly(budget_.total() / kExactVerdict);
      stride(*greedy, budget_.total());
    } else if (wants_more()) {
      greedy.reset();
      search_exactly(budget_.total() / (problem_.solo ? kProofOfLength : kProofOfJointLength));
    }
  }

  void stride(GreedySearch& greedy, int64_t states) {
    budget_.allow(states);
    while (undecided()) {
      Plan plan = greedy.next();
      if (plan.empty()) return;
      offer(std::move(plan));
    }
  }

  void search_exactly(int64_t states) {
    budget_.allow(states);
    Plan plan;
    const SearchEnd end = most_rounds() < 1
                              ? SearchEnd::impossible
                              : find_shortest(problem_, ground_, lister_, most_rounds(), budget_, plan);
    conclude(end, std::move(plan));
  }

  const Problem& problem_;
  Effort effort_;
  StateBudget& budget_;
  GroundPlan ground_;
  ChoiceLister lister_;
  std::optional<Relaxation> relaxation_;
  Solution solution_;
  int too_long_ = 0;  // the shortest plan met that wins after the limit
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

Verdict decide_variant(Spec spec, int limit, const Plan& candidate, StateBudget& budget) {
  const World world(std::move(spec));
  budget.spend_cells(world.bounds.area() + 64 * world.traits.size());
  return decide({world, world.start, 0, limit}, Effort::verdict, candidate, budget).verdict;
}

}  // namespace mcpworld
