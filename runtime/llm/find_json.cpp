#include "runtime/llm/find_json.h"

#include "runtime/base/error.h"

namespace mcpworld::llm {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr size_t kNone = std::string_view::npos;

// Tells JSON from the brackets of prose, such as "[3, 4]" or "{left, right}".
bool starts_like_json(std::string_view text) {
  const size_t next = text.find_first_not_of(kSpace, 1);
  if (next == kNone) return false;
  return text[next] == '"' || text[next] == '/' || (text[0] == '[' && text[next] == '{');
}

size_t string_length(std::string_view text) {
  size_t i = 1;
  while (i < text.size() && text[i] != '"' && text[i] != '\n') i += text[i] == '\\' ? 2 : 1;
  return std::min(i + 1, text.size());
}

// Moves the bracketed stretch at the start of `text` into the result, less comments and trailing
// commas. One that is never closed ends at a code fence, or with the text.
std::string take_stretch(std::string_view& text) {
  std::string stretch;
  int depth = 0;
  do {
    if (text.starts_with("//")) {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
      continue;
    }
    const char c = text[0];
    if (c == '{' || c == '[') ++depth;
    if (c == '}' || c == ']') {
      --depth;
      if (char& last = stretch[stretch.find_last_not_of(kSpace)]; last == ',') last = ' ';
    }
    const size_t length = c == '"' ? string_length(text) : 1;
    stretch += text.substr(0, length);
    text.remove_prefix(length);
  } while (depth > 0 && !text.empty() && !text.starts_with("```"));
  return stretch;
}

}  // namespace

FoundJson find_json(std::string_view text) {
  FoundJson found;
  for (size_t start = text.find_first_of("{["); start != kNone; start = text.find_first_of("{[")) {
    text.remove_prefix(start);
    if (!starts_like_json(text)) {
      text.remove_prefix(1);
      continue;
    }
    const std::string stretch = take_stretch(text);
    if (std::optional<Json> value = Json::try_parse(stretch)) {
      found.values.push_back(std::move(*value));
    } else if (stretch.size() > found.faulty_bytes) {
      found.faulty_bytes = stretch.size();
      try {
        Json::parse(stretch);
      } catch (const InputError& error) {
        found.fault = error.what();
      }
    }
  }
  return found;
}

}  // namespace mcpworld::llm
