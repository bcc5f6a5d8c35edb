#pragma once

#include "clients/play/policy.h"

namespace mcpworld::play {

// Plans from what `observe` shows. Those of its seats that share an objective pool what they see.
PolicyPointer solver_policy();

}  // namespace mcpworld::play
