// Where tests find the checkout, the built programs, outside cases and scratch space.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mcpworld::test {

std::string source_path(std::string_view relative);
std::string program_path(std::string_view name);

// A file of known answers in the folder named by MCP_WORLD_CASES. Tests skip when there is none.
std::optional<std::string> case_file(std::string_view name);

// A new folder, removed with its contents at the end of the scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string path(std::string_view name = "") const;

 private:
  std::string root_;
};

}  // namespace mcpworld::test
