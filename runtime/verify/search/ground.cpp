#include "runtime/verify/search/ground.h"

#include <algorithm>

namespace mcpworld {

GroundPlan::GroundPlan(const Problem& problem)
    : world_(problem.world),
      stride_(world_.bounds.width + 2),
      steps_{1, stride_, -1, -stride_},
      fixed_(static_cast<size_t>(stride_) * (world_.bounds.height + 2), kNever) {
  const Spec& spec = world_.spec;
  std::array<uint8_t, 256> footing{};
  for (size_t tile = 0; tile < spec.legend.size(); ++tile)
    footing[tile] = spec.legend[tile].safe() ? kFree : kNever;
  for (int y = 0; y < spec.height; ++y) {
    std::transform(&spec.tiles[y * spec.width], &spec.tiles[y * spec.width] + spec.width,
                   &fixed_[cell({0, y})], [&](TileId tile) { return footing[tile]; });
  }
  for (const Pos switched : world_.switched_cells) fixed_[cell(switched)] = kBarred;
  for (size_t index = 0; index < world_.traits.size(); ++index) {
    const World::Traits& traits = world_.traits[index];
    const Pos lies_at = problem.start.entities[index].pos;
    if (traits.obstacle && !traits.door && !problem.profiles[index].mobile &&
        world_.bounds.contains(lies_at)) {
      fixed_[cell(lies_at)] = kNever;
    } else if (traits.obstacle || traits.blocks != 0) {
      blockers_.push_back(static_cast<EntityId>(index));
    }
  }
  for (size_t index = 0; index < world_.switched_cells.size(); ++index) {
    if (!is_never_free(cell(world_.switched_cells[index]))) switched_.push_back(static_cast<int>(index));
  }
}

void GroundPlan::survey(const State& state, EntityId mover, uint8_t* out) const {
  std::ranges::copy(fixed_, out);
  for (const int index : switched_) {
    if (world_.spec.legend[state.switched[index]].safe()) out[cell(world_.switched_cells[index])] = kFree;
  }
  for (const EntityId id : blockers_) {
    const Pos lies_at = state.entities[id].pos;
    if (lies_at != kNowhere && blocks(world_, state, id, mover) && out[cell(lies_at)] == kFree) {
      out[cell(lies_at)] = kBarred;
    }
  }
}

}  // namespace mcpworld
