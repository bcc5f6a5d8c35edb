// The offline reader: a small grammar that turns a sentence into a brief, with no model.
//
//   text -> words (words.h, lexicon.h) -> phrases (phrases.h) -> clauses (clauses.h)
//        -> story (narrator.h): the things and what is done to them -> brief (plot.h)
//
// Last, omissions.h lists the nouns that left no trace. docs/prompts.md describes what it understands.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "runtime/generate/brief.h"

namespace mcpworld {

inline constexpr size_t kMaxPromptBytes = 4096;
inline constexpr size_t kMaxIgnoredParts = 32;

struct PromptReading {
  Brief brief;
  std::vector<Ignored> ignored;  // what was asked for and is not in the brief

  bool operator==(const PromptReading&) const = default;
};

// Takes any bytes. Throws InputError, with examples, if the prompt is too long or nothing in it is usable.
PromptReading read_prompt(std::string_view prompt);

}  // namespace mcpworld
