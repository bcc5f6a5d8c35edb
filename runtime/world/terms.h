// The values of a rule's or an effect's arguments in a state.
#pragma once

#include "runtime/world/world.h"

namespace mcpworld {

inline EntityId entity_of(TermKind kind, int value, const Bindings& bindings) {
  if (kind == TermKind::entity) return static_cast<EntityId>(value);
  if (kind == TermKind::argument) return static_cast<EntityId>(bindings.action->arguments[value].value);
  return kind == TermKind::actor ? bindings.actor : bindings.each;
}
inline EntityId entity_of(const Term& term, const Bindings& bindings) {
  return entity_of(term.kind, term.value, bindings);
}

// Where State::values keeps a counter term; -1 if its owner turns out not to be an agent.
int slot_of(const World& world, const Term& counter, const Bindings& bindings);

int number_of(const World& world, const State& state, const Term& term, const Bindings& bindings);

// Whether a term of this kind, or a counter owned by one, occurs.
bool mentions(std::span<const Term> terms, TermKind kind);
bool mentions(const Rule& rule, TermKind kind);

// Calls `visit(bindings)` once; or, if `each`, once for every living agent as "$each".
template <typename Visit>
void for_each_binding(const World& world, const State& state, bool each, Bindings bindings,
                      const Visit& visit) {
  if (!each || bindings.each != kNoEntity) {
    visit(bindings);
    return;
  }
  for (const EntityId agent : world.agents) {
    bindings.each = agent;
    if (!state.entities[agent].is(kGone)) visit(bindings);
  }
}

}  // namespace mcpworld
