// explain_refusal(): each refusal in words, with what would work.
#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/world/advice.h"
#include "runtime/world/english.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

// Lists stay short, since a refusal is read by a model that pays for each word.
constexpr size_t kMostNamed = 4;

std::string short_list(std::vector<std::string_view> names) {
  if (names.size() > kMostNamed) {
    names.resize(kMostNamed);
    names.emplace_back("...");
  }
  return join(names);
}

class Explainer {
 public:
  Explainer(const World& world, const State& state, int agent, const Outcome& outcome)
      : world_(world), state_(state), agent_(agent), actor_(world.agents[agent]), outcome_(outcome) {}

  std::string explain() const;

 private:
  bool sees(EntityId id) const { return can_see(world_, state_, actor_, id); }
  bool sees_cause() const { return can_see_cell(world_, state_, actor_, outcome_.cell); }
  std::string_view name(EntityId id) const {
    return sees(id) ? std::string_view(world_.entity(id).id) : "something";
  }

  View surroundings() const {
    const Pos pos = agent_position(world_, state_, agent_);
    View view;
    look(world_, state_, actor_, view, Rect{{pos.x - 1, pos.y - 1}, 3, 3});
    return view;
  }

  std::string open_moves() const {
    std::vector<std::string_view> moves;
    for (const Action& action : available_actions(world_, state_, agent_, surroundings())) {
      if (action.verb == Verb::move) moves.push_back(kMoveNames[static_cast<size_t>(action.move)]);
    }
    return moves.empty() ? "no move is open" : "you can move " + join(moves);
  }

  // `wanted` picks among the things in reach; `what` describes them.
  std::string nearby(Components wanted, std::string_view what) const {
    std::vector<std::string_view> names;
    for (const SeenEntity& seen : surroundings().entities) {
      if (seen.id != actor_ && world_.traits[seen.id].has(wanted) && !seen.state.is(kHeld) &&
          in_reach(world_, state_, actor_, seen.id)) {
        names.emplace_back(world_.entity(seen.id).id);
      }
    }
    if (!names.empty()) return fmt::format("in reach: {}", short_list(names));
    return fmt::format("{} {} first", world_.facing() ? "face" : "move next to", what);
  }

  std::string held() const {
    std::vector<std::string_view> names;
    for (const EntityId id : held_by(world_, state_, actor_)) names.emplace_back(world_.entity(id).id);
    return names.empty() ? "nothing" : short_list(names);
  }

  std::string barred_move() const {
    const Pos cell = outcome_.cell;
    std::string cause;
    if (outcome_.refusal == Refusal::push_blocked && sees(outcome_.target)) {
      cause = fmt::format("{} cannot be pushed that way, as {} is not free", name(outcome_.target),
                          describe(cell));
    } else if (outcome_.refusal == Refusal::not_walkable && !world_.bounds.contains(cell)) {
      cause = "that is the edge of the map";
    } else if (outcome_.refusal == Refusal::not_walkable && sees_cause()) {
      cause = fmt::format("{} is {}", describe(cell), tile_at(world_, state_, cell).name);
    } else if (outcome_.refusal == Refusal::blocked && sees(outcome_.other)) {
      cause = fmt::format("{} {}", name(outcome_.other), blocker_advice(outcome_.other));
    } else {
      cause = "something out of view blocks the way";
    }
    return cause + "; " + open_moves();
  }

  std::string blocker_advice(EntityId id) const {
    if (world_.traits[id].door) {
      if (const EntityId lever = world_.traits[id].worked_by; sees(lever))
        return fmt::format("is closed: toggle {}, which works it", name(lever));
      return state_.entities[id].is(kLocked) ? "is locked: toggle it while holding " + key_needed(id)
                                             : "is closed: toggle it";
    }
    return world_.traits[id].has(kPickable) ? "is in the way: pick it up or go around" : "is in the way";
  }

  std::string out_of_reach() const {
    if (!sees(outcome_.target)) return "nothing with that id is in view; observe lists the ids that are";
    const Pos pos = position(state_, outcome_.target);
    if (world_.facing()) {
      return fmt::format("{} is at {}, not in the cell ahead; face it first", name(outcome_.target),
                         describe(pos));
    }
    return fmt::format("{} is at {}, {} cells away; move next to it first", name(outcome_.target),
                       describe(pos), manhattan(pos, agent_position(world_, state_, agent_)));
  }

  std::string key_needed(EntityId id) const {
    const EntitySpec& lock = world_.entity(id);
    if (lock.locked_by != kNoEntity)
      return std::string(sees(lock.locked_by) ? name(lock.locked_by) : "the item that opens it");
    return lock.color.empty() ? "a key with no colour" : fmt::format("a {} key", lock.color);
  }

  std::string own_custom_actions() const {
    std::vector<std::string_view> names;
    for (const int index : available_custom_actions(world_, state_, agent_))
      names.emplace_back(world_.spec.actions[index].name);
    return names.empty() ? "none is available now" : "available: " + short_list(names);
  }

  std::string obstructed(std::string_view consequence) const {
    if (!sees_cause())
      return fmt::format("{} is stuck: something stands in the way of what it works", name(outcome_.target));
    return fmt::format("that would {} {} at {}; clear that cell first", consequence,
                       outcome_.other == actor_ ? "you" : name(outcome_.other), describe(outcome_.cell));
  }

