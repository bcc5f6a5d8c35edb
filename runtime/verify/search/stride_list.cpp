// Which strides are worth trying from a state.
#include <algorithm>

#include "runtime/verify/search/strides.h"
#include "runtime/world/advice.h"
#include "runtime/world/components/combat.h"
#include "runtime/world/step.h"
#include "runtime/world/terms.h"

namespace mcpworld {

class Strider::Listing {
 public:
  Listing(Strider& strider, State& state, const Relaxation::Outline& advice, int agent,
          std::vector<Stride>& out)
      : strider_(strider),
        problem_(strider.problem_),
        world_(strider.world_),
        state_(state),
        advice_(advice),
        agent_(agent),
        actor_(world_.agents[agent]),
        held_(held_by(world_, state, actor_)),
        out_(out) {}

  void list() {
    strider_.routes_.flood(state_, actor_);
    if (!state_.entities[actor_].is(kFrozen)) {
      for (const EntityId id : problem_.targets) add_handling(id);
      for (const Rule* check : problem_.checks) add_errands(*check);
      add_small_change();
    }
    for (const Action& use : strider_.lister_.uses()) add_use(use);
  }

 private:
  using Kind = Relaxation::Kind;

  int due(Kind kind, int subject, const Rule* check = nullptr) const {
    const auto advised = std::ranges::find_if(advice_.deeds, [&](const Relaxation::Deed& deed) {
      return deed.kind == kind && deed.subject == subject && deed.check == check;
    });
    if (advised == advice_.deeds.end()) return Stride::kUnadvised;
    if (kind != Kind::pick) return Stride::kAtOnce;
    int soonest = advised->wanted_at;
    for (const Relaxation::Deed& deed : advice_.deeds) {
      if (deed.kind == Kind::pick) soonest = std::min(soonest, deed.wanted_at);
    }
    return advised->wanted_at - soonest;
  }

  void add(Stride stride) {
    stride.agent = agent_;
    out_.push_back(std::move(stride));
  }

  // Only if the agent can get to `area`, which is around `anchor` if there is one.
  void add_at(const Diamond& area, EntityId anchor, Stride stride) {
    stride.distance = strider_.routes_.distance_to(area);
    stride.area = area;
    stride.anchor = anchor;
    if (stride.distance != RouteFinder::kNoRoute) add(std::move(stride));
  }

  bool can_unlock(EntityId id) const {
    return !state_.entities[id].is(kLocked) ||
           std::ranges::any_of(held_, [&](EntityId key) { return unlocks(world_, key, id); });
  }

  void add_handling(EntityId id) {
    const World::Traits& traits = world_.traits[id];
    const Diamond beside{position(state_, id), 1};
    if (id == actor_ || is_shut_in(world_, state_, id)) return;
    if (strider_.routes_.distance_to(beside) == RouteFinder::kNoRoute) return;
    if (problem_.worth_toggling(state_, id) && can_unlock(id)) {
      add_at(beside, id, {.action = action_on(Verb::toggle, id), .due = due(Kind::toggle, id)});
    }
    if (problem_.worth_picking(state_, id) && !state_.entities[id].is(kHeld)) {
      Stride pick{.action = action_on(Verb::pick, id), .due = due(Kind::pick, id)};
      if (std::ssize(held_) < world_.entity(actor_).capacity) add_at(beside, id, pick);
      for (size_t index = 0; std::ssize(held_) >= world_.entity(actor_).capacity && index < held_.size();
           ++index) {
        Stride swap = pick;
        swap.shed = held_[index];
        // What is in hand may have a use first.
        if (swap.due != Stride::kUnadvised && problem_.worth_picking(state_, swap.shed)) ++swap.due;
        add_at(beside, id, std::move(swap));
      }
    }
    if (state_.entities[id].health > 0 && damage_of(world_, state_, actor_) > 0) {
      add_at(beside, id, {.action = action_on(Verb::attack, id), .due = due(Kind::attack, id)});
    }
    if (traits.has(kContainer | kSurface)) {
      for (const EntityId item : held_)
        add_at(beside, id, {.action = place_action(world_, actor_, item, id)});
    }
    if (traits.has(kPushable) && state_.entities[id].pos != kNowhere) add_pushes(id);
  }

  void add_pushes(EntityId box) {
    const Pos pos = state_.entities[box].pos;
    for (const Dir dir : kDirs) {
      const int distance = strider_.routes_.distance_to({ahead(pos, dir, -1), 0});
      if (distance == RouteFinder::kNoRoute || !is_safe(world_, state_, ahead(pos, dir))) continue;
      Stride push = push_stride(world_, agent_, box, dir);
      push.distance = distance;
      push.due = due(Kind::push, box);
      add(std::move(push));
    }
  }

  // The thing in the agent's hands that `id` is, or is in.
  EntityId handle_of(EntityId id) const {
    while (id != kNoEntity && state_.entities[id].parent != actor_) id = state_.entities[id].parent;
    return id;
  }

