// Mends typing slips, cautiously: an unknown word is more often a new noun than a mistake.
#pragma once

#include <cstdint>
#include <string>

namespace mcpworld::prompt {

// What can stand where a word does: a noun or adjective after an article, and no noun before one.
enum class Slot : uint8_t { any, noun, verb };

// The known word that `word` is one slip away from and that suits the slot, or else `word`.
std::string respell(const std::string& word, Slot slot);

// "teapots" -> "teapot", for nouns that the lexicon lacks.
std::string singular(const std::string& noun);

}  // namespace mcpworld::prompt
