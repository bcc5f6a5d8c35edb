// mcp-world under caps on memory and processor time, and the means to write very large inputs.
#pragma once

#include <fmt/format.h>

#include <functional>

#include "runtime/base/text.h"
#include "tests/support/program.h"

namespace mcpworld::test {

// The memory is what docs/limits.md promises. Sanitizers reserve terabytes, and so run with no cap.
inline ProgramResult run_capped(const std::vector<std::string>& arguments, const std::string& input) {
  const std::string caps = SANITIZED ? "" : "ulimit -v 524288; ulimit -t 20; ";
  return run_built("mcp-world", arguments, input,
                   {"MALLOC_ARENA_MAX=1", "sh", "-c", caps + R"(exec "$0" "$@")"});
}

// `count` JSON items, with commas between.
inline std::string items(int64_t count, const std::function<std::string(int)>& item) {
  std::string text;
  for (int i = 0; i < count; ++i) text += (i > 0 ? "," : "") + item(i);
  return text;
}

// The same from a pattern, in which each % is the item's index.
inline std::string items(int64_t count, std::string_view pattern) {
  return items(count, [&](int i) { return join(split(pattern, '%'), std::to_string(i)); });
}

inline std::vector<std::string> floor_of(int64_t width, int64_t height) {
  return {static_cast<size_t>(height), std::string(width, '.')};
}

// An entity in the cell of that number, counting along rows of `width`. `more` is further members.
inline std::string entity(std::string_view asset, int number, int cell, int width,
                          std::string_view more = "") {
  return fmt::format("{{'id':'{0}{1}','asset':'{0}','x':{2},'y':{3}{4}{5}}}", asset, number, cell % width,
                     cell / width, more.empty() ? "" : ",", more);
}

}  // namespace mcpworld::test
