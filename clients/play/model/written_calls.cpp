#include "clients/play/model/written_calls.h"

#include <algorithm>

#include "clients/play/command.h"
#include "runtime/base/text.h"
#include "runtime/llm/find_json.h"

namespace mcpworld::play {
namespace {

using Calls = std::vector<llm::ToolCall>;

std::string_view strip(std::string_view text, std::string_view front, std::string_view back) {
  text.remove_prefix(std::min(text.find_first_not_of(front), text.size()));
  return text.substr(0, text.find_last_not_of(back) + 1);
}

// Without a list's bullet or number, and Markdown's marks.
std::string_view undecorated(std::string_view line) { return strip(line, " \t-*`0123456789.)", " \t*`."); }

void add_command(std::string_view text, Calls& calls) {
  std::string command(text);
  if (const size_t open = text.find_first_of("( ");
      text.ends_with(')') && open != std::string_view::npos && text[open] == '(') {
    command = std::string(text.substr(0, open)).append(" ").append(strip(text.substr(open), "(\"'", ")\"'"));
  }
  try {
    const ToolCall call = read_command(command);
    calls.push_back({"", call.tool, Json::parse(call.arguments)});
  } catch (const InputError&) {
    return;  // it was prose
  }
}

// Lines labelled "Action:" if there are any; else those that do not read as a sentence.
Calls read_lines(std::string_view text) {
  constexpr std::string_view kLabel = "action:";
  Calls labelled;
  Calls bare;
  for (std::string_view line : split_lines(text)) {
    line = undecorated(line);
    if (line.empty()) continue;
    if (lowercase(line).starts_with(kLabel)) {
      add_command(undecorated(line.substr(kLabel.size())), labelled);
    } else if ((line[0] >= 'a' && line[0] <= 'z') || std::ranges::count(line, ' ') <= 1) {
      add_command(line, bare);
    }
  }
  return labelled.empty() ? bare : labelled;
}

Json first_of(const Json& object, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (object[key].has_value()) return object[key];
  }
  return {};
}

void add_json(const Json& value, Calls& calls) {
  const Json list = value.is_array() ? value : first_of(value, {"actions", "plan"});
  const Json name = first_of(value, {"tool", "name"});
  if (list.is_array()) {
    for (const Json& item : list) add_json(item, calls);
  } else if (name.is_string()) {
    Json arguments = first_of(value, {"arguments", "args", "parameters"});
    if (!arguments.present()) arguments = Json::parse("{}");
    calls.push_back({"", name.text(), arguments.is_object() ? arguments : Json()});
  } else if (value.is_string()) {
    add_command(value.text(), calls);
  }
}

}  // namespace

Calls read_written_calls(std::string_view text) {
  Calls calls;
  for (const Json& value : llm::find_json(text).values) add_json(value, calls);
  return calls.empty() ? read_lines(text) : calls;
}

Calls unpack_acts(std::span<const llm::ToolCall> calls) {
  Calls unpacked;
  for (const llm::ToolCall& call : calls) {
    if (call.name == "act") {
      add_json(call.arguments["actions"], unpacked);
    } else {
      unpacked.push_back(call);
    }
  }
  return unpacked;
}

std::string describe(const llm::ToolCall& call) {
  if (call.name != "act") return describe_call(call.name, call.arguments);
  std::vector<std::string> actions;
  for (const llm::ToolCall& action : unpack_acts({&call, 1}))
    actions.push_back(describe_call(action.name, action.arguments));
  return "act (" + join(actions) + ")";
}

}  // namespace mcpworld::play
