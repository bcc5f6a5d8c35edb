#include "runtime/render/scene.h"

#include <algorithm>

#include "runtime/render/entity_art.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

constexpr uint8_t kActedOn = 1 << 4;

bool earlier_cell(const SeenEntity* a, const SeenEntity* b) {
  return a->pos.y != b->pos.y ? a->pos.y < b->pos.y : a->pos.x < b->pos.x;
}

}  // namespace

Scene::Scene(const World& world, const PictureOptions& options)
    : world_(world), terrain_(world.spec.legend), draws_entities_(options.entities) {
  if (!options.plan.empty()) trace(options.plan);
}

void Scene::trace(const Plan& plan) {
  route_.resize(world_.bounds.area());
  const auto note = [&](Pos pos, uint8_t bit) {
    if (world_.bounds.contains(pos)) route_[world_.bounds.index(pos)] |= bit;
  };
  const size_t agents = world_.agents.size();
  State state = world_.start;
  std::vector<Pos> from(agents);
  for (size_t first = 0; first + agents <= plan.size() && state.status == Status::running; first += agents) {
    for (size_t i = 0; i < agents; ++i) {
      from[i] = position(state, world_.agents[i]);
      const Action& action = plan[first + i];
      if (action.verb == Verb::move) continue;
      const EntityId target = judge(world_, state, world_.agents[i], action).target;
      if (target >= 0) note(position(state, target), kActedOn);
    }
    play_round(world_, state, {&plan[first], agents});
    for (size_t i = 0; i < agents; ++i) {
      for (const Dir dir : kDirs) {
        if (position(state, world_.agents[i]) != ahead(from[i], dir)) continue;
        note(from[i], side_bit(dir));
        note(ahead(from[i], dir), side_bit(turned(dir, 2)));
      }
    }
  }
}

void Scene::show(const View& view) {
  view_ = &view;
  by_cell_.clear();
  if (!draws_entities_) return;
  for (const SeenEntity& seen : view.entities) by_cell_.push_back(&seen);
  std::stable_sort(by_cell_.begin(), by_cell_.end(), earlier_cell);
}

const Stamps& Scene::stamps_at(Pos pos) {
  stamps_.clear();
  if (!view_->sees(pos)) return stamps_;
  terrain_.add(*view_, pos, stamps_);

  const uint8_t route = route_.empty() ? 0 : route_[world_.bounds.index(pos)];
  if ((route & ~kActedOn) != 0) {
    stamps_.push_back({sprites().mark("stop")});
    for (const Dir dir : kDirs) {
      if ((route & side_bit(dir)) != 0)
        stamps_.push_back({.sprite = sprites().mark("step"), .pose = pointing(dir)});
    }
  }

  const SeenEntity probe{.pos = pos};
  const auto [first, last] = std::equal_range(by_cell_.begin(), by_cell_.end(), &probe, earlier_cell);
  if (first != last) add_entities(world_, {first, last}, stamps_);
  if ((route & kActedOn) != 0) stamps_.push_back({sprites().mark("act")});
  return stamps_;
}

}  // namespace mcpworld
