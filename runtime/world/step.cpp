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

struct VerbRules {
  Outcome (*judge)(const World&, const State&, EntityId, const Action&);
  void (*apply)(const World&, State&, EntityId, const Action&, const Outcome&);
  bool works_while_frozen;
};

Outcome always_works(const World&, const State&, EntityId, const Action&) { return {}; }
void changes_nothing(const World&, State&, EntityId, const Action&, const Outcome&) {}

// In the order of Verb.
constexpr VerbRules kVerbRules[] = {
    {always_works, changes_nothing, true}, {judge_move, apply_move, false},
    {judge_pick, apply_pick, false},       {judge_place, apply_place, false},
    {judge_toggle, apply_toggle, false},   {judge_attack, apply_attack, false},
    {always_works, apply_say, true},       {judge_use, apply_use, true},
};
static_assert(std::size(kVerbRules) == kVerbNames.size());

void take_turn(const World& world, State& state, EntityId actor, std::span<const Action> choices) {
  const int agent = world.traits[actor].agent;
  if (agent < 0) {
    run_script(world, state, actor, choices);
    const Pos pos = state.entities[actor].pos;
    if (pos != kNowhere && tile_at(world, state, pos).deadly) take_out_of_play(world, state, actor);
  } else if (state.agents[agent].status == Status::running) {
    const Outcome outcome = perform(world, state, actor, choices[agent]);
    state.agents[agent].last = outcome;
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
  const VerbRules& rules = kVerbRules[static_cast<size_t>(action.verb)];
  const EntityState& body = state.entities[actor];
  if (body.is(kGone) || (body.is(kFrozen) && !rules.works_while_frozen)) return {Refusal::frozen};
  return rules.judge(world, state, actor, action);
}

Outcome perform(const World& world, State& state, EntityId actor, const Action& action) {
  const Outcome outcome = judge(world, state, actor, action);
  if (outcome.ok()) kVerbRules[static_cast<size_t>(action.verb)].apply(world, state, actor, action, outcome);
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
