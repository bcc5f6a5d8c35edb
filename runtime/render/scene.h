// Says what lies in each cell of a view, as stamps: terrain, the plan's route, then entities.
#pragma once

#include "runtime/render/picture.h"
#include "runtime/render/terrain_art.h"

namespace mcpworld {

class Scene {
 public:
  Scene(const World& world, const PictureOptions& options);

  // The view must last while its cells are asked for.
  void show(const View& view);
  // Valid until the next call.
  const Stamps& stamps_at(Pos pos);

 private:
  void trace(const Plan& plan);

  const World& world_;
  const TerrainArt terrain_;
  const bool draws_entities_;
  std::vector<uint8_t> route_;  // by cell: side_bit() of each side that the plan crosses, and kActedOn
  const View* view_ = nullptr;
  std::vector<const SeenEntity*> by_cell_;  // sorted, row by row
  Stamps stamps_;
};

}  // namespace mcpworld
