#pragma once

#include "runtime/base/fields.h"
#include "runtime/world/spec.h"

namespace mcpworld {

// Reports what would make a spec meaningless, wherever its entities stand: no agent,
// a thing inside what is no container, a switch that controls what cannot open.
void check_spec(const Spec& spec, Diagnostics& diagnostics);

// `entities[1] "gem"`: an entity's place in messages.
std::string place_of(const Spec& spec, size_t entity);

}  // namespace mcpworld
