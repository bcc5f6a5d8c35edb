// What is compiled into the binary: the version, and text files named by their path in the checkout.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace mcpworld {

struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

std::string_view version();
std::span<const EmbeddedFile> all_embedded_files();

// Throws std::logic_error for a path that was not compiled in.
std::string_view embedded_file(std::string_view path);
std::vector<EmbeddedFile> embedded_files(std::string_view path_prefix);

}  // namespace mcpworld
