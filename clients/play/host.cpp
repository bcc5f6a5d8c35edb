#include "clients/play/host.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "runtime/base/own_path.h"
#include "runtime/world/action.h"

namespace mcpworld::play {

Host::Host(mcp::Client client) : client_(std::move(client)), tools_(client_.list_tools()) {
  for (const Json& tool : tools_) {
    if (is_play_tool(tool["name"].text())) play_tools_.push_back(tool);
  }
}

bool Host::has_tool(std::string_view name) const {
  return std::ranges::any_of(tools_, [&](const Json& tool) { return tool["name"].string() == name; });
}

Json Host::expect(std::string_view tool, std::string_view arguments, const mcp::CallOptions& options) {
  if (!has_tool(tool))
    throw Error(fmt::format("the server offers no tool {}; is it in the right role?", tool));
  mcp::CallResult result = client_.call(tool, arguments, options);
  if (result.is_error) throw Error(result.text);
  if (!result.structured.is_object())
    throw Error(fmt::format("the server's {} gives no structured result", tool));
  return result.structured;
}

bool is_action_tool(std::string_view name) {
  return name == "act" || std::ranges::find(kVerbNames, name) != kVerbNames.end();
}

bool is_play_tool(std::string_view name) {
  return is_action_tool(name) || name == "observe" || name == "get_objective" || name == "get_success";
}

std::string server_program() {
  return std::filesystem::path(own_program_path()).replace_filename("mcp-world");
}

std::string one_argument(std::string_view name, std::string_view value) {
  return value.empty() ? "{}" : JsonWriter().begin_object().field(name, value).end_object().take();
}

}  // namespace mcpworld::play
