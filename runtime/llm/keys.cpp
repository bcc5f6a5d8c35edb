#include "runtime/llm/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/text.h"

namespace mcpworld::llm {
namespace {

constexpr size_t kMaxEnvFileBytes = size_t{1} << 20;
constexpr size_t kTellingLength = 8;
constexpr std::string_view kPlaceholder = "[key]";

bool is_variable_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
    return std::isalnum(c) || c == '_' || c == '.' || c == '-';
  });
}

bool is_quoted(std::string_view value) { return value.starts_with('"') || value.starts_with('\''); }

std::string_view bare_value(std::string_view value) {
  if (is_quoted(value)) return trim(value.substr(1, value.find(value[0], 1) - 1));
  return trim(value.substr(0, std::min(value.find(" #"), value.find("\t#"))));
}

bool shows_key(std::string_view word, std::string_view key) {
  if (word.find("***") != std::string_view::npos) return true;
  const size_t length = std::min(key.size(), kTellingLength);
  for (size_t start = 0; start + length <= key.size(); ++start) {
    if (word.find(key.substr(start, length)) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace

Environment::Environment(const std::string& env_file) {
  if (env_file.empty()) return;
  const std::string text = read_text_file(env_file, kMaxEnvFileBytes);
  int number = 0;
  char open_quote = 0;  // of a value over several lines, which no key is
  for (std::string_view line : split_lines(text)) {
    ++number;
    line = trim(line);
    if (open_quote != 0) {
      if (line.find(open_quote) != std::string_view::npos) open_quote = 0;
      continue;
    }
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with("export ")) line.remove_prefix(line.find(' '));
    const size_t equals = line.find('=');
    const std::string_view name = trim(line.substr(0, equals));
    if (equals == std::string_view::npos || !is_variable_name(name)) {
      throw InputError(fmt::format("{}: line {} is not NAME=VALUE", printable(env_file), number));
    }
    const std::string_view value = trim(line.substr(equals + 1));
    if (is_quoted(value) && value.find(value[0], 1) == std::string_view::npos) open_quote = value[0];
    from_file_[lowercase(name)] = bare_value(value);
  }
}

std::string Environment::get(std::string_view name) const {
  const auto found = from_file_.find(lowercase(name));
  if (found != from_file_.end() && !found->second.empty()) return found->second;
  const char* value = std::getenv(std::string(name).c_str());
  return std::string(trim(value != nullptr ? value : ""));
}

std::string without_key(std::string text, std::string_view key) {
  if (key.size() < kTellingLength) return text;
  std::string clean;
  size_t start = 0;
  for (size_t at = text.find(key); at != std::string::npos; at = text.find(key, start)) {
    clean.append(text, start, at - start).append(kPlaceholder);
    start = at + key.size();
  }
  return start == 0 ? text : clean.append(text, start);
}

std::string without_key_fragments(std::string_view text, std::string_view key) {
  if (key.empty()) return std::string(text);
  std::vector<std::string_view> words = split(text, ' ');
  for (std::string_view& word : words) {
    if (shows_key(word, key)) word = kPlaceholder;
  }
  return join(words, " ");
}

}  // namespace mcpworld::llm
