// Reads each clause into the story: who acts, what the verb does to its objects, and where they end up.
#pragma once

#include <span>

#include "runtime/generate/prompt/clauses.h"
#include "runtime/generate/prompt/story.h"

namespace mcpworld::prompt {

void narrate(std::span<const Clause> clauses, Story& story);

}  // namespace mcpworld::prompt
