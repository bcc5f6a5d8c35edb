// The example worlds that are compiled in, each named after its file.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace mcpworld::tools {

struct Example {
  std::string_view name;
  std::string_view text;
};

std::vector<Example> examples();
std::optional<std::string_view> find_example(std::string_view name);

}  // namespace mcpworld::tools
