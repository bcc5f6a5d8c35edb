#include "runtime/generate/walkthrough/together.h"

#include <numeric>

#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

bool can_go_ahead(const World& world, const State& state, EntityId hero, const Action& action) {
  if (!judge(world, state, hero, action).ok()) return false;
  if (action.verb != Verb::move || action.move > Move::forward) return true;
  const EntityState& body = state.entities[hero];
  return is_safe(world, state, ahead(body.pos, world.facing() ? body.dir : static_cast<Dir>(action.move)));
}

}  // namespace

std::optional<Plan> play_together(const World& world, const Plan& turns) {
  const size_t heroes = world.agents.size();
  std::vector<size_t> next(heroes);
  std::iota(next.begin(), next.end(), 0);
  State state = world.start;
  Plan plan;
  while (state.status == Status::running && plan.size() < turns.size()) {
    for (size_t hero = 0; hero < heroes; ++hero) {
      size_t& turn = next[hero];
      while (turn < turns.size() && turns[turn].verb == Verb::wait) turn += heroes;
      const bool ready = turn < turns.size() && can_go_ahead(world, state, world.agents[hero], turns[turn]);
      plan.push_back(ready ? turns[turn] : Action{});
      if (ready) turn += heroes;
    }
    play_round(world, state, std::span(plan).last(heroes));
  }
  return state.status == Status::won ? std::optional(std::move(plan)) : std::nullopt;
}

}  // namespace mcpworld
