// Chooses the stamps of the entities in a cell: their states, what they hold, their facing and health.
#pragma once

#include <span>

#include "runtime/render/stamp.h"
#include "runtime/world/view.h"

namespace mcpworld {

// Which drawing stands for an entity, or for an asset.
struct Figure {
  std::string_view name;  // of a sprite
  const Ramp* color = nullptr;

  // What has no sprite borrows one that suits its components. `color` may be empty.
  static Figure of(std::string_view asset, Components components, std::string_view color);

  // In the first of `states` that it has a sprite for; else plain.
  Stamp stamp(std::span<const std::string_view> states = {}) const;
  Stamp facing(Dir dir) const;
};

// `here` is every seen entity at one cell, held and contained ones included, in the spec's order.
void add_entities(const World& world, std::span<const SeenEntity* const> here, Stamps& out);

}  // namespace mcpworld
