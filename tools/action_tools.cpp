// The play tools that take a tick: one for each verb, and `act` for a list of them.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/formats/calls.h"
#include "tools/results/action_result.h"
#include "tools/toolbox.h"

namespace mcpworld::tools {
namespace {

using mcp::optional;
using mcp::required;
using mcp::Schema;

constexpr size_t kMaxActionsInAct = 4096;

struct VerbTool {
  Verb verb;
  std::string title;
  std::string description;
  Properties arguments;

  std::string name() const { return std::string(kVerbNames[static_cast<size_t>(verb)]); }
};

std::vector<VerbTool> verb_tools() {
  const Schema id = Schema::string();
  const mcp::Property target = optional("entity_id", id, "Needed unless you have facing movement");
  return {
      {Verb::move,
       "Move",
       "Go one cell up, down, left or right; walking into a pushable thing pushes it. If you have facing "
       "movement, use forward, turn_left or turn_right.",
       {required("direction",
                 Schema::choice({"up", "down", "left", "right", "forward", "turn_left", "turn_right"}))}},
      {Verb::pick,
       "Pick up",
       "Pick up a pickable thing in your cell or next to it (facing: the cell ahead).",
       {target}},
      {Verb::place,
       "Put down",
       "Put what you hold into an open container or onto a surface in reach, or with no target down in your "
       "cell (facing: the cell ahead).",
       {optional("target", id, "Its id"), optional("item", id, "Which, if you hold several")}},
      {Verb::toggle,
       "Open, close or switch",
       "Open or close a door or container in reach, or flip a switch. A lock opens if you hold its key.",
       {target}},
      {Verb::wait, "Wait", "Let one tick pass.", {}},
      {Verb::say,
       "Say",
       "Speak to everyone in earshot. Takes your turn.",
       {required("text", Schema::string(kMaxSpeechBytes), fmt::format("Up to {} bytes", kMaxSpeechBytes)),
        optional("to", Schema::array(id), "Ids of the only ones to hear it")}},
      {Verb::attack, "Attack", "Hit something in reach that has health.", {target}},
      {Verb::use,
       "Use a custom action",
       "Perform one of this world's own actions, as observe lists them.",
       {required("action", id, "Its name"),
        optional("arguments", Schema::any_object(), "Values by parameter name")}},
  };
}

std::optional<int> expected_tick(const mcp::Call& call) {
  const Json tick = call.meta[kTickKey];
  if (!tick.has_value()) return std::nullopt;
  const int64_t number = tick.integer().value_or(-1);
  if (number < 0 || number > kMaxSteps) {
    throw InputError(
        fmt::format("_meta[\"{}\"] must be the tick of the latest result, a whole number", kTickKey));
  }
  return static_cast<int>(number);
}

// Reads a call's actions, plays and commits them, and has `answer` write the result.
template <typename Read, typename Answer>
mcp::ToolResult play(Service& service, const Seat& seat, const mcp::Call& call, const Read& read,
                     const Answer& answer) {
  const std::vector<Note> notes = parse_notes(call.meta[kTurnsKey]);
  std::vector<Action> actions;
  Played played;
  try {
    actions = read();
    const size_t count = seat.world->agents.size() == 1 ? actions.size() : 1;
    played = service.store().play(seat, {{actions.data(), count}, expected_tick(call), notes});
  } catch (const InputError&) {
    if (actions.empty()) count_malformed_call(service.store(), seat);
    keep_notes(service, seat, call);
    throw;
  }
  const Player after{*seat.world, played.after->state, seat.agent, played.pending};
  ActionResult result(played.before->state, std::span(actions).first(played.count), after);
  result.duplicate = played.repeated;
  JsonWriter out;
  out.reserve(320);
  std::string text = answer(result, out.begin_object());
  return {.text = std::move(text), .structured = out.end_object().take()};
}

Action read_action(const Seat& seat, std::string_view tool, const Json& arguments) {
  return read_call(*seat.world, tool, arguments, seat.world->agents[seat.agent]);
}

mcp::Tool single_action_tool(Service& service, Role role, const VerbTool& verb) {
  const auto handler = [&service, role, name = verb.name()](const mcp::Call& call) {
    const Seat seat = service.seat_for(call, role);
    return play(
        service, seat, call, [&] { return std::vector<Action>{read_action(seat, name, call.arguments)}; },
        [](const ActionResult& result, JsonWriter& out) {
          write_action_result(out, result);
          return action_text(result);
        });
  };
  return play_tool(service, role,
                   {.name = verb.name(),
                    .title = verb.title,
                    .description = verb.description,
                    .output = Schema::object(action_properties()),
                    .handler = handler},
                   verb.arguments);
}

// All are read before any is played, so a malformed one costs no tick.
std::vector<Action> read_actions(const Seat& seat, const Json& calls, const Tools& singles) {
  std::vector<Action> actions;
  actions.reserve(calls.size());
  for (const Json call : calls) {
    const mcp::Tool& tool = *std::ranges::find(singles, *call["tool"].string(), &mcp::Tool::name);
    try {
      const Json arguments = tool.input.check(call["arguments"]);
      if (arguments["episode"].string().value_or(seat.handle) != seat.handle) {
        throw InputError("it names another episode; send \"episode\" once, beside \"actions\"");
      }
      actions.push_back(read_action(seat, tool.name, arguments));
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("Nothing was played. actions[{}] ({}): {}", actions.size(), tool.name, error.what()));
    }
  }
  return actions;
}

mcp::Tool act_tool(Service& service, Role role, const Tools& singles) {
  const auto handler = [&service, role, singles](const mcp::Call& call) {
    const Seat seat = service.seat_for(call, role);
    const Json calls = call.arguments["actions"];
    return play(
        service, seat, call, [&] { return read_actions(seat, calls, singles); },
        [&](const ActionResult& result, JsonWriter& out) {
          write_act_result(out, result);
          std::string text = act_text(result, calls.size());
          if (!call.arguments["observe"].boolean().value_or(false)) return text;
          const Observation observation(result.player);
          write_observation(out.begin_object("observation").field("episode", seat.handle), observation);
          out.end_object();
          return text + "\n\n" + observation_text(observation);
        });
  };
  std::vector<std::string> names;
  for (const mcp::Tool& tool : singles) names.push_back(tool.name);
  const Schema one_call =
      Schema::object({required("tool", Schema::choice(names)), optional("arguments", Schema::any_object())});
  return play_tool(
      service, role,
      {.name = "act",
       .title = "Run several actions",
       .description = "Run actions in order, a tick each, stopping at the first refusal. The cheapest "
                      R"(way to play: [{"tool":"move","arguments":{"direction":"up"}}, ...])",
       .output = Schema::object(act_properties()),
       .handler = handler},
      {required("actions", Schema::array(one_call, 1, kMaxActionsInAct)),
       optional("observe", Schema::boolean(), "Also observe afterwards")});
}

}  // namespace

Tools action_tools(Service& service, Role role) {
  Tools tools;
  for (const VerbTool& verb : verb_tools()) tools.push_back(single_action_tool(service, role, verb));
  tools.push_back(act_tool(service, role, tools));
  return tools;
}

}  // namespace mcpworld::tools
