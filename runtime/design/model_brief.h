// Has a model write the brief for a prompt.
#pragma once

#include "runtime/design/design.h"

namespace mcpworld {

// Adds to the outline's log and, once a brief has been built into a world, sets its brief and `ignored`.
void ask_for_brief(const llm::Model& model, int max_attempts, Outline& outline, const DesignWatcher& watch,
                   CancelToken cancel);

}  // namespace mcpworld
