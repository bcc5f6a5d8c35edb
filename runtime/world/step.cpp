#include "runtime/world/step.h"

#include "runtime/base/rng.h"
#include "runtime/world/components/combat.h"
#include "runtime/world/components/custom.h"
#include "runtime/world/components/inventory.h"
#include "runtime/world/components/mechanisms.h"
#include "runtime/world/components/movement.h"
#include "runtime/world/components/scripts.h"
#include "runtime/world/components/talk.h"
#include "runtime/world/objective.h"

namespace mcpworld {
namespace {

Outcome always_works(const World&, const State&, EntityId, const Action&) { return {}; }
void changes_nothing(const World&, State&, EntityId, const Action&, const Outcome&) {}

template <auto Judge, auto Apply, Flags BarredBy = kGone | kFrozen>
struct VerbRules {
  static Outcome judge(const World& world, const State& state, EntityId actor, const Action& action) {
    return state.entities[actor].is(BarredBy) ? Outcome{Refusal::frozen} : Judge(world, state, actor, action);
  }

  static void perform(const World& world, State& state, EntityId actor, const Action& action,
                      Outcome& outcome) {
    outcome = judge(world, state, actor, action);
    if (outcome.ok()) Apply(world, state, actor, action, outcome);
  }
};

// The table of verbs. A switch, unlike an array of function pointers, lets a move be inlined.
template <typename Visit>
[[gnu::always_inline]] inline auto with_rules_of(Verb verb, const Visit& visit) {
  switch (verb) {
    case Verb::move: return visit(VerbRules<judge_move, apply_move>());
    case Verb::pick: return visit(VerbRules<judge_pick, apply_pick>());
    case Verb::place: return visit(VerbRules<judge_place, apply_place>());
    case Verb::toggle: return visit(VerbRules<judge_toggle, apply_toggle>());
    case Verb::attack: return visit(VerbRules<judge_attack, apply_attack>());
    case Verb::say: return visit(VerbRules<always_works, apply_say, kGone>());
    case Verb::use: return visit(VerbRules<judge_use, apply_use, kGone>());
    case Verb::wait: break;
  }
  return visit(VerbRules<always_works, changes_nothing, kGone>());
}

[[gnu::flatten]] void take_turn(const World& world, State& state, EntityId actor,
                                std::span<const Action> choices) {
  const int agent = world.traits[actor].agent;
  if (agent < 0) {
    run_script(world, state, actor, choices);
    const Pos pos = state.entities[actor].pos;
    if (pos != kNowhere && tile_at(world, state, pos).deadly) take_out_of_play(world, state, actor);
  } else if (state.agents[agent].status == Status::running) {
    const Action& action = choices[agent];
    with_rules_of(action.verb,
                  [&](auto rules) { rules.perform(world, state, actor, action, state.agents[agent].last); });
  }
}

void take_shuffled_turns(const World& world, State& state, std::span<const Action> choices) {
  const bool everyone = world.spec.order == Order::random;
  std::vector<EntityId> shuffled = everyone ? world.actors : world.agents;
  Rng(state.seed, static_cast<uint64_t>(state.tick) * (kMaxEntities + 1)).shuffle(shuffled);
  auto next = shuffled.begin();
  for (const EntityId actor : world.actors) {
    take_turn(world, state, everyone || world.traits[actor].agent >= 0 ? *next++ : actor, choices);
  }
}

}  // namespace

Outcome judge(const World& world, const State& state, EntityId actor, const Action& action) {
  return with_rules_of(action.verb, [&](auto rules) { return rules.judge(world, state, actor, action); });
}

Outcome perform(const World& world, State& state, EntityId actor, const Action& action) {
  Outcome outcome;
  with_rules_of(action.verb, [&](auto rules) { rules.perform(world, state, actor, action, outcome); });
  return outcome;
}

void settle(const World& world, State& state) {
  if (!world.spec.triggers.empty()) run_triggers(world, state);
  if (world.has_ordered_rules) advance_ordered_rules(world, state);
  judge_endings(world, state);
}

void play_round(const World& world, State& state, std::span<const Action> choices) {
  if (state.status != Status::running) return;
  ++state.tick;
  state.messages.clear();
  for (size_t agent = 0; agent < state.agents.size(); ++agent) {
    AgentState& player = state.agents[agent];
    player.round_reward = player.status == Status::running ? world.rewards(static_cast<int>(agent)).step : 0;
  }
  if (world.spec.order == Order::definition) {
    for (const EntityId actor : world.actors) take_turn(world, state, actor, choices);
  } else {
    take_shuffled_turns(world, state, choices);
  }
  settle(world, state);
}

State replay(const World& world, std::span<const Action> plan) {
  State state = world.start;
  const size_t seats = world.agents.size();
  for (; plan.size() >= seats && state.status == Status::running; plan = plan.subspan(seats)) {
    play_round(world, state, plan.first(seats));
  }
  return state;
}

}  // namespace mcpworld
