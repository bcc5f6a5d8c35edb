// Finds the point of a prompt that only describes: "a maze with a gem at the end" asks for the gem.
#pragma once

#include "runtime/generate/prompt/story.h"

namespace mcpworld::prompt {

// Call it once the openers are known: fetching a key is no aim in itself.
void add_unspoken_aims(Story& story);

}  // namespace mcpworld::prompt
