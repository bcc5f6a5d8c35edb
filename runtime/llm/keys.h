// Where keys come from, and how they are kept out of everything shown or stored.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace mcpworld::llm {

// The process's environment, overridden by a file of NAME=VALUE lines.
class Environment {
 public:
  // An empty path means no file. Throws InputError that names a bad line but does not show it.
  explicit Environment(const std::string& env_file);

  // Empty when it is not set.
  std::string get(std::string_view name) const;

 private:
  std::map<std::string, std::string, std::less<>> from_file_;
};

// For a model's words: every copy of `key` becomes "[key]". A key so short that it can only be
// a local server's placeholder is left, since it may be an ordinary word.
std::string without_key(std::string text, std::string_view key);
// For a service's errors, which echo keys whole, shortened or masked: each word that holds
// a part of `key` becomes "[key]".
std::string without_key_fragments(std::string_view text, std::string_view key);

}  // namespace mcpworld::llm
