#include "tools/results/action_result.h"

#include <fmt/format.h>

#include "runtime/world/step.h"

namespace mcpworld::tools {
namespace {

// Of a long list of actions, only the latest events and messages are told.
constexpr size_t kMaxEventsInText = 12;
constexpr size_t kMaxMessagesInResult = 512;

std::string_view name_of(Verb verb) { return kVerbNames[static_cast<size_t>(verb)]; }

void write_deed(JsonWriter& out, const Deed& deed) {
  out.field("ok", deed.ok).field(deed.ok ? "effect" : "reason", deed.account);
}

std::string deed_text(const Deed& deed) {
  if (deed.ok) return deed.account;
  return "Refused: " + deed.account + (deed.account.ends_with('.') ? "" : ".");
}

std::string closing_text(const ActionResult& result) {
  return score_text(result.player) + (result.duplicate ? " (Already applied; not repeated.)" : "") +
         messages_text(result.player.world, result.messages);
}

}  // namespace

ActionResult::ActionResult(const State& before, std::span<const Action> actions, const Player& after)
    : player(after) {
  const auto add = [&](const State& from, const Action& action, const Player& to) {
    deeds.push_back(recount(from, action, to));
    if (to.pending) return;
    for (Message& message : messages_for(to)) messages.push_back(std::move(message));
  };
  if (actions.size() == 1) {
    add(before, actions[0], after);
    return;
  }
  State from;
  State to = before;
  for (const Action& action : actions) {
    from = to;
    step(after.world, to, action);
    add(from, action, {after.world, to});
  }
  if (messages.size() > kMaxMessagesInResult)
    messages.erase(messages.begin(), messages.end() - kMaxMessagesInResult);
}

void write_action_result(JsonWriter& out, const ActionResult& result) {
  write_deed(out, result.deeds.back());
  write_standing(out, result.player);
  if (result.duplicate) out.field("duplicate", true);
  if (!result.messages.empty()) write_messages(out, result.player.world, result.messages);
}

std::string action_text(const ActionResult& result) {
  return deed_text(result.deeds.back()) + ' ' + closing_text(result);
}

void write_act_result(JsonWriter& out, const ActionResult& result) {
  write_action_result(out, result);
  out.field("done", result.deeds.size()).begin_array("results");
  for (const Deed& deed : result.deeds) {
    out.begin_object().field("tool", name_of(deed.verb));
    if (deed.routine) {
      out.field("ok", true);
    } else {
      write_deed(out, deed);
    }
    out.end_object();
  }
  out.end_array();
}

std::string act_text(const ActionResult& result, size_t wanted) {
  const std::vector<Deed>& deeds = result.deeds;
  std::vector<size_t> events;
  for (size_t i = 0; i < deeds.size(); ++i) {
    if (!deeds[i].routine || i + 1 == deeds.size()) events.push_back(i);
  }
  std::string out = fmt::format("Ran {} of {}{}.", deeds.size(), wanted,
                                wanted > 1 && !result.player.alone() ? " (a round takes one)" : "");
  for (size_t i = events.size() - std::min(events.size(), kMaxEventsInText); i < events.size(); ++i) {
    out += fmt::format("\n{}. {}", events[i] + 1, deed_text(deeds[events[i]]));
  }
  return out + "\nYou are at " + position_text(result.player) + ". " + closing_text(result);
}

}  // namespace mcpworld::tools
