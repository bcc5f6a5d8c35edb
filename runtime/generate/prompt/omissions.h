// The reader's last check: a noun that left no trace in the brief is listed as ignored, whichever rule lost
// it.
#pragma once

#include <span>

#include "runtime/generate/prompt/phrases.h"
#include "runtime/generate/prompt/story.h"

namespace mcpworld::prompt {

void note_omissions(std::span<const Phrase> phrases, Story& story);

}  // namespace mcpworld::prompt