  // A refusal is explained after the round, by when others may have taken its cause away.
  bool cause_has_passed() const {
    const auto now = [&](EntityId id, Flags flags) { return state_.entities[id].is(flags); };
    const auto has_left = [&](EntityId id) {
      return sees_cause() && state_.entities[id].pos != outcome_.cell;
    };
    switch (outcome_.refusal) {
      case Refusal::not_walkable: return sees_cause() && tile_at(world_, state_, outcome_.cell).walkable;
      case Refusal::blocked:
        return has_left(outcome_.other) || (sees_cause() && !blocks(world_, state_, outcome_.other, actor_));
      case Refusal::out_of_reach: return in_reach(world_, state_, actor_, outcome_.target);
      case Refusal::already_held:
        return sees(outcome_.target) && !is_holding(state_, outcome_.other, outcome_.target);
      case Refusal::container_closed: return sees(outcome_.target) && now(outcome_.target, kOpen);
      case Refusal::locked: return sees(outcome_.target) && !now(outcome_.target, kLocked);
      case Refusal::door_obstructed:
      case Refusal::agent_on_cell: return has_left(outcome_.other);
      case Refusal::frozen: return !now(actor_, kFrozen);
      default: return false;
    }
  }

  const World& world_;
  const State& state_;
  int agent_;
  EntityId actor_;
  const Outcome& outcome_;
};

std::string Explainer::explain() const {
  if (!outcome_.ok() && state_.entities[actor_].is(kGone)) {
    return outcome_.refusal == Refusal::frozen ? "you fell before you could act"
                                               : "it failed, and then you fell";
  }
  if (cause_has_passed())
    return "that was not possible when your turn came, but things have changed; try again";
  const std::string_view target = name(outcome_.target);
  switch (outcome_.refusal) {
    case Refusal::none: return "";
    case Refusal::wrong_kind_of_move:
      return world_.facing() ? "this world has facing movement; use forward, turn_left or turn_right"
                             : "this world has grid movement; use up, down, left or right";
    case Refusal::not_walkable:
    case Refusal::blocked:
    case Refusal::push_blocked: return barred_move();
    case Refusal::out_of_reach: return out_of_reach();
    case Refusal::nothing_ahead: return "nothing is in the cell ahead; face the thing first";
    case Refusal::needs_target:
      return "give entity_id; " + nearby(kPickable | kOpenable | kToggleable, "the thing");
    case Refusal::not_pickable:
      return fmt::format("{} cannot be picked up; {}", target, nearby(kPickable, "something pickable"));
    case Refusal::already_held:
      return outcome_.other == actor_
                 ? fmt::format("you already hold {}; place puts it down", target)
                 : fmt::format("{} holds {}, and must put it down first", name(outcome_.other), target);
    case Refusal::hands_full: return fmt::format("your hands are full ({}); place something first", held());
    case Refusal::not_taken:
      return fmt::format("you cannot carry {}; you take only things tagged {}", target,
                         join(world_.entity(actor_).takes));
    case Refusal::nothing_held: return "you hold nothing; pick something up first";
    case Refusal::item_not_held: return fmt::format("you do not hold that item; you hold {}", held());
    case Refusal::into_itself:
      return fmt::format("{} cannot go on or into itself; choose another target, or none",
                         name(outcome_.other));
    case Refusal::container_closed: return fmt::format("{} is closed; toggle it open first", target);
    case Refusal::not_a_receptacle:
      return fmt::format("{} is neither a container nor a surface; place with no target to put the item down",
                         target);
    case Refusal::no_room_ahead: return "the cell ahead is not empty floor; face an empty cell first";
    case Refusal::not_toggleable:
      return fmt::format("{} neither opens nor switches; {}", target,
                         nearby(kOpenable | kToggleable, "a door, lid or switch"));
    case Refusal::worked_by_switch:
      return fmt::format(
          "{} is worked by a switch; {}", target,
          sees(outcome_.other) ? fmt::format("toggle {}", name(outcome_.other)) : "find it and toggle it");
    case Refusal::locked:
      return fmt::format("{} is locked; toggle it while holding {}", target, key_needed(outcome_.target));
    case Refusal::door_obstructed: return obstructed("close a door on");
    case Refusal::agent_on_cell: return obstructed("change the ground under");
    case Refusal::unarmed:
      return "you deal no damage; only a fighter, or someone holding a weapon, can attack";
    case Refusal::invulnerable:
      return fmt::format("{} cannot be hurt by you; attack something else that has health", target);
    case Refusal::unknown_action: return "you have no action of that name; " + own_custom_actions();
    case Refusal::condition_fails: {
      const CustomAction& action = world_.spec.actions[outcome_.cell.x];
      return fmt::format("{} works only when {}", action.name,
                         describe(world_.spec, action.when[outcome_.cell.y], &action));
    }
    case Refusal::frozen: return "you are frozen for now; you can wait, say and use";
  }
  return "";
}

}  // namespace

std::string explain_refusal(const World& world, const State& state, int agent, const Outcome& outcome) {
  return Explainer(world, state, agent, outcome).explain();
}

}  // namespace mcpworld
