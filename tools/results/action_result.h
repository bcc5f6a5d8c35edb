// What an action answers: what changed, or why it was refused and what would work.
#pragma once

#include <span>

#include "tools/results/player.h"

namespace mcpworld::tools {

// One action, as the agent who made it may know it.
struct Deed {
  Verb verb = Verb::wait;
  bool ok = true;
  bool routine = false;  // a step, turn or wait that changed nothing else
  std::string account;   // what changed; or the reason for a refusal
};

// `after` is the agent once the round with `action` has been played from `before`, or is pending.
Deed recount(const State& before, const Action& action, const Player& after);

struct ActionResult {
  // `actions` are those that were played, at least one, and led from `before` to `after`.
  ActionResult(const State& before, std::span<const Action> actions, const Player& after);

  Player player;
  std::vector<Deed> deeds;
  std::vector<Message> messages;  // heard on the way
  bool duplicate = false;         // the call had been applied before, and this is its result again
};

// The members of the result, into an object that the caller has begun; and the text. Both are about
// the last action.
void write_action_result(JsonWriter& out, const ActionResult& result);
std::string action_text(const ActionResult& result);

// The same for `act`, which was asked for `wanted` actions.
void write_act_result(JsonWriter& out, const ActionResult& result);
std::string act_text(const ActionResult& result, size_t wanted);

}  // namespace mcpworld::tools
