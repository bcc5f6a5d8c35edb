#include "runtime/world/advice.h"

#include <algorithm>

#include "runtime/world/queries.h"
#include "runtime/world/step.h"
#include "runtime/world/terms.h"

namespace mcpworld {
namespace {

// A refusal whose cause is out of sight must not show in the list.
bool seems_to_work(const World& world, const State& state, EntityId actor, const Action& action) {
  const Outcome outcome = judge(world, state, actor, action);
  if (outcome.ok()) return true;
  if (outcome.refusal == Refusal::worked_by_switch) {
    return !can_see(world, state, actor, outcome.other) && !state.entities[outcome.target].is(kLocked);
  }
  return world.bounds.contains(outcome.cell) && !can_see_cell(world, state, actor, outcome.cell);
}

void add_moves(const World& world, const State& state, EntityId actor, const View& view,
               std::vector<Action>& actions) {
  constexpr Move kGridMoves[] = {Move::up, Move::down, Move::left, Move::right};
  constexpr Move kFacingMoves[] = {Move::forward, Move::turn_left, Move::turn_right};
  const EntityState& body = state.entities[actor];
  for (const Move move : world.facing() ? std::span<const Move>(kFacingMoves) : kGridMoves) {
    const Pos next = ahead(body.pos, move < Move::forward ? static_cast<Dir>(move) : body.dir);
    if (move <= Move::forward && view.sees(next) && world.spec.legend[view.tile(next)].deadly) continue;
    const bool unseen = move <= Move::forward && world.bounds.contains(next) && !view.sees(next);
    if (unseen || seems_to_work(world, state, actor, move_action(move))) actions.push_back(move_action(move));
  }
}

}  // namespace

std::vector<Action> available_actions(const World& world, const State& state, int agent, const View& view) {
  const EntityId actor = world.agents[agent];
  std::vector<Action> actions;
  if (state.agents[agent].status != Status::running || state.entities[actor].is(kFrozen)) return actions;
  actions.reserve(8);
  add_moves(world, state, actor, view, actions);

  const auto offer = [&](const Action& action) {
    if (seems_to_work(world, state, actor, action)) actions.push_back(action);
  };
  const std::vector<EntityId> held = held_by(world, state, actor);
  const auto offer_places = [&](EntityId target) {
    for (const EntityId item : held)
      offer(action_on(Verb::place, target, held.size() > 1 ? item : kNoEntity));
  };
  for (const SeenEntity& seen : view.entities) {
    if (seen.id == actor || !in_reach(world, state, actor, seen.id)) continue;
    const World::Traits& traits = world.traits[seen.id];
    if (traits.has(kPickable)) offer(action_on(Verb::pick, seen.id));
    if (traits.has(kOpenable | kToggleable)) offer(action_on(Verb::toggle, seen.id));
    if (traits.has(kContainer | kSurface)) offer_places(seen.id);
    if (seen.state.health > 0) offer(action_on(Verb::attack, seen.id));
  }
  offer_places(kNoEntity);
  return actions;
}

std::vector<int> available_custom_actions(const World& world, const State& state, int agent) {
  const EntityId actor = world.agents[agent];
  std::vector<int> available;
  if (state.agents[agent].status != Status::running) return available;
  for (size_t index = 0; index < world.spec.actions.size(); ++index) {
    const CustomAction& action = world.spec.actions[index];
    const auto may_hold = [&](const Rule& rule) {
      return mentions(rule, TermKind::argument) || holds(world, state, rule, {.actor = actor});
    };
    if (may_use(world, actor, action) && std::ranges::all_of(action.when, may_hold)) {
      available.push_back(static_cast<int>(index));
    }
  }
  return available;
}

}  // namespace mcpworld
