#include "runtime/world/components/custom.h"

#include <algorithm>

#include "runtime/world/advice.h"
#include "runtime/world/queries.h"
#include "runtime/world/terms.h"

namespace mcpworld {
namespace {

void apply_effects(const World& world, State& state, std::span<const Effect> effects,
                   const Bindings& bindings) {
  for (const Effect& effect : effects) {
    for_each_binding(world, state, mentions(effect.args, TermKind::each), bindings,
                     [&](const Bindings& bound) { info(effect.change).apply(world, state, effect, bound); });
  }
}

}  // namespace

bool may_use(const World& world, EntityId actor, const CustomAction& action) {
  return action.users.empty() || std::ranges::any_of(action.users, [&](const std::string& name) {
           return answers_to(world.entity(actor), name);
         });
}

Outcome judge_use(const World& world, const State& state, EntityId actor, const Action& action) {
  if (action.custom < 0 || !may_use(world, actor, world.spec.actions[action.custom]))
    return {Refusal::unknown_action};
  const CustomAction& custom = world.spec.actions[action.custom];
  for (size_t i = 0; i < custom.parameters.size(); ++i) {
    const auto named = static_cast<EntityId>(action.arguments[i].value);
    if (custom.parameters[i].kind == ParameterKind::entity && !can_see(world, state, actor, named)) {
      return {Refusal::out_of_reach, kUnknownEntity};
    }
  }
  for (size_t i = 0; i < custom.when.size(); ++i) {
    if (!holds(world, state, custom.when[i], {.actor = actor, .action = &action})) {
      return {.refusal = Refusal::condition_fails, .cell = {action.custom, static_cast<int>(i)}};
    }
  }
  return {};
}

void apply_use(const World& world, State& state, EntityId actor, const Action& action, const Outcome&) {
  apply_effects(world, state, world.spec.actions[action.custom].effects, {.actor = actor, .action = &action});
}

void run_triggers(const World& world, State& state) {
  int slot = world.first_trigger_slot;
  for (const Trigger& trigger : world.spec.triggers) {
    int32_t& spent = state.values[slot++];
    const bool each =
        std::ranges::any_of(trigger.when, [](const Rule& rule) { return mentions(rule, TermKind::each); });
    for_each_binding(world, state, each, {}, [&](const Bindings& bindings) {
      if (spent != 0 || !all_hold(world, state, trigger.when, bindings)) return;
      spent = trigger.once ? 1 : 0;
      apply_effects(world, state, trigger.effects, bindings);
    });
  }
}

}  // namespace mcpworld
