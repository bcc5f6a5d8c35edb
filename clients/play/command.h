// Tool calls as people write them: `move up`, `place gem on crate`, `say hello`.
#pragma once

#include <string>
#include <string_view>

#include "runtime/base/json.h"

namespace mcpworld::play {

struct ToolCall {
  std::string tool;
  std::string arguments = "{}";  // a JSON object as text
};

// Also reads a bare direction, and a tool followed by its arguments as JSON. Throws InputError.
// The custom actions in `offered`, an observation's `actions`, may take their arguments in order.
ToolCall read_command(std::string_view line, const Json& offered = {});

std::string describe_call(std::string_view tool, const Json& arguments);

}  // namespace mcpworld::play
