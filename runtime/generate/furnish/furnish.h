// Puts a quest's pieces into a space, dresses it, and writes the result as a Spec.
//
// Everything is placed as if it blocked its cell, and only where that cuts nothing off. So whatever
// has been placed stays within reach, with either kind of movement.
#pragma once

#include <vector>

#include "runtime/generate/quest/quest.h"

namespace mcpworld {

// One cell's push of a puzzle's solution.
struct Push {
  int piece = kNone;
  Dir dir = Dir::east;
};

// A quest in its space. Each function below returns false when this draw has no room for its part.
struct Furnishing {
  Quest& quest;
  Space& space;
  const QuestContext& context;
  bool compact = false;  // keep things near each other rather than far apart
  std::vector<Push> pushes;

  Site& site() const { return space.site; }
  Pos pos(int cell) const { return {site().x_of(cell), site().y_of(cell)}; }
  Pos pos_of(int piece) const {
    while (quest.entity(piece).parent != kNoEntity) piece = quest.entity(piece).parent;
    return quest.entity(piece).pos;
  }
  int cell_of(int piece) const { return site().cell(pos_of(piece).x, pos_of(piece).y); }
  // The cells of a shortest way from the start to where the last errand ends.
  std::vector<int> main_route() const;
};

bool place_pieces(Furnishing& furnishing);
bool lay_terrain(Furnishing& furnishing);
void add_scenery(Furnishing& furnishing);
bool scramble_puzzles(Furnishing& furnishing);

// Whether each hazard lies across the straight way to something, rather than beside it.
bool hazards_force_detours(const Furnishing& furnishing);

// Moves the entities out of the quest.
Spec assemble_spec(Furnishing& furnishing);

}  // namespace mcpworld
