#include "tools/runs_score.h"

#include <algorithm>

#include "runtime/store/history.h"
#include "runtime/verify/solve.h"
#include "runtime/world/queries.h"

namespace mcpworld::tools {
namespace {

double share_done(const World& world, const State& state, const Rule& rule, EntityId actor) {
  if (holds(world, state, rule, {.actor = actor})) return 1;
  if (rule.check != Check::in_order) return 0;
  return state.values[rule.slot] / static_cast<double>(rule.rules.size());
}

// Of the agent who is furthest.
double progress_of(const World& world, const State& state) {
  double best = 0;
  for (int agent = 0; agent < std::ssize(world.agents); ++agent) {
    const std::vector<Rule>& clauses = world.objective(agent);
    double done = 0;
    for (const Rule& clause : clauses) done += share_done(world, state, clause, world.agents[agent]);
    if (!clauses.empty()) best = std::max(best, done / static_cast<double>(clauses.size()));
  }
  return best;
}

bool has_died(const World& world, const State& state, int agent) {
  if (state.agents[agent].status != Status::lost) return false;
  return state.agents[agent].fell_at != kNowhere ||
         tile_at(world, state, agent_position(world, state, agent)).deadly;
}

// For every side, however many steps it were given.
bool proved_unwinnable(const World& world, const State& state, CancelToken cancel) {
  SolveOptions options{
      .budget = kUnwinnableBudget, .shortest = false, .max_steps = kMaxSteps, .cancel = cancel};
  for (; options.side < std::ssize(world.sides); ++options.side) {
    if (solve(world, state, options).verdict != Verdict::no) return false;
  }
  return true;
}

// What cannot be won stays so, which allows a bisection.
std::optional<int> first_unwinnable_tick(Store& store, const Seat& seat, int last_tick, CancelToken cancel) {
  const auto hopeless = [&](int tick) {
    return proved_unwinnable(*seat.world, replay_episode(store, seat, tick), cancel);
  };
  if (last_tick == 0 || !hopeless(last_tick)) return std::nullopt;
  int open = 0;
  while (last_tick - open > 1) {
    const int middle = (open + last_tick) / 2;
    (hopeless(middle) ? last_tick : open) = middle;
  }
  return last_tick;
}

}  // namespace

Score score_episode(Store& store, const Seat& seat, CancelToken cancel) {
  const World& world = *seat.world;
  Score score{.progress = progress_of(world, world.start)};
  std::optional<int> death;
  const State last =
      replay_episode(store, seat, {}, [&](const State&, const Round& round, const State& after) {
        score.progress = std::max(score.progress, progress_of(world, after));
        for (int agent = 0; agent < std::ssize(world.agents); ++agent) {
          if (round.has(agent) && !after.agents[agent].last.ok()) ++score.refused;
          if (!death && has_died(world, after, agent)) death = after.tick;
        }
      });
  score.status = last.status;
  score.fate_tick = score.ticks = last.tick;
  score.reward = mean_reward(last);

  const bool timed_out = last.status == Status::timed_out;
  if (last.status == Status::won) {
    score.fate = Fate::won;
  } else if (death) {
    score.fate = Fate::died;
    score.fate_tick = *death;
  } else if (last.status == Status::lost) {
    score.fate = Fate::lost;
  } else if (const auto tick = first_unwinnable_tick(store, seat, last.tick - (timed_out ? 1 : 0), cancel)) {
    score.fate = Fate::unwinnable;
    score.fate_tick = *tick;
  } else {
    score.fate = timed_out ? Fate::timed_out : Fate::running;
  }
  return score;
}

}  // namespace mcpworld::tools
