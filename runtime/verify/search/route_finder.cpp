#include "runtime/verify/search/route_finder.h"

#include <algorithm>

namespace mcpworld {
namespace {

void gather_places(const std::vector<Rule>& rules, std::vector<const Rule*>& places) {
  for (const Rule& rule : rules) {
    gather_places(rule.rules, places);
    if (is_about_place(rule) && has_literal_numbers(rule)) places.push_back(&rule);
  }
}

bool would_lose(const World& world, const State& state, EntityId actor) {
  const auto fails = [&](const Rule& rule) { return holds(world, state, rule, {.actor = actor}); };
  return std::ranges::any_of(world.spec.fail_when, fails) ||
         std::ranges::any_of(world.entity(actor).fail_when, fails);
}

}  // namespace

RouteFinder::RouteFinder(const Problem& problem, const GroundPlan& ground, StateBudget& budget)
    : problem_(problem), ground_(ground), budget_(budget), footing_(ground.size()), queue_(ground.size()) {
  gather_places(problem.world.spec.fail_when, fatal_places_);
  for (const EntityId id : problem.world.agents)
    gather_places(problem.world.entity(id).fail_when, fatal_places_);
}

void RouteFinder::survey(State& state, EntityId actor) {
  ground_.survey(state, actor, footing_.data());
  budget_.spend_cells(footing_.size() / 8 + problem_.changing.size());
  for (const Rule* check : fatal_places_) {
    problem_.for_each_destination(state, *check, actor, [&](EntityId, EntityId, const Diamond& cells) {
      const Pos home = state.entities[actor].pos;
      cells.for_each_cell(problem_.world.bounds, [&](Pos pos) {
        uint8_t& footing = footing_[ground_.cell(pos)];
        if (footing != GroundPlan::kFree || budget_.overdrawn()) return;
        budget_.spend(problem_.round_cost);
        state.entities[actor].pos = pos;
        if (would_lose(problem_.world, state, actor)) footing = GroundPlan::kNever;
      });
      state.entities[actor].pos = home;
    });
  }
}

bool RouteFinder::find(State& state, EntityId actor, const Diamond& area, const std::function<bool()>& suits,
                       std::vector<Move>& moves) {
  survey(state, actor);
  EntityState& body = state.entities[actor];
  const EntityState home = body;
  const bool facing = problem_.world.facing();
  faced_.assign(ground_.size(), 0);
  visits_.clear();
  const auto add = [&](const Visit& visit) {
    const int bits = problem_.turns ? 1 << static_cast<int>(visit.dir) : 1;
    if ((faced_[visit.cell] & bits) != 0) return;
    faced_[visit.cell] |= bits;
    visits_.push_back(visit);
  };
  add({ground_.cell(home.pos), -1, home.pos, home.dir});
  int index = 0;
  for (; index < std::ssize(visits_); ++index) {
    const Visit here = visits_[index];
    if (area.contains(here.pos)) {
      body.pos = here.pos;
      body.dir = here.dir;
      budget_.spend(1);
      if (suits()) break;
    }
    for (const Dir dir : kDirs) {
      const int to = here.cell + ground_.step(dir);
      if (footing_[to] != GroundPlan::kFree || (facing && dir != here.dir)) continue;
      add({to, index, ahead(here.pos, dir), dir, facing ? Move::forward : static_cast<Move>(dir)});
    }
    if (!facing) continue;
    add({here.cell, index, here.pos, turned(here.dir, 3), Move::turn_left});
    add({here.cell, index, here.pos, turned(here.dir, 1), Move::turn_right});
  }
  body = home;
  budget_.spend_cells(2 * visits_.size());
  if (index == std::ssize(visits_)) return false;
  moves.clear();
  for (; index > 0; index = visits_[index].parent) moves.push_back(visits_[index].move);
  std::ranges::reverse(moves);
  return true;
}

void RouteFinder::flood(State& state, EntityId actor) {
  survey(state, actor);
  distances_.assign(ground_.size(), kNoRoute);
  int* last = queue_.data();
  *last++ = ground_.cell(state.entities[actor].pos);
  distances_[queue_[0]] = 0;
  footing_[queue_[0]] = GroundPlan::kNever;
  const std::array<int, 4> steps = ground_.steps();
  for (const int* next = queue_.data(); next != last; ++next) {
    for (const int step : steps) {
      const int to = *next + step;
      if (footing_[to] != GroundPlan::kFree) continue;
      footing_[to] = GroundPlan::kNever;
      distances_[to] = distances_[*next] + 1;
      *last++ = to;
    }
  }
  budget_.spend_cells(last - queue_.data());
}

int RouteFinder::distance_to(const Diamond& area) const {
  int nearest = kNoRoute;
  area.for_each_cell(problem_.world.bounds,
                     [&](Pos pos) { nearest = std::min(nearest, distances_[ground_.cell(pos)]); });
  if (area.radius > 2) budget_.spend_cells(std::min(ground_.size(), 2 * area.radius * area.radius));
  return nearest;
}

bool RouteFinder::is_out_of_the_way(Pos pos) const {
  const int cell = ground_.cell(pos);
  const auto is_free = [&](int offset) { return footing_[cell + offset] == GroundPlan::kFree; };
  int groups = 0;  // of free neighbours that are joined round the corners
  for (const Dir dir : kDirs) {
    const int side = ground_.step(dir);
    const int next = ground_.step(turned(dir, 1));
    if (footing_[cell + side] == GroundPlan::kBarred) return false;
    if (is_free(side) && !(is_free(side + next) && is_free(next))) ++groups;
  }
  return groups <= 1;
}

}  // namespace mcpworld
