// Mends typing slips, cautiously: an unknown word is more often a new noun than a mistake.
#pragma once

#include <string>

namespace mcpworld::prompt {

// The known word that `word` is one slip away from, or else `word`.
std::string respell(const std::string& word);

// "teapots" -> "teapot", for nouns that the lexicon lacks.
std::string singular(const std::string& noun);

}  // namespace mcpworld::prompt
