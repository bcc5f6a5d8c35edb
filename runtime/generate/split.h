// Keeps evaluation worlds out of training. Different seeds can draw the same small map, so it is the
// maps that are divided, not the seeds: a hash of the ground and the hero's start puts each one on one
// side, and the generator draws again until it is on the side asked for.
#pragma once

#include "runtime/world/spec.h"

namespace mcpworld {

enum class Split : uint8_t { training, evaluation };

// One map in this many is kept for evaluation.
inline constexpr int kMapsPerHeldOutMap = 16;

// Names, colours, sprites, other things and the objective make no difference.
Split split_of(const Spec& spec);

}  // namespace mcpworld
