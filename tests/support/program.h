// Runs a built program to its end, as a user would.
#pragma once

#include <string>
#include <vector>

namespace mcpworld::test {

struct ProgramResult {
  int exit_code = 0;  // 128 plus the signal's number if one ended it
  std::string out;
  std::string err;
};

// `name` is "mcp-world" or "mcp-play". `environment` holds arguments for env(1), such as "HOME=/tmp".
ProgramResult run_built(const std::string& name, const std::vector<std::string>& arguments,
                        const std::string& input = "", const std::vector<std::string>& environment = {});

}  // namespace mcpworld::test
