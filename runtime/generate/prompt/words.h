// Cuts any bytes into words, and finds each in the lexicon. A fixed phrase ("pick up") is one word.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/generate/prompt/lexicon.h"
#include "runtime/world/catalog.h"

namespace mcpworld::prompt {

struct Word {
  std::string text;         // in lower case, respelled; a mark is reduced to "." "," ":" or a word
  std::string_view source;  // as typed
  const Entry* entry = nullptr;
  std::optional<int> number;
  std::optional<int> by;  // the 20 of "30x20"
  bool owns = false;      // "grandma's"
  std::string label;      // the b of "key B"

  const Sense* sense(Role role) const;
  template <typename... Roles>
  bool is(Roles... roles) const {
    return (... || (sense(roles) != nullptr));
  }
  template <typename Enum>
  bool means(Role role, Enum value) const {
    const Sense* found = sense(role);
    return found != nullptr && found->as<Enum>() == value;
  }
  // The kind of catalog thing that the word names, if any.
  std::optional<ThingKind> thing_kind() const;
  // Made of letters, and with no meaning in the lexicon.
  bool unknown() const;
};

// Without the filler. The words point into `prompt`.
std::vector<Word> read_words(std::string_view prompt);

// The prompt's text from the start of one part to the end of a later one.
inline std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

}  // namespace mcpworld::prompt
