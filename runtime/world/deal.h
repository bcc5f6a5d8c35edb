// Secret roles that change hands from one episode to the next.
#pragma once

#include "runtime/world/spec.h"

namespace mcpworld {

// Within each team, shuffles all that is private among the agents that have a role. The result depends
// on the seed and not on who had which role before, so a dealt world deals as its original does.
Spec with_roles_dealt(Spec spec, uint64_t seed);

}  // namespace mcpworld
