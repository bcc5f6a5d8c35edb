// Small string helpers, and the ones that make users' text safe to show.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mcpworld {

inline constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// Lines without their LF or CRLF.
std::vector<std::string_view> split_lines(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);

template <typename Range>
std::string join(const Range& items, std::string_view separator = ", ") {
  std::string out;
  bool first = true;
  for (const auto& item : items) {
    if (!first) out += separator;
    out += item;
    first = false;
  }
  return out;
}

// Bytes in the character that `text` starts with; 0 if that is not well-formed UTF-8.
size_t utf8_length(std::string_view text);

// One line that a terminal shows as it is: control, line-breaking and direction characters become
// spaces, and text past `max_bytes` is cut with "...".
std::string printable(std::string_view text, size_t max_bytes = std::string_view::npos);
// The same in double quotes, kept short: for naming a user's word in a message.
std::string in_quotes(std::string_view text);

// Insertions, deletions, substitutions and swaps of neighbours that turn one into the other.
int edit_distance(std::string_view a, std::string_view b);
// The known word closest to `word`, whatever its letter case: one that it is a slip for, else one
// that is a part of it or has it as a part, else the fewest edits away.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known);
// Whether `word` is close enough to `known` to be a typing slip for it.
bool is_slip_for(std::string_view word, std::string_view known);

}  // namespace mcpworld
