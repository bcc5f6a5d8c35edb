#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mcpworld::play {

// Breaks one line of text at spaces, into lines of up to `columns` characters; those after the first
// are indented. What does not fit in `max_lines` is cut, with "...".
std::vector<std::string> wrap(std::string_view text, int columns, size_t max_lines);

}  // namespace mcpworld::play
