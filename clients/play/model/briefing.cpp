#include "clients/play/model/briefing.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

// The seat supplies the handle and waits out each round, and pictures are not passed on.
constexpr std::string_view kWithheldArguments[] = {"episode", "wait_seconds", "image"};

constexpr std::string_view kStepByStep =
    "The game has begun, and nobody will answer questions. Act in every reply until it is over.";
constexpr std::string_view kPlanAhead =
    "This game differs: you see the world once, and give your whole plan in this one reply, as one act call. "
    "It runs "
    "to its end with no feedback, past any refusal, and you cannot observe again.";
constexpr std::string_view kHowToWrite =
    R"(To call a tool, end your reply with {"tool": "move", "arguments": {"direction": "up"}}, or with a JSON list of such calls.)";

bool offered(std::string_view argument) { return std::ranges::count(kWithheldArguments, argument) == 0; }

Json offered_schema(const Json& schema) {
  JsonWriter out;
  out.begin_object().field("type", "object").key("properties").raw(offered_members(schema["properties"]));
  std::vector<std::string> required;
  for (const Json& name : schema["required"]) {
    if (offered(name.text())) required.push_back(name.text());
  }
  if (!required.empty()) out.key("required").array(required);
  return Json::parse(out.end_object().str());
}

// Lines that name the "episode" argument are about starting a game, which the client has done.
std::string rules_of_play(std::string_view instructions) {
  std::vector<std::string_view> lines = split_lines(instructions);
  std::erase_if(lines,
                [](std::string_view line) { return line.find("\"episode\"") != std::string_view::npos; });
  return join(lines, "\n");
}

}  // namespace

llm::Conversation briefing(const Seat& seat, const AgentOptions& options) {
  llm::Conversation conversation{.cache = !options.plan_ahead};
  conversation.system = fmt::format("{}\n\n{}", rules_of_play(seat.instructions()),
                                    options.plan_ahead ? kPlanAhead : kStepByStep);
  if (options.text_actions) conversation.system += fmt::format("\n{} The tools:", kHowToWrite);
  for (const Json& entry : seat.tools()) {
    llm::Tool tool{entry["name"].text(), entry["description"].text(), offered_schema(entry["inputSchema"])};
    if (options.plan_ahead && !is_action_tool(tool.name)) continue;
    if (options.text_actions) {
      conversation.system +=
          fmt::format("\n- {}: {} {}", tool.name, tool.description, tool.schema["properties"].dump());
    } else {
      conversation.tools.push_back(std::move(tool));
    }
  }
  return conversation;
}

std::string nudge(std::string_view fault, const AgentOptions& options) {
  return fmt::format("Nothing happened: {}. {} {}", fault,
                     options.plan_ahead ? "Give your whole plan now." : "The game is still running.",
                     options.text_actions ? kHowToWrite : "Be brief, and act by calling a tool.");
}

std::string offered_members(const Json& object) {
  JsonWriter out;
  out.begin_object();
  for (const Json& member : object) {
    if (offered(member.key())) out.field(member.key(), member);
  }
  return out.end_object().take();
}

}  // namespace mcpworld::play
