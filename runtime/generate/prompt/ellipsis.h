// Completes the nouns that only their neighbours explain: "red and blue keys", "a gem (green)", "snow, yeti".
#pragma once

#include <vector>

#include "runtime/generate/prompt/phrases.h"

namespace mcpworld::prompt {

void complete_nouns(std::vector<Phrase>& phrases);

}  // namespace mcpworld::prompt
