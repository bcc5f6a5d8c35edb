#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mcpworld::cli {

// "1 world", "2 worlds"
inline std::string counted(int64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace mcpworld::cli
