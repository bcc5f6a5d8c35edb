// The table of effects. A new one is a value of Change, a function and a row here.
#include <algorithm>

#include "runtime/base/json_writer.h"
#include "runtime/world/components/combat.h"
#include "runtime/world/queries.h"
#include "runtime/world/terms.h"

namespace mcpworld {
namespace {

// An effect's arguments in a state.
struct Doing {
  const World& world;
  State& state;
  const Effect& effect;
  const Bindings& bindings;

  EntityId id(size_t index) const { return entity_of(effect.args[index], bindings); }
  EntityState& entity(size_t index) const { return state.entities[id(index)]; }
  int number(size_t index) const { return number_of(world, state, effect.args[index], bindings); }
};

template <bool On>
void write_flag(const Doing& d) {
  const auto bit = std::ranges::find(kFlagNames, d.effect.args[1].word) - kFlagNames.begin();
  d.entity(0).set(static_cast<Flags>(1 << bit), On);
}

// The counter becomes Kept * itself + Sign * the argument.
template <int Kept, int Sign>
void write_counter(const Doing& d) {
  const int slot = slot_of(d.world, d.effect.args[0], d.bindings);
  if (slot < 0) return;
  const int64_t value = int64_t{Kept} * d.state.values[slot] + int64_t{Sign} * d.number(1);
  d.state.values[slot] =
      static_cast<int32_t>(std::clamp<int64_t>(value, -kMaxCounterValue, kMaxCounterValue));
}

void add_health(const Doing& d) { change_health(d.world, d.state, d.id(0), d.number(1)); }

void remove_entity(const Doing& d) { take_out_of_play(d.world, d.state, d.id(0)); }

bool put_at(const Doing& d, int x, int y) {
  if (x < 0 || y < 0 || x >= d.world.bounds.width || y >= d.world.bounds.height) return false;
  if (!tile_at(d.world, d.state, {x, y}).walkable) return false;
  EntityState& moved = d.entity(0);
  moved.pos = {x, y};
  moved.parent = kNoEntity;
  moved.set(kHeld | kGone, false);
  return true;
}

bool put_beside(const Doing& d) {
  const int agent = d.world.traits[d.id(1)].agent;
  const Pos pos = agent >= 0 ? agent_position(d.world, d.state, agent) : position(d.state, d.id(1));
  return put_at(d, pos.x, pos.y);
}

void spawn_entity(const Doing& d) {
  // An agent's game is over once it is gone.
  if (!d.entity(0).is(kGone) || d.world.traits[d.id(0)].agent >= 0) return;
  if (put_beside(d)) d.entity(0).health = static_cast<int16_t>(d.world.entity(d.id(0)).health);
}

void teleport_to_cell(const Doing& d) {
  if (!d.entity(0).is(kGone)) put_at(d, d.number(1), d.number(2));
}

void teleport_to_entity(const Doing& d) {
  if (!d.entity(0).is(kGone)) put_beside(d);
}

std::string term_text(const Doing& d, const Term& term) {
  if (term.kind == TermKind::word) return term.word;
  bool names_entity =
      term.kind == TermKind::entity || term.kind == TermKind::actor || term.kind == TermKind::each;
  if (term.kind == TermKind::argument) {
    const Action& action = *d.bindings.action;
    const ParameterKind kind = d.world.spec.actions[action.custom].parameters[term.value].kind;
    // A player's words stay in quotes, so that they cannot pass for the world's own.
    if (kind == ParameterKind::text) return json_string(action.arguments[term.value].text);
    if (kind == ParameterKind::choice) return action.arguments[term.value].text;
    names_entity = kind == ParameterKind::entity;
  }
  return names_entity ? d.world.entity(entity_of(term, d.bindings)).id
                      : std::to_string(number_of(d.world, d.state, term, d.bindings));
}

// Sends the text at `first`, each "{}" in it replaced by the next argument.
void send(const Doing& d, size_t first, uint64_t listeners, bool is_private) {
  if (d.state.messages.size() >= kMaxMessagesPerRound) return;
  std::string_view rest = d.effect.args[first].word;
  std::string text;
  for (size_t next = first + 1; next < d.effect.args.size(); ++next) {
    const size_t gap = rest.find("{}");
    if (gap == std::string_view::npos) break;
    text.append(rest.substr(0, gap)).append(term_text(d, d.effect.args[next]));
    rest.remove_prefix(gap + 2);
  }
  d.state.messages.push_back({kNoEntity, text.append(rest), listeners, is_private});
}

void announce_to_all(const Doing& d) {
  uint64_t listeners = 0;
  for (size_t agent = 0; agent < d.state.agents.size(); ++agent) {
    if (d.state.agents[agent].status == Status::running) listeners |= uint64_t{1} << agent;
  }
  send(d, 0, listeners, false);
}

void tell_one(const Doing& d) {
  const int agent = d.world.traits[d.id(0)].agent;
  if (agent >= 0 && d.state.agents[agent].status == Status::running) send(d, 1, uint64_t{1} << agent, true);
}

void give_reward(const Doing& d) {
  const int agent = d.world.traits[d.id(0)].agent;
  if (agent >= 0 && d.state.agents[agent].status == Status::running) {
    d.state.agents[agent].round_reward += d.effect.args[1].amount;
  }
}

template <void (*Function)(const Doing&)>
void does(const World& world, State& state, const Effect& effect, const Bindings& bindings) {
  Function({world, state, effect, bindings});
}

constexpr EffectInfo kEffects[] = {
    {"set_flag", "ef", "turns flag {1} of {0} on", does<write_flag<true>>},
    {"clear_flag", "ef", "turns flag {1} of {0} off", does<write_flag<false>>},
    {"set", "cn", "sets {0} to {1}", does<write_counter<0, 1>>},
    {"add", "cn", "adds {1} to {0}", does<write_counter<1, 1>>},
    {"subtract", "cn", "takes {1} from {0}", does<write_counter<1, -1>>},
    {"health", "en", "adds {1} to the health of {0}, up to what it began with", does<add_health>},
    {"spawn", "ee", "brings {0} into play in the cell of {1}", does<spawn_entity>},
    {"remove", "e", "takes {0} out of play; what it carried stays", does<remove_entity>},
    {"teleport", "enn", "moves {0} to ({1},{2})", does<teleport_to_cell>},
    {"teleport_to", "ee", "moves {0} to the cell of {1}", does<teleport_to_entity>},
    {"announce", "w|t*", "tells every agent {0}", does<announce_to_all>},
    {"tell", "ew|t*", "tells {0} alone {1}", does<tell_one>},
    {"reward", "ea", "gives {0} a reward of {1}", does<give_reward>},
};
static_assert(std::size(kEffects) == static_cast<size_t>(Change::reward) + 1);

}  // namespace

std::span<const EffectInfo> effect_table() { return kEffects; }

}  // namespace mcpworld
