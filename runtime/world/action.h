// What an agent tries, and how it turned out.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/world/geometry.h"
#include "runtime/world/limits.h"

namespace mcpworld {

// Named as the tools are.
enum class Verb : uint8_t { wait, move, pick, place, toggle, attack, say, use };
inline constexpr std::array<std::string_view, 8> kVerbNames = {"wait",   "move",   "pick", "place",
                                                               "toggle", "attack", "say",  "use"};

// The first four are for grid movement, in the order of Dir; the rest for facing movement.
enum class Move : uint8_t { right, down, left, up, forward, turn_left, turn_right };
inline constexpr std::array<std::string_view, 7> kMoveNames = {"right",   "down",      "left",      "up",
                                                               "forward", "turn_left", "turn_right"};

// One argument of a custom action.
struct Argument {
  int value = 0;  // an integer, an EntityId, or a choice counted from 1
  std::string text;
  bool operator==(const Argument&) const = default;
};

struct Action {
  Verb verb = Verb::wait;
  Move move = Move::right;
  EntityId target = kNoEntity;      // with facing movement, kNoEntity is whatever is ahead
  EntityId item = kNoEntity;        // place: which of the held things
  int16_t custom = -1;              // use: an index of Spec::actions; -1 for an unknown name
  std::string text;                 // say
  std::vector<Argument> arguments;  // use: one for each parameter. say: the listeners, if private

  bool operator==(const Action&) const = default;
};

inline Action move_action(Move move) { return {.verb = Verb::move, .move = move}; }
inline Action move_action(Dir dir) { return move_action(static_cast<Move>(dir)); }
inline Action action_on(Verb verb, int target = kNoEntity, int item = kNoEntity) {
  return {.verb = verb, .target = static_cast<EntityId>(target), .item = static_cast<EntityId>(item)};
}

// Round after round, one action for each of World::agents. With one agent, simply its actions.
using Plan = std::vector<Action>;

enum class Refusal : uint8_t {
  none,
  wrong_kind_of_move,
  not_walkable,
  blocked,
  push_blocked,
  out_of_reach,  // also for what is not in the world or not in view
  nothing_ahead,
  needs_target,
  not_pickable,
  already_held,
  hands_full,
  not_taken,
  nothing_held,
  item_not_held,
  into_itself,
  container_closed,
  not_a_receptacle,
  no_room_ahead,
  not_toggleable,
  worked_by_switch,
  locked,
  door_obstructed,
  agent_on_cell,
  unarmed,
  invulnerable,
  unknown_action,
  condition_fails,
  frozen,
};
// Databases keep these names, so they never change.
inline constexpr std::array<std::string_view, 28> kRefusalNames = {"none",
                                                                   "wrong_kind_of_move",
                                                                   "not_walkable",
                                                                   "blocked",
                                                                   "push_blocked",
                                                                   "out_of_reach",
                                                                   "nothing_ahead",
                                                                   "needs_target",
                                                                   "not_pickable",
                                                                   "already_held",
                                                                   "hands_full",
                                                                   "not_taken",
                                                                   "nothing_held",
                                                                   "item_not_held",
                                                                   "into_itself",
                                                                   "container_closed",
                                                                   "not_a_receptacle",
                                                                   "no_room_ahead",
                                                                   "not_toggleable",
                                                                   "worked_by_switch",
                                                                   "locked",
                                                                   "door_obstructed",
                                                                   "agent_on_cell",
                                                                   "unarmed",
                                                                   "invulnerable",
                                                                   "unknown_action",
                                                                   "condition_fails",
                                                                   "frozen"};
static_assert(kRefusalNames.size() == static_cast<size_t>(Refusal::frozen) + 1);

struct Outcome {
  Refusal refusal = Refusal::none;
  EntityId target = kNoEntity;  // what was, or would have been, acted on or pushed
  EntityId other = kNoEntity;   // the item placed, the key used, or what stood in the way
  Pos cell = kNowhere;  // where the cause of a refusal lies; for condition_fails, (custom action, condition)

  bool ok() const { return refusal == Refusal::none; }
  bool operator==(const Outcome&) const = default;
};

}  // namespace mcpworld
