// What the quest asks of the space: a tree of zones, each entered from its parent by one passage and
// by no other way. That is what makes a gate unavoidable, whatever the layout.
#pragma once

#include <optional>
#include <vector>

#include "runtime/generate/brief.h"
#include "runtime/generate/space/site.h"

namespace mcpworld {

enum class Way : uint8_t {
  none,     // the zone is sealed, or is the first
  doorway,  // a gap in a wall
  pushway,  // the same, with room beyond for what is pushed through it
  span,     // a bridge over the barrier
  ford,     // a strip of ground through the barrier
};

struct ZoneWish {
  int parent = kNone;  // an earlier zone
  Way way = Way::none;
  Material barrier;  // for a span or a ford
  int weight = 1;    // its share of the map

  bool has_barrier() const { return way == Way::span || way == Way::ford; }
};

struct Palette {
  Material ground;
  Material wall;
  Material filler;  // a maze's inner walls, the sea round islands, ponds outdoors
  Material bridge;
};

// The map is cut into a grid of plots, each of which becomes a room, a chamber or an island.
struct PlotGrid {
  int width = 0;
  int height = 0;
  int columns = 1;
  int rows = 1;
  int used = 1;       // plots that belong to a zone; the rest stay solid
  bool trim = false;  // whether the map may shrink to the plots that are used
};

// What the open air is like.
enum class Country : uint8_t {
  wild,
  wooded,   // thick with its staple
  wet,      // full of pools
  shore,    // the sea is its edge
  planned,  // straight walls, square fields, things in rows
};

struct Blueprint {
  Layout layout = Layout::rooms;
  Country country = Country::wild;
  PlotGrid grid;
  Palette palette;
  std::vector<ZoneWish> zones;
};

// A straight way from one walkable cell to another, through what was solid.
struct Passage {
  int from = kNone;
  int stride = 0;
  int length = 0;  // cells between `from` and `to`

  int cell(int index) const { return from + (index + 1) * stride; }
  int last() const { return cell(length - 1); }
  int to() const { return cell(length); }
};

struct Space {
  Site site;
  std::vector<Passage> entrances;  // by zone
};

class Rng;

// Empty when this draw did not fit; another may.
std::optional<Space> build_space(const Blueprint& blueprint, Rng& rng);

}  // namespace mcpworld