  // Going, or taking something, to where a check wants it.
  void add_errands(const Rule& check) {
    if (mentions(check.args, TermKind::argument)) return;
    const int when = due(Kind::satisfy, kNoEntity, &check);
    const auto add_delivery = [&](EntityId item, EntityId target) {
      if (item == kNoEntity || target == kNoEntity || !world_.traits[target].has(kContainer | kSurface))
        return;
      add_at({position(state_, target), 1}, target,
             {.action = place_action(world_, actor_, item, target), .due = when});
    };
    if (check.check == Check::inside && is_literal(check))
      add_delivery(handle_of(check.entity(0)), check.entity(1));
    if (check.check == Check::covered && is_literal(check)) {
      for (const EntityId item : held_) {
        if (!world_.traits[item].has(kPushable)) continue;
        add_at({position(state_, check.entity(0)), 0}, check.entity(0),
               {.action = place_action(world_, actor_, item), .due = when});
      }
    }
    if (!is_about_place(check) || !has_literal_numbers(check)) return;
    problem_.for_each_destination(
        state_, check, actor_, [&](EntityId carried, EntityId anchor, const Diamond& area) {
          // Being somewhere lasts only until the next errand, so it is left until last.
          const int last = when == Stride::kUnadvised ? when : Relaxation::kAtTheEnd + 1;
          if (!area.contains(state_.entities[actor_].pos)) add_at(area, anchor, {.due = last});
          if (carried == actor_) return;
          add_at(area, anchor, {.action = place_action(world_, actor_, handle_of(carried)), .due = when});
          add_delivery(handle_of(carried), anchor);
        });
  }

  // What gets out of corners that the other strides lead into: a step aside, emptying the hands,
  // handing something over.
  void add_small_change() {
    for (const EntityId item : held_) {
      add({.shed = item});
      for (const int other : problem_.players) {
        if (other == agent_ || !is_running(state_, other)) continue;
        const EntityId taker = world_.agents[other];
        add_at({position(state_, taker), 1}, taker, {.action = place_action(world_, actor_, item)});
      }
    }
    for (const Dir dir : kDirs) add_at({ahead(state_.entities[actor_].pos, dir), 0}, kNoEntity, {});
  }

  void add_use(const Action& use) {
    const CustomAction& custom = world_.spec.actions[use.custom];
    if (!may_use(world_, actor_, custom)) return;
    strider_.budget_.spend(1);
    const Stride stride{.action = use, .due = due(Kind::use, use.custom)};
    if (judge(world_, state_, actor_, use).ok()) {
      add(stride);
      if (problem_.players.size() > 1) add({.action = use, .together = true, .due = stride.due});
      return;
    }
    // Perhaps all that it lacks is being somewhere else.
    const Bindings bindings{.actor = actor_, .action = &use};
    const Rule* lacking = nullptr;
    for (const Rule& condition : custom.when) {
      if (holds(world_, state_, condition, bindings)) continue;
      if (!is_about_place(condition) || !has_literal_numbers(condition)) return;
      lacking = &condition;
    }
    if (lacking == nullptr) {
      const auto unseen = std::ranges::find(custom.parameters, ParameterKind::entity, &Parameter::kind);
      if (unseen == custom.parameters.end() ||
          use.arguments[unseen - custom.parameters.begin()].value == actor_)
        return;
      const auto id = static_cast<EntityId>(use.arguments[unseen - custom.parameters.begin()].value);
      return add_at({position(state_, id), 1}, id, stride);
    }
    if (lacking->check == Check::at) return add_at(wanted_cells(*lacking, kNowhere), kNoEntity, stride);
    const EntityId first = entity_of(lacking->args[0], bindings);
    const EntityId anchor =
        carrier_of(state_, first) == actor_ ? entity_of(lacking->args[1], bindings) : first;
    add_at(wanted_cells(*lacking, position(state_, anchor)), anchor, stride);
  }

  Strider& strider_;
  const Problem& problem_;
  const World& world_;
  State& state_;
  const Relaxation::Outline& advice_;
  int agent_;
  EntityId actor_;
  std::vector<EntityId> held_;
  std::vector<Stride>& out_;
};

std::vector<Stride> Strider::list(State& state, const Relaxation::Outline& advice) {
  std::vector<Stride> strides;
  for (const int agent : problem_.players) {
    const bool on_the_map = state.entities[world_.agents[agent]].pos != kNowhere;
    if (is_running(state, agent) && on_the_map && !budget_.overdrawn())
      Listing(*this, state, advice, agent, strides).list();
    budget_.spend_cells(8 * (problem_.targets.size() + problem_.checks.size()) +
                        strides.size() * advice.deeds.size() / 8);
  }
  const bool awaits_trigger =
      std::ranges::count(advice.deeds, Relaxation::Kind::trigger, &Relaxation::Deed::kind) > 0;
  if (!problem_.still)
    strides.push_back({.distance = 1, .due = awaits_trigger ? Relaxation::kAtTheEnd : Stride::kUnadvised});
  return strides;
}

}  // namespace mcpworld
