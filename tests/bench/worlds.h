// Worlds to measure on. In each, the first agent can step right and left for ever.
#pragma once

#include "runtime/world/spec.h"

namespace mcpworld::test {

// A walled room with gems and rocks strewn from `seed`; the first gem is to be picked up.
Spec strewn_room(int width, int height, int things, uint64_t seed);

// `agents` with a view radius of 3, on a map that grows with their number.
Spec crowd(int agents, uint64_t seed);

}  // namespace mcpworld::test
