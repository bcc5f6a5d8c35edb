// The table of checks. A new one is a value of Check, a function and a row here.
#include <algorithm>
#include <climits>

#include "runtime/world/queries.h"
#include "runtime/world/terms.h"
#include "runtime/world/walk.h"

namespace mcpworld {
namespace {

// A rule's arguments in a state.
struct Asked {
  const World& world;
  const State& state;
  const Rule& rule;
  const Bindings& bindings;

  EntityId id(size_t index) const { return entity_of(rule.args[index], bindings); }
  const EntityState& entity(size_t index) const { return state.entities[id(index)]; }
  Pos pos(size_t index) const { return position(state, id(index)); }
  int number(size_t index) const { return number_of(world, state, rule.args[index], bindings); }
  bool part_holds(const Rule& part) const { return holds(world, state, part, bindings); }
};

bool held_by_an_agent(const Asked& q, const EntityState& item) {
  return item.is(kHeld) && q.world.traits[item.parent].agent >= 0;
}

bool within(const Asked& q, int distance) {
  const Pos a = q.pos(0);
  const Pos b = q.pos(1);
  return a != kNowhere && b != kNowhere && manhattan(a, b) <= distance;
}

bool check_held(const Asked& q) { return held_by_an_agent(q, q.entity(0)); }
bool check_open(const Asked& q) { return q.entity(0).is(kOpen); }
bool check_toggled(const Asked& q) { return q.entity(0).is(kToggled); }
bool check_on(const Asked& q) { return within(q, 0) && !q.entity(0).is(kHeld); }
bool check_inside(const Asked& q) { return is_inside(q.state, q.id(0), q.id(1)); }
bool check_near(const Asked& q) { return within(q, q.rule.args.size() > 2 ? q.number(2) : 1); }
bool check_holds(const Asked& q) { return is_holding(q.state, q.id(0), q.id(1)); }
bool check_alive(const Asked& q) { return !q.entity(0).is(kGone); }
bool check_agent(const Asked& q) { return q.world.traits[q.id(0)].agent >= 0; }
bool check_same(const Asked& q) { return q.id(0) == q.id(1); }
bool check_health(const Asked& q) { return q.entity(0).health >= q.number(1); }
bool check_equals(const Asked& q) { return q.number(0) == q.number(1); }
bool check_at_least(const Asked& q) { return q.number(0) >= q.number(1); }
bool check_all(const Asked& q) { return all_hold(q.world, q.state, q.rule.rules, q.bindings); }
bool check_in_order(const Asked& q) { return q.state.values[q.rule.slot] == std::ssize(q.rule.rules); }

bool check_at(const Asked& q) {
  const Pos pos = q.pos(0);
  return pos.x == q.number(1) && pos.y == q.number(2) && pos != kNowhere;
}

bool check_covered(const Asked& q) {
  const Pos pos = q.pos(0);
  return pos != kNowhere && std::ranges::any_of(q.world.movable_obstacles, [&](EntityId id) {
           return q.state.entities[id].pos == pos && q.world.traits[id].has(kPushable);
         });
}

bool check_reachable(const Asked& q) {
  return walk_toward(q.world, q.state, q.id(0), q.pos(1), 1, INT_MAX).arrives;
}

bool check_carrying(const Asked& q) {
  return std::ranges::any_of(q.world.carriables, [&](EntityId id) {
    return held_by_an_agent(q, q.state.entities[id]) && q.world.entity(id).color == q.rule.args[0].word &&
           (q.rule.args.size() < 2 || q.world.entity(id).type == q.rule.args[1].word);
  });
}

bool check_leads(const Asked& q) {
  const Term& counter = q.rule.args[0];
  const int slot = slot_of(q.world, counter, q.bindings);
  if (slot < 0 || !q.world.spec.counters[counter.value].per_agent) return false;
  const int first = q.world.counter_slots[counter.value];
  for (int other = first; other < first + std::ssize(q.world.agents); ++other) {
    if (other != slot && q.state.values[other] >= q.state.values[slot]) return false;
  }
  return true;
}

bool check_chose(const Asked& q) {
  return q.bindings.action->arguments[q.rule.args[0].value].text == q.rule.args[1].word;
}

bool check_any(const Asked& q) {
  return std::ranges::any_of(q.rule.rules, [&](const Rule& part) { return q.part_holds(part); });
}

template <bool (*Function)(const Asked&), bool Wanted = true>
bool when(const World& world, const State& state, const Rule& rule, const Bindings& bindings) {
  return Function({world, state, rule, bindings}) == Wanted;
}

constexpr CheckInfo kChecks[] = {
    {"is_held", "e", "{0} is held", when<check_held>},
    {"not_held", "e", "{0} is not held", when<check_held, false>},
    {"is_open", "e", "{0} is open", when<check_open>},
    {"not_open", "e", "{0} is closed", when<check_open, false>},
    {"is_toggled", "e", "{0} is switched on", when<check_toggled>},
    {"not_toggled", "e", "{0} is switched off", when<check_toggled, false>},
    {"on", "ee", "{0} is on {1}", when<check_on>},
    {"inside", "ee", "{0} is inside {1}", when<check_inside>},
    {"near", "ee|n", "{0} is within {2} of {1}", when<check_near>},
    {"at", "enn", "{0} is at ({1},{2})", when<check_at>},
    {"covered", "e", "something is pushed onto {0}", when<check_covered>},
    {"reachable", "ee", "{0} can walk to {1}", when<check_reachable>},
    {"carrying", "w|w", "a {0} {1} is held", when<check_carrying>},
    {"holds", "ee", "{0} holds {1}", when<check_holds>},
    {"is_alive", "e", "{0} is in play", when<check_alive>},
    {"not_alive", "e", "{0} is dead or gone", when<check_alive, false>},
    {"is_agent", "e", "{0} is an agent", when<check_agent>},
    {"same", "ee", "{0} is {1}", when<check_same>},
    {"health_at_least", "en", "{0} has at least {1} health", when<check_health>},
    {"equals", "nn", "{0} equals {1}", when<check_equals>},
    {"at_least", "nn", "{0} is at least {1}", when<check_at_least>},
    {"less_than", "nn", "{0} is less than {1}", when<check_at_least, false>},
    {"leads", "c", "{0} is higher than every other agent's", when<check_leads>},
    {"chose", "pw", "{0} is {1}", when<check_chose>},
    {"all", "r*", "all of: {0}", when<check_all>},
    {"any", "r*", "one of: {0}", when<check_any>},
    {"not", "r", "it is not so that {0}", when<check_all, false>},
    {"in_order", "r*", "in this order: {0}", when<check_in_order>},
};
static_assert(std::size(kChecks) == static_cast<size_t>(Check::in_order) + 1);

}  // namespace

std::span<const CheckInfo> check_table() { return kChecks; }

bool holds(const World& world, const State& state, const Rule& rule, const Bindings& bindings) {
  return kChecks[static_cast<size_t>(rule.check)].holds(world, state, rule, bindings);
}

bool all_hold(const World& world, const State& state, std::span<const Rule> rules, const Bindings& bindings) {
  return std::ranges::all_of(rules, [&](const Rule& rule) { return holds(world, state, rule, bindings); });
}

Rule rule(Check check, std::initializer_list<int> entities, std::initializer_list<int> numbers) {
  Rule made{.check = check};
  for (const int id : entities) made.args.push_back(entity_term(id));
  for (const int number : numbers) made.args.push_back(number_term(number));
  return made;
}

Rule combined(Check check, std::vector<Rule> rules) { return {.check = check, .rules = std::move(rules)}; }

}  // namespace mcpworld
