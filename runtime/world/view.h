// What one agent sees. Text, structured results and pictures all draw from a View, so what is not
// in it cannot leak.
#pragma once

#include <optional>
#include <vector>

#include "runtime/world/world.h"

namespace mcpworld {

inline constexpr TileId kUnseen = 255;

struct SeenEntity {
  EntityId id;
  Pos pos;            // of its carrier, if it has one
  EntityState state;  // its parent, if any, is in view too
};

struct View {
  EntityId viewer = kNoEntity;
  Rect area;                         // within the map; a cone's or square's bounding box
  std::vector<TileId> tiles;         // row by row over `area`, kUnseen where hidden
  std::vector<SeenEntity> entities;  // in the spec's order, the viewer and what it holds included

  TileId tile(Pos pos) const { return area.contains(pos) ? tiles[area.index(pos)] : kUnseen; }
  bool sees(Pos pos) const { return tile(pos) != kUnseen; }
  // Null if it is not in view.
  const SeenEntity* find(EntityId id) const;
};

// Fills `view`, reusing its memory. A viewer of kNoEntity is the operator, who sees the whole map
// and also what is shut in. `window` crops the result. A viewer that is gone sees nothing.
void look(const World& world, const State& state, EntityId viewer, View& view,
          const std::optional<Rect>& window = std::nullopt);
View look(const World& world, const State& state, EntityId viewer);
// The view of each of World::agents, in one pass over the entities rather than one for each.
void look_all(const World& world, const State& state, std::vector<View>& views);

// Whether it is in the uncropped view of the viewer, who is not the operator.
bool can_see_cell(const World& world, const State& state, EntityId viewer, Pos pos);
bool can_see(const World& world, const State& state, EntityId viewer, EntityId id);

// `agent` is an index of World::agents.
inline bool heard(const Message& message, int agent) { return ((message.heard_by >> agent) & 1) != 0; }

}  // namespace mcpworld
