#include "clients/play/command.h"

#include <algorithm>

#include "clients/play/host.h"
#include "runtime/base/fields.h"
#include "runtime/base/text.h"
#include "runtime/world/action.h"

namespace mcpworld::play {
namespace {

// Takes the first word off `text`.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trim(text.substr(word.size()));
  return word;
}

// "crate", "gem on crate", "gem here"
std::string place_arguments(std::string_view rest) {
  if (rest.ends_with(" here")) return one_argument("item", trim(rest.substr(0, rest.size() - 5)));
  const size_t joint = std::min(rest.find(" on "), rest.find(" in "));
  if (joint == std::string_view::npos) return one_argument("target", rest);
  JsonWriter out;
  out.begin_object().field("item", trim(rest.substr(0, joint))).field("target", trim(rest.substr(joint + 4)));
  return out.end_object().take();
}

// A word for each parameter in turn; the last takes all that is left.
void write_in_order(JsonWriter& out, const Json& parameters, std::string_view rest) {
  for (size_t i = 0; i < parameters.size() && !rest.empty(); ++i) {
    const std::string_view word = i + 1 < parameters.size() ? take_word(rest) : rest;
    const std::optional<int64_t> number = parse_integer(word);
    out.key(parameters[i]["name"].text());
    if (number && parameters[i]["type"].string() == "integer") {
      out.value(*number);
    } else {
      out.value(word);
    }
  }
}

// `vote {"for": "ann"}`, or `vote ann` if that action is on offer.
std::string use_arguments(std::string_view rest, const Json& offered) {
  const std::string_view name = take_word(rest);
  JsonWriter out;
  out.begin_object().field("action", name);
  if (rest.starts_with('{')) {
    out.field("arguments", Json::parse(rest));
  } else if (!rest.empty()) {
    Json parameters;
    for (const Json action : offered) {
      if (action["name"].string() == name) parameters = action["parameters"];
    }
    if (parameters.size() == 0)
      throw InputError("write the arguments of " + in_quotes(name) +
                       R"( as JSON, such as {"target": "ann"})");
    write_in_order(out.begin_object("arguments"), parameters, rest);
    out.end_object();
  }
  return out.end_object().take();
}

}  // namespace

ToolCall read_command(std::string_view line, const Json& offered) {
  std::string_view rest = trim(line);
  const std::string tool = lowercase(take_word(rest));
  if (rest.empty() && std::ranges::find(kMoveNames, tool) != kMoveNames.end()) {
    return {"move", one_argument("direction", tool)};
  }
  if (!is_play_tool(tool)) throw InputError(unknown_word("action", tool, kVerbNames));
  if (rest.empty()) return {tool};
  if (rest.starts_with('{')) return {tool, Json::parse(rest).dump()};
  if (tool == "move") return {tool, one_argument("direction", lowercase(rest))};
  if (tool == "place") return {tool, place_arguments(rest)};
  if (tool == "use") return {tool, use_arguments(rest, offered)};
  if (tool == "say")
    return {tool, one_argument("text", rest.starts_with('"') ? Json::parse(rest).text() : rest)};
  return {tool, one_argument("entity_id", rest)};
}

std::string describe_call(std::string_view tool, const Json& arguments) {
  std::string out(tool);
  if (arguments["item"].is_string())
    out += " " + arguments["item"].text() + (arguments["target"].is_string() ? " on" : " here");
  for (const char* key : {"direction", "entity_id", "target", "action"}) {
    if (arguments[key].is_string()) out += " " + arguments[key].text();
  }
  for (const char* key : {"text", "arguments"}) {
    if (arguments[key].has_value()) out += " " + arguments[key].dump();
  }
  if (arguments["to"].size() > 0) out += " to " + arguments["to"].dump();
  return out;
}

}  // namespace mcpworld::play
