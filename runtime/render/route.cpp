#include "runtime/render/route.h"

#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld {

void lay_crossings(const World& world, std::span<const Action> plan, View& view) {
  if (world.switched_cells.empty()) return;
  const size_t agents = world.agents.size();
  State state = world.start;
  for (; plan.size() >= agents && state.status == Status::running; plan = plan.subspan(agents)) {
    play_round(world, state, plan.first(agents));
    for (const EntityId agent : world.agents) {
      const Pos pos = position(state, agent);
      if (view.sees(pos) && !world.spec.legend[view.tile(pos)].safe()) {
        view.tiles[view.area.index(pos)] = tile_id(world, state, pos);
      }
    }
  }
}

}  // namespace mcpworld
