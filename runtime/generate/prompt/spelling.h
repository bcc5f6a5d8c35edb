// Mends typing slips, cautiously: an unknown word is more often a new noun than a mistake.
#pragma once

#include <string>

namespace mcpworld::prompt {

// The known word that `word` is one slip away from, or else `word`. A word that comes just before an
// article is no noun, and is likely enough to be a verb that even a short one is mended.
std::string respell(const std::string& word, bool before_article);

// "teapots" -> "teapot", for nouns that the lexicon lacks.
std::string singular(const std::string& noun);

}  // namespace mcpworld::prompt
