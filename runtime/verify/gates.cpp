#include "runtime/verify/gates.h"

#include <algorithm>

#include "runtime/verify/search/decide.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

std::optional<Mechanism> mechanism_of(const World& world, EntityId id) {
  const EntitySpec& thing = world.entity(id);
  if (thing.is_agent()) return world.agents.size() > 1 ? std::optional(Mechanism::agent) : std::nullopt;
  if (!thing.controls.empty()) {
    const bool swaps =
        std::ranges::any_of(thing.controls, [](const Control& control) { return !control.cells.empty(); });
    return swaps ? Mechanism::bridge : Mechanism::lever;
  }
  if (thing.has(kOpenable) && (thing.flags & kOpen) == 0 && world.traits[id].worked_by == kNoEntity) {
    if ((thing.flags & kLocked) != 0) return Mechanism::lock;
    if (thing.is_door()) return Mechanism::door;
    if (std::ranges::find(world.spec.entities, id, &EntitySpec::parent) != world.spec.entities.end()) {
      return Mechanism::container;
    }
  }
  if (thing.has(kPushable)) return Mechanism::pushable;
  return std::nullopt;
}

// A thing that is in the way, and that no rule or lock has a use for.
bool is_mere_obstacle(const Problem& problem, EntityId id) {
  const World::Traits& traits = problem.world.traits[id];
  const EntitySpec& thing = problem.world.entity(id);
  const bool wanted = std::ranges::any_of(problem.checks, [&](const Rule* check) {
    return check->check == Check::carrying && check->args[0].word == thing.color;
  });
  return traits.obstacle && traits.has(kPickable) && !traits.has(kContainer) && thing.parent == kNoEntity &&
         !problem.profiles[id].named && !problem.profiles[id].key && !wanted;
}

// What a box covers where it stands stays covered once it can no longer be pushed.
void keep_covered(const Spec& spec, Pos cell, std::vector<Rule>& rules) {
  for (Rule& rule : rules) {
    keep_covered(spec, cell, rule.rules);
    if (rule.check == Check::covered && is_literal(rule) && spec.entities[rule.entity(0)].pos == cell)
      rule = {};
  }
}

// Locked, with itself for a key.
void seal(Spec& spec, EntityId id) {
  spec.entities[id].flags |= kLocked;
  spec.entities[id].locked_by = id;
  spec.entities[id].components &= ~kPickable;
}

Spec without(const World& world, const Gate& gate) {
  Spec spec = world.spec;
  EntitySpec& thing = spec.entities[gate.entity];
  switch (gate.kind) {
    case Mechanism::lever:
    case Mechanism::bridge:
      // The switch still flips, so a rule about the switch itself proves nothing about what it works.
      for (const Control& control : std::exchange(thing.controls, {})) {
        if (control.entity != kNoEntity) seal(spec, control.entity);
      }
      break;
    case Mechanism::pushable:
      keep_covered(spec, thing.pos, spec.rules);
      thing.components = (thing.components & ~kPushable) | kBlocking;
      break;
    case Mechanism::obstacle: thing.components = (thing.components & ~kPickable) | kBlocking; break;
    default: seal(spec, gate.entity);
  }
  return spec;
}

// The entities that the plan toggles, pushes or picks, and the agents who do more than wait.
std::vector<bool> used_by(const Problem& problem, const Plan& plan) {
  const World& world = problem.world;
  std::vector<bool> used(world.traits.size());
  State state = problem.start;
  StateBudget free(0, {});
  for (size_t done = 0; done < plan.size(); done += problem.seats()) {
    problem.advance(state, std::span(plan).subspan(done, problem.seats()), free);
    for (int agent = 0; agent < problem.seats(); ++agent) {
      if (plan[done + agent].verb != Verb::wait) used[world.agents[agent]] = true;
      if (const EntityId target = state.agents[agent].last.target; target >= 0) used[target] = true;
    }
  }
  return used;
}

Verdict is_needed(const Problem& problem, const Gate& gate, const Plan& plan, StateBudget& budget) {
  const World& world = problem.world;
  Verdict winnable = Verdict::unknown;
  if (gate.kind == Mechanism::agent) {
    const int idle = world.traits[gate.entity].agent;
    winnable =
        decide({world, world.start, 0, problem.limit, uint64_t{1} << idle}, Effort::verdict, {}, budget)
            .verdict;
  } else {
    winnable = decide_variant(without(world, gate), problem.limit, plan, budget);
  }
  if (winnable == Verdict::unknown) return winnable;
  return winnable == Verdict::no ? Verdict::yes : Verdict::no;
}

}  // namespace

std::vector<Gate> examine_gates(const Problem& problem, const Plan& plan, int64_t states,
                                CancelToken cancel) {
  const std::vector<bool> used = used_by(problem, plan);
  std::vector<Gate> gates;
  for (const EntityId id : problem.changing) {
    std::optional<Mechanism> kind = mechanism_of(problem.world, id);
    if (!kind && is_mere_obstacle(problem, id)) kind = Mechanism::obstacle;
    // Only a scripted character could have used it without the plan showing that.
    const bool in_doubt = used[id] || (problem.has_roamers && kind != Mechanism::agent);
    if (kind) gates.push_back({*kind, id, in_doubt ? Verdict::unknown : Verdict::no});
  }
  int64_t open = std::ranges::count(gates, Verdict::unknown, &Gate::needed);
  for (Gate& gate : gates) {
    if (gate.needed != Verdict::unknown || states <= 0) continue;
    // Most are settled far below their share, so each may draw on part of the others'.
    StateBudget budget(2 * states / (1 + open--), cancel);
    gate.needed = is_needed(problem, gate, plan, budget);
    states -= budget.spent();
  }
  return gates;
}

}  // namespace mcpworld
