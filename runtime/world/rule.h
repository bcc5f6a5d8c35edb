// Rules (checks on a state) and effects (changes to one): a name from a table, with arguments.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/world/limits.h"

namespace mcpworld {

struct World;
struct State;

enum class TermKind : uint8_t {
  entity,    // "gem": `value` is its EntityId
  number,    // 3: `value`
  word,      // text, a colour, a flag's name: `word`
  amount,    // 0.5: `amount`
  actor,     // "$actor": who performs the custom action, or whose objective this is
  each,      // "$each": every living agent in turn
  argument,  // "$target": `value` is the index of the custom action's parameter
  counter,   // "meeting", "votes.ann": `value` is the counter's index; see `owner`
  living,    // "living", "living.crew": how many agents live, of the team or role in `word`
  tick,      // "tick"
};

struct Term {
  TermKind kind = TermKind::entity;
  int value = 0;
  // Whose value of a per-agent counter, as the kind and value of an entity term.
  TermKind owner_kind = TermKind::entity;
  int owner = kNoEntity;
  double amount = 0;
  std::string word;

  bool operator==(const Term&) const = default;
};

inline Term entity_term(int id) { return {.kind = TermKind::entity, .value = id}; }
inline Term number_term(int number) { return {.kind = TermKind::number, .value = number}; }
inline Term word_term(std::string word) { return {.kind = TermKind::word, .word = std::move(word)}; }

// In the order of check_table(). `negation` is spelt "not".
enum class Check : uint8_t {
  is_held,
  not_held,
  is_open,
  not_open,
  is_toggled,
  not_toggled,
  on,
  inside,
  near,
  at,
  covered,
  reachable,
  carrying,  // (colour, type?): an agent holds such an item
  holds,     // (agent, item)
  is_alive,
  not_alive,
  is_agent,
  same,
  health_at_least,
  equals,
  at_least,
  less_than,
  leads,
  chose,
  all,
  any,
  negation,
  in_order,
};

struct Rule {
  Check check = Check::all;
  std::vector<Term> args;
  std::vector<Rule> rules;  // of all, any, not and in_order
  int slot = -1;            // in_order: where State::values counts the steps done; set by World

  // For arguments known to be literal, as in every objective that names no "$actor" or counter.
  EntityId entity(size_t index) const { return static_cast<EntityId>(args[index].value); }
  int number(size_t index, int otherwise = 0) const {
    return index < args.size() ? args[index].value : otherwise;
  }
  bool operator==(const Rule& other) const {
    return check == other.check && args == other.args && rules == other.rules;
  }
};

// rule(Check::near, {gem, crate}, {2}): the entities, then the numbers.
Rule rule(Check check, std::initializer_list<int> entities, std::initializer_list<int> numbers = {});
Rule combined(Check check, std::vector<Rule> rules);

// In the order of effect_table().
enum class Change : uint8_t {
  set_flag,
  clear_flag,
  set,
  add,
  subtract,
  health,
  spawn,
  remove,
  teleport,
  teleport_to,
  announce,
  tell,
  reward,
};

struct Effect {
  Change change = Change::set;
  std::vector<Term> args;
  bool operator==(const Effect&) const = default;
};

struct Action;

// What the "$" terms stand for.
struct Bindings {
  EntityId actor = kNoEntity;
  EntityId each = kNoEntity;
  const Action* action = nullptr;
};

// A signature has a letter for each argument: e entity, n number, c counter, w word, f flag name,
// p choice parameter, a amount, t any term, r rule. Those after "|" may be left out; "*" repeats the last.
struct CheckInfo {
  std::string_view name;
  std::string_view signature;
  std::string_view english;  // with {0}, {1}... for the arguments
  bool (*holds)(const World&, const State&, const Rule&, const Bindings&);
};
std::span<const CheckInfo> check_table();
inline const CheckInfo& info(Check check) { return check_table()[static_cast<size_t>(check)]; }

struct EffectInfo {
  std::string_view name;
  std::string_view signature;
  std::string_view english;
  void (*apply)(const World&, State&, const Effect&, const Bindings&);
};
std::span<const EffectInfo> effect_table();
inline const EffectInfo& info(Change change) { return effect_table()[static_cast<size_t>(change)]; }

bool holds(const World& world, const State& state, const Rule& rule, const Bindings& bindings = {});
bool all_hold(const World& world, const State& state, std::span<const Rule> rules,
              const Bindings& bindings = {});

}  // namespace mcpworld
