#include "runtime/world/objective.h"

#include <algorithm>

#include "runtime/world/components/combat.h"
#include "runtime/world/queries.h"

namespace mcpworld {
namespace {

void advance_rule(const World& world, State& state, const Rule& rule, const Bindings& bindings) {
  if (rule.check != Check::in_order) {
    for (const Rule& part : rule.rules) advance_rule(world, state, part, bindings);
    return;
  }
  for (int32_t& done = state.values[rule.slot]; done < std::ssize(rule.rules); ++done) {
    advance_rule(world, state, rule.rules[done], bindings);
    if (!holds(world, state, rule.rules[done], bindings)) break;
  }
}

bool any_holds(const World& world, const State& state, const std::vector<Rule>& rules,
               const Bindings& bindings) {
  return std::ranges::any_of(rules, [&](const Rule& rule) { return holds(world, state, rule, bindings); });
}

void end_game(const World& world, State& state, size_t agent, Status ending) {
  const Rewards& rewards = world.rewards(static_cast<int>(agent));
  AgentState& player = state.agents[agent];
  player.status = ending;
  if (ending == Status::won)
    player.round_reward += rewards.win.value_or(1 - 0.9 * (double(state.tick) / world.max_steps));
  if (ending == Status::lost) player.round_reward += rewards.lose;
}

// A one-agent game ends with the agent where it fell; with several, the others play on without it.
void judge_deaths(const World& world, State& state) {
  for (size_t agent = 0; agent < world.agents.size(); ++agent) {
    if (state.agents[agent].status != Status::running) continue;
    const EntityId id = world.agents[agent];
    const EntityState& body = state.entities[id];
    if (!body.is(kGone) && !tile_at(world, state, body.pos).deadly) continue;
    end_game(world, state, agent, Status::lost);
    if (world.agents.size() > 1) take_out_of_play(world, state, id);
  }
}

}  // namespace

void advance_ordered_rules(const World& world, State& state) {
  const auto advance = [&](const std::vector<Rule>& rules, EntityId actor) {
    for (const Rule& rule : rules) advance_rule(world, state, rule, {.actor = actor});
  };
  advance(world.spec.rules, kNoEntity);
  advance(world.spec.fail_when, kNoEntity);
  for (const EntityId agent : world.agents) {
    advance(world.entity(agent).rules, agent);
    advance(world.entity(agent).fail_when, agent);
  }
}

[[gnu::flatten]] void judge_endings(const World& world, State& state) {
  judge_deaths(world, state);
  const bool all_fail = any_holds(world, state, world.spec.fail_when, {});
  const bool shared_win = !world.spec.rules.empty() && all_hold(world, state, world.spec.rules);
  bool someone_won = false;
  for (size_t agent = 0; agent < world.agents.size(); ++agent) {
    const Bindings bindings{.actor = world.agents[agent]};
    const EntitySpec& own = world.entity(bindings.actor);
    if (state.agents[agent].status != Status::running) {
      // Nothing to judge, but an earlier win still counts for the episode.
    } else if (all_fail || any_holds(world, state, own.fail_when, bindings)) {
      end_game(world, state, agent, Status::lost);
    } else if (own.rules.empty() ? shared_win : all_hold(world, state, own.rules, bindings)) {
      end_game(world, state, agent, Status::won);
    }
    someone_won = someone_won || state.agents[agent].status == Status::won;
  }

  const bool beaten = someone_won && world.spec.ending == Ending::first_win;
  const bool out_of_time = state.tick >= world.max_steps;
  bool running = false;
  bool timed_out = false;
  for (size_t agent = 0; agent < world.agents.size(); ++agent) {
    AgentState& player = state.agents[agent];
    if (player.status == Status::running && (beaten || out_of_time)) {
      end_game(world, state, agent, beaten ? Status::lost : Status::timed_out);
    }
    player.reward += player.round_reward;
    running = running || player.status == Status::running;
    timed_out = timed_out || player.status == Status::timed_out;
  }
  if (!running) state.status = someone_won ? Status::won : timed_out ? Status::timed_out : Status::lost;
}

}  // namespace mcpworld
