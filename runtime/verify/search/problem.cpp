#include "runtime/verify/search/problem.h"

#include <algorithm>

#include "runtime/verify/search/round_cost.h"
#include "runtime/world/components/mechanisms.h"
#include "runtime/world/step.h"
#include "runtime/world/terms.h"

namespace mcpworld {
namespace {

// A plan in hand is replayed even if the budget was small, or has just run out.
constexpr int64_t kGraceForReplay = 16'000'000;

bool may_be_entity(const Term& term, const CustomAction* within) {
  return term.kind != TermKind::argument || within->parameters[term.value].kind == ParameterKind::entity;
}

// Counters, speech and rewards leave every entity as it is.
bool changes_an_entity(Change change) {
  return change != Change::set && change != Change::add && change != Change::subtract &&
         change != Change::announce && change != Change::tell && change != Change::reward;
}

bool moves_an_entity(Change change) {
  return changes_an_entity(change) && change != Change::set_flag && change != Change::clear_flag;
}

}  // namespace

Problem::Problem(const World& played, const State& from, int side, int last_tick, uint64_t idle)
    : world(played),
      start(from),
      winners(played.sides[side]),
      limit(last_tick),
      idle_agents(idle),
      profiles(played.traits.size()) {
  const Spec& spec = world.spec;
  turns = world.facing();
  note_rules(spec.rules);
  note_rules(spec.fail_when);
  for (const EntityId id : world.agents) {
    if (plays(id)) players.push_back(world.traits[id].agent);
    turns = turns || world.sight(id).kind == SightKind::cone;
    note_rules(world.entity(id).rules);
    note_rules(world.entity(id).fail_when);
  }
  for (const CustomAction& action : spec.actions) {
    note_rules(action.when, &action);
    note_effects(action.effects, &action);
  }
  for (const Trigger& trigger : spec.triggers) {
    note_rules(trigger.when);
    note_effects(trigger.effects);
  }
  note_scripts();
  solo = players.size() == 1 && !has_roamers;
  still = solo && !timed && spec.actions.empty() && spec.triggers.empty() &&
          !world.traits[world.agents[players[0]]].has(kPickable | kPushable);
  seeded = seeded || (spec.order != Order::definition && !solo);
  timed = timed || seeded;
  note_entities();
  note_cover();
  round_cost = cost_of_a_round(world);
}

void Problem::note_rules(const std::vector<Rule>& rules, const CustomAction* within) {
  for (const Rule& rule : rules) {
    note_rules(rule.rules, within);
    if (rule.args.empty()) continue;
    checks.push_back(&rule);
    timed = timed || mentions(rule.args, TermKind::tick);
    reads_paths = reads_paths || rule.check == Check::reachable;
    for (const Term& term : rule.args) {
      if (may_be_entity(term, within))
        for_each_meaning(term, [&](EntityId id) { profiles[id].named = true; });
    }
    if (rule.check != Check::carrying) continue;
    for (const EntityId id : world.carriables) {
      if (world.entity(id).color == rule.args[0].word) profiles[id].useful = true;
    }
  }
}

void Problem::note_effects(const std::vector<Effect>& effects, const CustomAction* within) {
  for (const Effect& effect : effects) {
    const bool spoken = effect.change == Change::announce || effect.change == Change::tell;
    timed = timed || (!spoken && mentions(effect.args, TermKind::tick));
    if (!changes_an_entity(effect.change)) continue;
    for (const Term& term : effect.args) {
      if (may_be_entity(term, within))
        for_each_meaning(term, [&](EntityId id) { profiles[id].named = true; });
    }
    for_each_meaning(effect.args[0], [&](EntityId id) {
      profiles[id].affected = true;
      profiles[id].mobile = profiles[id].mobile || moves_an_entity(effect.change);
    });
  }
}

void Problem::note_scripts() {
  for (const EntityId id : world.actors) {
    const std::optional<Script>& script = world.entity(id).script;
    if (!script || script->kind == ScriptKind::idle) continue;
    has_roamers = true;
    profiles[id].mobile = true;
    seeded = seeded || script->kind == ScriptKind::random;

    if (script->target != kNoEntity) profiles[script->target].named = true;
    for (const Action& action : script->actions) {
      if (action.target >= 0) profiles[action.target].named = true;
    }
  }
}

void Problem::note_entities() {
  for (size_t index = 0; index < profiles.size(); ++index) {
    const auto id = static_cast<EntityId>(index);
    const World::Traits& traits = world.traits[id];
    const EntitySpec& thing = world.entity(id);
    Profile& profile = profiles[id];
    const bool target = traits.has(kPickable | kPushable | kOpenable | kToggleable | kContainer | kSurface) ||
                        thing.health > 0;
    profile.mobile = profile.mobile || traits.has(kPickable | kPushable) || traits.agent >= 0 ||
                     thing.health > 0 || is_breakable_box(world, id) ||
                     start.entities[id].parent != kNoEntity;
    profile.useful = profile.useful || profile.named || traits.obstacle || traits.blocks != 0 ||
                     has_roamers || traits.has(kContainer | kSurface | kOpenable | kToggleable | kHolder) ||
                     thing.damage > 0;
    if (target) targets.push_back(id);
    if (profile.mobile || profile.affected || traits.has(kOpenable | kToggleable)) changing.push_back(id);
    if (traits.has(kOpenable | kToggleable) && (start.entities[id].is(kLocked) || profile.affected)) {
      locks.push_back(id);
    }
  }
  for (const EntityId id : world.carriables) {
    profiles[id].key = std::ranges::any_of(locks, [&](EntityId lock) { return unlocks(world, id, lock); });
  }
}

void Problem::note_cover() {
  for (const Rule& clause : world.objective(winners[0])) {
    if (is_fixed_cover(clause)) to_cover.push_back(start.entities[clause.entity(0)].pos);
  }
  std::ranges::sort(to_cover, {}, [&](Pos pos) { return world.bounds.index(pos); });
  to_cover.erase(std::unique(to_cover.begin(), to_cover.end()), to_cover.end());
}

Progress Problem::advance(State& state, std::span<const Action> choices, StateBudget& budget) const {
  budget.spend(round_cost);
  play_round(world, state, choices);
  if (state.tick >= world.max_steps) {
    for (AgentState& agent : state.agents) {
      if (agent.status == Status::timed_out) state.status = agent.status = Status::running;
    }
  }
  return progress(state);
}

Progress Problem::progress(const State& state) const {
  size_t won = 0;
  size_t running = 0;
  for (const int agent : winners) {
    won += state.agents[agent].status == Status::won ? 1 : 0;
    running += is_running(state, agent) ? 1 : 0;
  }
  const bool each_must_win =
      world.spec.ending == Ending::all_done && !world.entity(world.agents[winners[0]]).rules.empty();
  if (each_must_win && won + running < winners.size()) return Progress::lost;
  if (running > 0) return Progress::open;
  return won > 0 ? Progress::won : Progress::lost;
}

bool Problem::wins(Plan& plan, StateBudget& budget) const {
  State state = start;
  for (size_t done = 0; done + seats() <= plan.size() && !budget.overdrawn(kGraceForReplay);
       done += seats()) {
    const Progress now = advance(state, std::span(plan).subspan(done, seats()), budget);
    if (now == Progress::won) plan.resize(done + seats());
    if (now != Progress::open) return now == Progress::won;
  }
  return false;
}

bool Problem::worth_picking(const State& state, EntityId id) const {
  if (!world.traits[id].has(kPickable)) return false;
  if (profiles[id].useful) return true;
  return profiles[id].key && std::ranges::any_of(locks, [&](EntityId lock) {
           return (state.entities[lock].is(kLocked) || profiles[lock].affected) && unlocks(world, id, lock);
         });
}

bool Problem::worth_toggling(const State& state, EntityId id) const {
  const World::Traits& traits = world.traits[id];
  if (!traits.has(kOpenable | kToggleable) || traits.worked_by != kNoEntity) return false;
  if (profiles[id].named || !world.entity(id).controls.empty() || is_breakable_box(world, id)) return true;
  if (!traits.has(kOpenable)) return false;
  // Closing can only keep someone out, or make a door that is `pushable` stand to be pushed, or
  // make a container that is a surface too take things on top.
  return !state.entities[id].is(kOpen) || has_roamers || reads_paths || traits.has(kPushable | kSurface);
}

}  // namespace mcpworld
