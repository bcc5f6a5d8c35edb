#include "clients/play/display/wrap.h"

#include <algorithm>

#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

constexpr std::string_view kIndent = "     ";
constexpr std::string_view kCutMark = "...";
constexpr int kLeastColumns = 16;

size_t bytes_of_characters(std::string_view text, size_t count) {
  size_t bytes = 0;
  for (; count > 0 && bytes < text.size(); --count)
    bytes += std::max<size_t>(1, utf8_length(text.substr(bytes)));
  return bytes;
}

}  // namespace

std::vector<std::string> wrap(std::string_view text, int columns, size_t max_lines) {
  std::vector<std::string> lines;
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  do {
    std::string& line = lines.emplace_back(lines.empty() ? "" : kIndent);
    const size_t room = std::max(columns, kLeastColumns) - line.size();
    size_t end = bytes_of_characters(text, room);
    if (end < text.size() && lines.size() == max_lines) {
      line.append(text.substr(0, bytes_of_characters(text, room - kCutMark.size()))).append(kCutMark);
      break;
    }
    const size_t space = text.rfind(' ', end);
    if (end < text.size() && space != std::string_view::npos && space > end / 2) end = space;
    line += text.substr(0, end);
    text = trim(text.substr(end));
  } while (!text.empty());
  return lines;
}

}  // namespace mcpworld::play
