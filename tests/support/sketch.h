// Worlds for tests, written in a few lines.
#pragma once

#include <string>
#include <vector>

#include "runtime/base/rng.h"
#include "runtime/world/world.h"

namespace mcpworld::test {

// A spec's text. The legend is # wall, . floor, ~ water, = bridge, ^ deadly lava. `entities` and
// `rules` are JSON array items; `extra` is further members of the spec. Write ' for ".
std::string sketch_text(const std::vector<std::string>& map, const std::string& entities,
                        const std::string& rules, const std::string& extra = "");
// Throws InputError if it is not well formed.
World sketch(const std::vector<std::string>& map, const std::string& entities, const std::string& rules,
             const std::string& extra = "");

// The names of the built-in example worlds, and one of them.
std::vector<std::string> example_names();
World example_world(const std::string& name);

// Any action, sensible or not.
Action random_action(const World& world, Rng& rng);

}  // namespace mcpworld::test
