// What reading and writing scenes have in common.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "runtime/world/spec.h"

namespace mcpworld {

enum class SceneObject : uint8_t { wall, lava, goal, key, ball, box, door };
inline constexpr std::array<std::string_view, 7> kSceneObjectNames = {"wall", "lava", "goal", "key",
                                                                      "ball", "box",  "door"};

Components scene_components(SceneObject object);

// Made from the object's starting cell, not from a count: "red_key_2" would tell an agent of a key
// that it has not seen. `depth` counts the boxes around it.
std::string default_scene_id(const EntitySpec& entity, Pos cell, int depth);

struct SceneObjective {
  bool reach = false;
  std::optional<Rule> carry;
};

// `goal` may be kNoEntity. Stepping on the goal always ends the episode.
std::vector<Rule> scene_rules(const SceneObjective& objective, EntityId agent, EntityId goal);
std::vector<Rule> scene_failures(const SceneObjective& objective, EntityId agent, EntityId goal);

}  // namespace mcpworld
