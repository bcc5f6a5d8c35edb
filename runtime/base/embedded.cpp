#include "runtime/base/embedded.h"

#include <stdexcept>
#include <string>

namespace mcpworld {

std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : all_embedded_files()) {
    if (file.path == path) return file.text;
  }
  throw std::logic_error("not compiled in: " + std::string(path));
}

std::vector<EmbeddedFile> embedded_files(std::string_view path_prefix) {
  std::vector<EmbeddedFile> found;
  for (const EmbeddedFile& file : all_embedded_files()) {
    if (file.path.starts_with(path_prefix)) found.push_back(file);
  }
  return found;
}

}  // namespace mcpworld
