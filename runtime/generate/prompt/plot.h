// Fits a story to its brief: fills in what the prompt implies, and drops the steps that others imply.
#pragma once

#include "runtime/generate/prompt/story.h"

namespace mcpworld::prompt {

// Completes `story.brief`, which until now has held only the setting.
void write_plot(Story& story);

}  // namespace mcpworld::prompt
