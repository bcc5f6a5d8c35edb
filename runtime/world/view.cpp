#include "runtime/world/view.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/world/queries.h"

namespace mcpworld {
namespace {

Rect overlap(const Rect& a, const Rect& b) {
  const int left = std::max(a.origin.x, b.origin.x);
  const int top = std::max(a.origin.y, b.origin.y);
  const int right = std::min(a.origin.x + a.width, b.origin.x + b.width);
  const int bottom = std::min(a.origin.y + a.height, b.origin.y + b.height);
  if (right <= left || bottom <= top) return {};
  return {{left, top}, right - left, bottom - top};
}

Rect sight_box(const World& world, const EntityState& body, Sight sight) {
  if (body.is(kGone)) return {};
  if (sight.kind == SightKind::everything) return world.bounds;
  const bool cone = sight.kind == SightKind::cone;
  const int radius = cone ? sight.extent / 2 : sight.extent;
  const Pos centre = cone ? ahead(body.pos, body.dir, radius) : body.pos;
  return overlap({{centre.x - radius, centre.y - radius}, 2 * radius + 1, 2 * radius + 1}, world.bounds);
}

void copy_tiles(const World& world, const State& state, View& view) {
  const Rect& area = view.area;
  view.tiles.resize(area.area());
  for (int row = 0; row < area.height; ++row) {
    const TileId* source = &world.spec.tiles[world.bounds.index({area.origin.x, area.origin.y + row})];
    std::memcpy(&view.tiles[row * area.width], source, area.width);
  }
  for (size_t i = 0; i < world.switched_cells.size(); ++i) {
    if (area.contains(world.switched_cells[i]))
      view.tiles[area.index(world.switched_cells[i])] = state.switched[i];
  }
}

bool hides_what_is_behind(const World& world, const State& state, Pos pos, const Tile& tile) {
  const EntityId fixture = world.cells[world.bounds.index(pos)].fixture;
  const auto is_shut_here = [&](EntityId door) {
    return state.entities[door].pos == pos && !state.entities[door].is(kOpen);
  };
  return tile.opaque || (fixture != kNoEntity && world.traits[fixture].door && is_shut_here(fixture)) ||
         (!world.movable_doors.empty() && std::ranges::any_of(world.movable_doors, is_shut_here));
}

// MiniGrid's occlusion, a row of the cone at a time with one bit to a cell: light spreads sideways
// from each lit clear cell, and from there to the three cells ahead of it.
void cast_cone(const World& world, const State& state, const EntityState& body, int size, View& view) {
  view.tiles.assign(view.area.area(), kUnseen);
  const Dir rightward = turned(body.dir, 1);
  const uint32_t whole_row = (uint32_t{1} << size) - 1;
  uint32_t lit = uint32_t{1} << (size / 2);
  for (int depth = 0; depth < size && lit != 0; ++depth) {
    const Pos leftmost = ahead(ahead(body.pos, body.dir, depth), rightward, -(size / 2));
    std::array<TileId, kMaxConeSize> row;
    uint32_t clear = 0;
    for (int i = 0; i < size; ++i) {
      const Pos pos = ahead(leftmost, rightward, i);
      if (!world.bounds.contains(pos)) continue;
      row[i] = tile_id(world, state, pos);
      if (!hides_what_is_behind(world, state, pos, world.spec.legend[row[i]])) clear |= uint32_t{1} << i;
    }
    uint32_t passing = 0;
    while (passing != (lit & clear)) {
      passing = lit & clear;
      lit |= (passing << 1 | passing >> 1) & whole_row;
    }
    for (int i = 0; i < size; ++i) {
      const Pos pos = ahead(leftmost, rightward, i);
      if ((lit >> i & 1) != 0 && view.area.contains(pos)) view.tiles[view.area.index(pos)] = row[i];
    }
    lit = (passing | passing << 1 | passing >> 1) & whole_row;
  }
}

void look_at_terrain(const World& world, const State& state, EntityId viewer, View& view,
                     const std::optional<Rect>& window) {
  const bool is_operator = viewer == kNoEntity;
  const Sight sight = is_operator ? Sight{} : world.sight(viewer);
  view.viewer = viewer;
  view.area = is_operator ? world.bounds : sight_box(world, state.entities[viewer], sight);
  if (window) view.area = overlap(view.area, *window);
  if (sight.kind == SightKind::cone) {
    cast_cone(world, state, state.entities[viewer], sight.extent, view);
  } else {
    copy_tiles(world, state, view);
  }
  view.entities.clear();
}

void add_if_seen(const World& world, const State& state, EntityId id, Pos pos, View& view) {
  const EntityState& entity = state.entities[id];
  const bool hidden = entity.parent != kNoEntity && view.viewer != kNoEntity && is_shut_in(world, state, id);
  if (!hidden && view.sees(pos)) view.entities.push_back({id, pos, entity});
}

}  // namespace

const SeenEntity* View::find(EntityId id) const {
  const auto found = std::ranges::lower_bound(entities, id, {}, &SeenEntity::id);
  return found != entities.end() && found->id == id ? &*found : nullptr;
}

void look(const World& world, const State& state, EntityId viewer, View& view,
          const std::optional<Rect>& window) {
  look_at_terrain(world, state, viewer, view, window);
  const Rect area = view.area;
  for (const EntityState& entity : state.entities) {
    // Most entities of a large world fail this first test, which needs no lookup.
    if (entity.parent == kNoEntity && !area.contains(entity.pos)) continue;
    const auto id = static_cast<EntityId>(&entity - state.entities.data());
    add_if_seen(world, state, id, position(state, id), view);
  }
}

void look_all(const World& world, const State& state, std::vector<View>& views) {
  // For each column and each row, the agents whose area takes it in.
  std::vector<uint64_t> lines(world.bounds.width + world.bounds.height);
  uint64_t* columns = lines.data();
  uint64_t* rows = columns + world.bounds.width;
  views.resize(world.agents.size());
  for (size_t agent = 0; agent < views.size(); ++agent) {
    look_at_terrain(world, state, world.agents[agent], views[agent], std::nullopt);
    const Rect& area = views[agent].area;
    for (int x = area.origin.x; x < area.origin.x + area.width; ++x) columns[x] |= uint64_t{1} << agent;
    for (int y = area.origin.y; y < area.origin.y + area.height; ++y) rows[y] |= uint64_t{1} << agent;
  }
  for (size_t index = 0; index < state.entities.size(); ++index) {
    const auto id = static_cast<EntityId>(index);
    const Pos pos = position(state, id);
    if (!world.bounds.contains(pos)) continue;
    for (uint64_t near = columns[pos.x] & rows[pos.y]; near != 0; near &= near - 1) {
      add_if_seen(world, state, id, pos, views[std::countr_zero(near)]);
    }
  }
}

View look(const World& world, const State& state, EntityId viewer) {
  View view;
  look(world, state, viewer, view);
  return view;
}

bool can_see_cell(const World& world, const State& state, EntityId viewer, Pos pos) {
  const Sight sight = world.sight(viewer);
  if (!sight_box(world, state.entities[viewer], sight).contains(pos)) return false;
  if (sight.kind != SightKind::cone) return true;
  View cell{.area = {pos, 1, 1}};
  cast_cone(world, state, state.entities[viewer], sight.extent, cell);
  return cell.sees(pos);
}

bool can_see(const World& world, const State& state, EntityId viewer, EntityId id) {
  return id >= 0 && !is_shut_in(world, state, id) && can_see_cell(world, state, viewer, position(state, id));
}

}  // namespace mcpworld
