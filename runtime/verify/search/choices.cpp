#include "runtime/verify/search/choices.h"

#include <algorithm>

#include "runtime/world/advice.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

constexpr int kMostValues = 128;            // of one integer parameter
constexpr size_t kMostUses = 1024;          // of one custom action
constexpr size_t kMostArguments = 131'072;  // of all uses together

}  // namespace

ChoiceLister::ChoiceLister(const Problem& problem) : problem_(problem) {
  const std::vector<CustomAction>& customs = problem.world.spec.actions;
  for (size_t index = 0; index < customs.size(); ++index) {
    std::vector<Action> tuples{{.verb = Verb::use, .custom = static_cast<int16_t>(index)}};
    const size_t most =
        std::min(kMostUses, kMostArguments / customs.size() / (1 + customs[index].parameters.size()));
    for (const Parameter& parameter : customs[index].parameters) {
      const std::vector<Argument> values = values_for(parameter);
      const size_t count = std::min(tuples.size() * values.size(), most);
      complete_ = complete_ && count == tuples.size() * values.size();
      std::vector<Action> longer;
      longer.reserve(count);
      for (size_t i = 0; i < count; ++i) {
        longer.emplace_back(tuples[i / values.size()]).arguments.push_back(values[i % values.size()]);
      }
      tuples.swap(longer);
    }
    uses_.insert(uses_.end(), tuples.begin(), tuples.end());
  }
}

std::vector<Argument> ChoiceLister::values_for(const Parameter& parameter) {
  std::vector<Argument> values;
  const auto add = [&](int value, const std::string& text = {}) {
    const Argument argument{value, text};
    if (std::ranges::find(values, argument) == values.end()) values.push_back(argument);
  };
  const auto add_around = [&](int number) {
    for (const int value : {number, number + 1, number - 1}) {
      if (value >= parameter.min && value <= parameter.max && values.size() < kMostValues) add(value);
    }
  };
  switch (parameter.kind) {
    case ParameterKind::choice:
      for (const std::string& choice : parameter.choices) add(static_cast<int>(values.size()) + 1, choice);
      break;
    case ParameterKind::entity:
      for (size_t id = 0; id < problem_.profiles.size(); ++id) values.push_back({static_cast<int>(id)});
      break;
    case ParameterKind::text:
      // A check can only compare text with a word of its own.
      for (const Rule* check : problem_.checks) {
        if (check->check == Check::chose) add(0, check->args[1].word);
      }
      add(0, std::string(values.size() + 1, '?'));
      break;
    case ParameterKind::integer:
      if (int64_t{parameter.max} - parameter.min < kMostValues) {
        for (int value = parameter.min; value <= parameter.max; ++value) add(value);
        break;
      }
      complete_ = false;
      for (const Counter& counter : problem_.world.spec.counters) add_around(counter.start);
      for (const Rule* check : problem_.checks) {
        for (const Term& term : check->args) {
          if (term.kind == TermKind::number) add_around(term.value);
        }
      }
      for (const int number : {0, parameter.min, parameter.max}) add_around(number);
  }
  return values;
}

// When others act too, what is refused now may work by the time of this agent's turn.
void ChoiceLister::offer(const State& state, EntityId actor, const Action& action,
                         std::vector<Action>& out) const {
  if (!problem_.solo || judge(problem_.world, state, actor, action).ok()) out.push_back(action);
}

void ChoiceLister::list(const State& state, int agent, std::vector<Action>& out) const {
  const EntityId actor = problem_.world.agents[agent];
  // With nothing else going on, a wait only asks for a verdict on a state that has not had one.
  if (!problem_.still || state.tick == problem_.start.tick) out.emplace_back();
  if (!is_running(state, agent)) {
    if (out.empty()) out.emplace_back();
    return;
  }
  if (problem_.world.facing()) {
    for (const Move move : {Move::forward, Move::turn_left, Move::turn_right})
      offer(state, actor, move_action(move), out);
  } else {
    for (const Dir dir : kDirs) offer(state, actor, move_action(dir), out);
  }
  list_handling(state, actor, out);
  for (const Action& use : uses_) {
    if (may_use(problem_.world, actor, problem_.world.spec.actions[use.custom]))
      offer(state, actor, use, out);
  }
}

void ChoiceLister::list_handling(const State& state, EntityId actor, std::vector<Action>& out) const {
  const World& world = problem_.world;
  const Pos here = position(state, actor);
  const auto offer_places = [&](EntityId target) {
    for (const EntityId item : world.carriables) {
      if (is_holding(state, actor, item)) offer(state, actor, place_action(world, actor, item, target), out);
    }
  };
  for (const EntityId id : problem_.targets) {
    const bool may_meet =
        !problem_.solo && (problem_.profiles[id].mobile || problem_.profiles[actor].affected ||
                           world.traits[actor].has(kPickable | kPushable));
    if (!may_meet && manhattan(position(state, id), here) > 1) continue;
    if (problem_.worth_picking(state, id) && !is_holding(state, actor, id)) {
      offer(state, actor, action_on(Verb::pick, id), out);
    }
    if (problem_.worth_toggling(state, id)) offer(state, actor, action_on(Verb::toggle, id), out);
    if (world.entity(id).health > 0 && id != actor) offer(state, actor, action_on(Verb::attack, id), out);
    if (world.traits[id].has(kContainer | kSurface)) offer_places(id);
  }
  offer_places(kNoEntity);
}

}  // namespace mcpworld
