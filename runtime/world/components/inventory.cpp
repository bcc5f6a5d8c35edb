#include "runtime/world/components/inventory.h"

#include <algorithm>

#include "runtime/world/components/target.h"

namespace mcpworld {
namespace {

bool takes_things_in(const World& world, const State& state, EntityId id) {
  const World::Traits& traits = world.traits[id];
  return traits.has(kContainer) && (!traits.has(kOpenable) || state.entities[id].is(kOpen));
}

// With facing movement a drop needs empty floor ahead, unless a container or surface is there.
Outcome find_place_ahead(const World& world, const State& state, EntityId actor) {
  const auto receives = [&](EntityId id) { return world.traits[id].has(kContainer | kSurface); };
  const Outcome found = find_target(world, state, actor, kNoEntity, receives);
  if (found.ok() && receives(found.target)) return found;
  const Pos cell = ahead(state.entities[actor].pos, state.entities[actor].dir);
  if (!found.ok() && is_safe(world, state, cell)) return {};
  return {.refusal = Refusal::no_room_ahead, .cell = cell};
}

}  // namespace

Outcome judge_pick(const World& world, const State& state, EntityId actor, const Action& action) {
  Outcome outcome = find_target(world, state, actor, action.target, [&](EntityId id) {
    return world.traits[id].has(kPickable) && !state.entities[id].is(kHeld);
  });
  if (!outcome.ok()) return outcome;
  const World::Traits& item = world.traits[outcome.target];
  const World::Traits& hands = world.traits[actor];
  const auto in_hand = [&](EntityId id) { return is_holding(state, actor, id); };
  if (!item.has(kPickable)) {
    outcome.refusal = Refusal::not_pickable;
  } else if (state.entities[outcome.target].is(kHeld)) {
    outcome.refusal = Refusal::already_held;
    outcome.other = state.entities[outcome.target].parent;
  } else if (!hands.has(kHolder) || (hands.takes != 0 && (hands.takes & item.tags) == 0)) {
    outcome.refusal = Refusal::not_taken;
  } else if (std::ranges::count_if(world.carriables, in_hand) >= world.entity(actor).capacity) {
    outcome.refusal = Refusal::hands_full;
  }
  return outcome;
}

void apply_pick(const World&, State& state, EntityId actor, const Action&, const Outcome& outcome) {
  EntityState& item = state.entities[outcome.target];
  item.pos = kNowhere;
  item.parent = actor;
  item.set(kHeld, true);
}

Outcome judge_place(const World& world, const State& state, EntityId actor, const Action& action) {
  const auto first_held =
      std::ranges::find_if(world.carriables, [&](EntityId id) { return is_holding(state, actor, id); });
  if (first_held == world.carriables.end()) return {Refusal::nothing_held};
  const EntityId item = action.item == kNoEntity ? *first_held : action.item;
  if (item < 0 || !is_holding(state, actor, item)) return {Refusal::item_not_held};

  Outcome outcome{.target = action.target};
  if (action.target == kNoEntity && world.facing()) outcome = find_place_ahead(world, state, actor);
  outcome.other = item;
  if (outcome.target == kNoEntity) return outcome;
  if (action.target != kNoEntity && !in_reach(world, state, actor, action.target)) {
    outcome.refusal = Refusal::out_of_reach;
  } else if (outcome.target == item || is_inside(state, outcome.target, item)) {
    outcome.refusal = Refusal::into_itself;
  } else if (!takes_things_in(world, state, outcome.target) && !world.traits[outcome.target].has(kSurface)) {
    outcome.refusal =
        world.traits[outcome.target].has(kContainer) ? Refusal::container_closed : Refusal::not_a_receptacle;
  }
  return outcome;
}

void apply_place(const World& world, State& state, EntityId actor, const Action&, const Outcome& outcome) {
  const EntityState& body = state.entities[actor];
  EntityState& item = state.entities[outcome.other];
  item.set(kHeld, false);
  item.parent = kNoEntity;
  if (outcome.target == kNoEntity) {
    item.pos = world.facing() ? ahead(body.pos, body.dir) : body.pos;
  } else if (takes_things_in(world, state, outcome.target)) {
    item.parent = outcome.target;
  } else {
    item.pos = position(state, outcome.target);
  }
}

}  // namespace mcpworld
