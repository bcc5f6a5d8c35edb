#include "runtime/world/walk.h"

#include <utility>

#include "runtime/world/queries.h"

namespace mcpworld {

Walk walk_toward(const World& world, const State& state, EntityId walker, Pos goal, int distance,
                 int max_cells) {
  const Pos start = position(state, walker);
  if (!world.bounds.contains(start) || !world.bounds.contains(goal)) return {};

  // Marks from earlier walks carry older stamps, so nothing needs clearing.
  thread_local std::vector<uint64_t> stamps;
  thread_local uint64_t stamp = 0;
  struct Visit {
    Pos pos;
    std::optional<Dir> first_step;
  };
  thread_local std::vector<Visit> queue;
  if (stamps.size() < world.cells.size()) stamps.resize(world.cells.size());
  ++stamp;
  for (const EntityId id : world.movable_obstacles) {
    const Pos pos = state.entities[id].pos;
    if (world.bounds.contains(pos) && blocks(world, state, id, walker))
      stamps[world.bounds.index(pos)] = stamp;
  }
  stamps[world.bounds.index(start)] = stamp;
  queue.assign(1, {start, std::nullopt});

  Visit nearest = queue[0];
  for (size_t next = 0; next < queue.size() && next < static_cast<size_t>(max_cells); ++next) {
    const Visit here = queue[next];
    if (manhattan(here.pos, goal) <= distance) return {true, here.first_step};
    if (manhattan(here.pos, goal) < manhattan(nearest.pos, goal)) nearest = here;
    for (const Dir dir : kDirs) {
      const Pos pos = ahead(here.pos, dir);
      if (!is_safe(world, state, pos) || std::exchange(stamps[world.bounds.index(pos)], stamp) == stamp)
        continue;
      const EntityId fixture = world.cells[world.bounds.index(pos)].fixture;
      if (fixture != kNoEntity && state.entities[fixture].pos == pos && blocks(world, state, fixture, walker))
        continue;
      queue.push_back({pos, here.first_step.value_or(dir)});
    }
  }
  return {false, nearest.first_step};
}

}  // namespace mcpworld
