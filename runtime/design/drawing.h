// Has a model draw a whole world, map and all, and repair it until the verifier accepts it.
#pragma once

#include "runtime/design/design.h"

namespace mcpworld {

// Adds to the design's log and, if a drawing passes, sets its report and `log.drawn`.
void ask_for_drawing(const llm::Model& model, const Outline& outline, uint64_t seed, Design& design,
                     const DesignWatcher& watch, CancelToken cancel);

}  // namespace mcpworld
