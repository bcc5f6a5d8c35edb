#include <fmt/format.h>

#include "clients/play/command.h"
#include "clients/play/policies/policies.h"
#include "runtime/base/file.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

struct Line {
  std::string place;
  std::string agent;  // empty for every seat
  ToolCall call;
};

Line call_from_json(const Json& json, std::string place) {
  if (json.is_string()) return {std::move(place), "", read_command(json.text())};
  const std::string tool = json["tool"].text();
  if (!is_play_tool(tool))
    throw InputError(
        R"(not a call of a play tool; write {"tool": "move", "arguments": {"direction": "up"}})");
  return {std::move(place),
          json["agent"].text(),
          {tool, json["arguments"].has_value() ? json["arguments"].dump() : "{}"}};
}

std::vector<Line> read_script(const std::string& path) {
  const std::string text = read_text_file(path);
  std::vector<Line> lines;
  std::string place = path;
  try {
    const Json whole =
        trim(text).starts_with('[') ? Json::parse(text) : Json::try_parse(text).value_or(Json());
    if (const Json calls = whole.is_array() ? whole : whole["plan"]; calls.is_array()) {
      for (const Json call : calls)
        lines.push_back(call_from_json(call, place = fmt::format("{}, call {}", path, lines.size() + 1)));
      return lines;
    }
    int number = 0;
    for (const std::string_view row : split_lines(text)) {
      place = fmt::format("{}, line {}", path, ++number);
      const std::string_view line = trim(row);
      if (line.empty() || line.starts_with('#')) continue;
      lines.push_back(line.starts_with('{') ? call_from_json(Json::parse(line), place)
                                            : Line{place, "", read_command(line)});
    }
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
  return lines;
}

class ScriptPolicy : public Policy {
 public:
  explicit ScriptPolicy(const std::string& path) : lines_(read_script(path)) {}

  std::string play(Seat& seat) const override {
    for (const Line& line : lines_) {
      if (!seat.running()) break;
      if (!line.agent.empty() && line.agent != seat.agent()) continue;
      const mcp::CallResult result = seat.call(line.call.tool, line.call.arguments);
      if (result.is_error && seat.running()) throw InputError(line.place + ": " + result.text);
    }
    return seat.running() ? "the script has ended" : "";
  }

 private:
  std::vector<Line> lines_;
};

}  // namespace

PolicyPointer script_policy(const std::string& path) { return std::make_shared<ScriptPolicy>(path); }

}  // namespace mcpworld::play
