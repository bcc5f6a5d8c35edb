#include "runtime/world/terms.h"

#include <algorithm>

#include "runtime/world/queries.h"

namespace mcpworld {

int slot_of(const World& world, const Term& counter, const Bindings& bindings) {
  const int first = world.counter_slots[counter.value];
  if (!world.spec.counters[counter.value].per_agent) return first;
  const int agent = world.traits[entity_of(counter.owner_kind, counter.owner, bindings)].agent;
  return agent < 0 ? -1 : first + agent;
}

int number_of(const World& world, const State& state, const Term& term, const Bindings& bindings) {
  switch (term.kind) {
    case TermKind::argument: return bindings.action->arguments[term.value].value;
    case TermKind::tick: return state.tick;
    case TermKind::counter: {
      const int slot = slot_of(world, term, bindings);
      return slot < 0 ? 0 : state.values[slot];
    }
    case TermKind::living:
      return static_cast<int>(std::ranges::count_if(world.agents, [&](EntityId agent) {
        return !state.entities[agent].is(kGone) &&
               (term.word.empty() || answers_to(world.entity(agent), term.word));
      }));
    default: return term.value;
  }
}

bool mentions(std::span<const Term> terms, TermKind kind) {
  return std::ranges::any_of(terms, [&](const Term& term) {
    return term.kind == kind || (term.kind == TermKind::counter && term.owner_kind == kind);
  });
}

bool mentions(const Rule& rule, TermKind kind) {
  return mentions(rule.args, kind) ||
         std::ranges::any_of(rule.rules, [&](const Rule& part) { return mentions(part, kind); });
}

}  // namespace mcpworld
