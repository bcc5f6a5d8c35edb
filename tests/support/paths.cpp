#include "tests/support/paths.h"

#include <cstdlib>
#include <filesystem>

#include "runtime/base/digest.h"

namespace mcpworld::test {

std::string source_path(std::string_view relative) { return SOURCE_DIR "/" + std::string(relative); }

std::string program_path(std::string_view name) { return BIN_DIR "/" + std::string(name); }

std::optional<std::string> case_file(std::string_view name) {
  const char* folder = std::getenv("MCP_WORLD_CASES");
  if (folder == nullptr) return std::nullopt;
  return std::string(folder) + "/" + std::string(name);
}

ScratchFolder::ScratchFolder()
    : root_((std::filesystem::temp_directory_path() / ("mcp-world-" + random_hex(8))).string()) {
  std::filesystem::create_directories(root_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string ScratchFolder::path(std::string_view name) const { return root_ + "/" + std::string(name); }

}  // namespace mcpworld::test
