// Fills in what a story implies about its things, once all of it has been read.
#pragma once

#include "runtime/generate/prompt/story.h"

namespace mcpworld::prompt {

// Settles the heroes, groups, vague destinations, and what starts inside what.
void draw_implications(Story& story);

}  // namespace mcpworld::prompt
