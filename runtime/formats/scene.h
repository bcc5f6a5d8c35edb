// The scene format: MiniGrid's objects on a walled grid, played with facing movement.
#pragma once

#include <optional>
#include <string>

#include "runtime/formats/world_reader.h"

namespace mcpworld {

Reading read_scene(const Json& json);

// Throws InputError, naming each feature, for a world that a scene cannot express. Looks are not a
// feature: any safe ground is written as floor, any wall as wall, any deadly tile as lava.
std::string write_scene(const Spec& spec);

// The world that `spec` comes back as after write_scene() and read_scene(), which further round
// trips leave exactly as it is; nothing if a scene cannot express it. Entities keep their ids, the
// agent comes first, and the agent is called "agent".
std::optional<Spec> as_scene(const Spec& spec);

}  // namespace mcpworld
