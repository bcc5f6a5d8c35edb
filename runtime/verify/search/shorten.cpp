#include "runtime/verify/search/shorten.h"

#include <algorithm>
#include <deque>

#include "runtime/world/step.h"

namespace mcpworld {
namespace {

// Leaving out one stride may spoil a few that only served it; more means that it was needed.
constexpr int kMostSpoilt = 3;
constexpr size_t kLongestDelay = 2;  // strides
constexpr int kShareOfBudget = 16;

struct Remainder {
  std::vector<Stride> strides;
  int tick = kNoLimit;  // of the win
};

// Takes those of `strides` that can be taken, until a win or until tick `latest` has passed.
Remainder try_remainder(Strider& strider, std::span<const Stride> strides, State state, int latest) {
  Remainder rest;
  State before;
  int spoilt = 0;
  for (const Stride& stride : strides) {
    before = state;
    const Progress progress = strider.take(stride, state, nullptr);
    if (progress == Progress::lost) {
      if (++spoilt > kMostSpoilt) break;
      state = before;
      continue;
    }
    if (state.tick > latest) break;
    rest.strides.push_back(stride);
    if (progress != Progress::won) continue;
    rest.tick = state.tick;
    break;
  }
  return rest;
}

// Each agent takes its next action once it is the earliest left, or sooner if `may_hurry` and it works.
template <typename MayHurry>
Plan hurried(const Problem& problem, const Plan& plan, StateBudget& budget, const MayHurry& may_hurry) {
  const size_t seats = problem.seats();
  std::vector<std::deque<size_t>> pending(seats);  // indexes of `plan`
  for (size_t index = 0; index < plan.size(); ++index) {
    if (plan[index].verb != Verb::wait) pending[index % seats].push_back(index);
  }
  Plan result;
  State state = problem.start;
  while (result.size() + seats < plan.size()) {
    size_t earliest = plan.size();
    for (const std::deque<size_t>& own : pending)
      earliest = std::min(earliest, own.empty() ? earliest : own.front() / seats);
    for (size_t agent = 0; agent < seats; ++agent) {
      Action& choice = result.emplace_back();
      if (pending[agent].empty()) continue;
      const Action& next = plan[pending[agent].front()];
      const EntityId actor = problem.world.agents[agent];
      if (pending[agent].front() / seats != earliest && !may_hurry(state, actor, next)) continue;
      choice = next;
      pending[agent].pop_front();
    }
    const Progress progress = problem.advance(state, std::span(result).last(seats), budget);
    if (progress == Progress::won) return result;
    if (progress == Progress::lost) break;
  }
  return {};
}

// Whether a trigger or rule may depend on the actor's staying where it is.
bool holds_a_post(const Problem& problem, const State& state, EntityId actor) {
  bool posted = false;
  for (const Rule* check : problem.checks) {
    if (!is_about_place(*check) || !has_literal_numbers(*check)) continue;
    problem.for_each_destination(state, *check, actor, [&](EntityId, EntityId, const Diamond& area) {
      posted = posted || area.contains(state.entities[actor].pos);
    });
  }
  return posted;
}

Plan side_by_side(const Problem& problem, Plan plan, StateBudget& budget) {
  const World& world = problem.world;
  for (const int caution : {0, 1, 2}) {
    Plan faster =
        hurried(problem, plan, budget, [&](const State& state, EntityId actor, const Action& action) {
          const Outcome outcome = judge(world, state, actor, action);
          const bool walks = action.verb == Verb::move && outcome.target == kNoEntity;
          return outcome.ok() && (caution < 1 || walks) &&
                 (caution < 2 || !holds_a_post(problem, state, actor));
        });
    if (!faster.empty()) return faster;
  }
  return plan;
}

}  // namespace

Plan without_detours(const Problem& problem, Strider& strider, std::vector<Stride> path,
                     StateBudget& budget) {
  const int64_t stop = budget.spent() + budget.total() / kShareOfBudget;
  Plan plan;
  State state = problem.start;
  for (const Stride& stride : path) strider.take(stride, state, &plan);
  int best = state.tick;
  bool shortened = false;
  // Puts `strides` in place of the path from `first` on, if they win by tick `latest`.
  const auto improves = [&](size_t first, std::span<const Stride> strides, int latest) {
    const Remainder rest = try_remainder(strider, strides, state, latest);
    if (rest.tick > latest) return false;
    best = rest.tick;
    path.resize(first);
    path.insert(path.end(), rest.strides.begin(), rest.strides.end());
    return shortened = true;
  };
  const auto drops = [&](size_t index) { return improves(index, std::span(path).subspan(index + 1), best); };
  const auto postpones = [&](size_t index) {
    std::vector<Stride> rest(path.begin() + static_cast<ptrdiff_t>(index), path.end());
    budget.spend_cells(rest.size() * 8);
    for (size_t delay = 1; delay <= kLongestDelay && delay < rest.size() && !path[index].push; ++delay) {
      std::swap(rest[delay - 1], rest[delay]);
      if (improves(index, rest, best - 1)) return true;
    }
    return false;
  };
  const auto sweep = [&](const auto& changes) {
    state = problem.start;
    for (size_t index = 0; index + 1 < path.size() && budget.spent() < stop;) {
      if (!changes(index)) strider.take(path[index++], state, nullptr);
    }
  };
  sweep(drops);
  sweep(postpones);
  if (shortened && !budget.overdrawn()) {
    Plan shorter;
    state = problem.start;
    for (const Stride& stride : path) strider.take(stride, state, &shorter);
    if (problem.progress(state) == Progress::won) plan.swap(shorter);
  }
  return problem.players.size() > 1 ? side_by_side(problem, std::move(plan), budget) : plan;
}

}  // namespace mcpworld
