// Junctions lie where x and y are both odd. Each zone is a maze of its own, dug by backtracking.
#include <algorithm>

#include "runtime/generate/space/carve.h"

namespace mcpworld {
namespace {

// A wall between two zones goes to the later one, as it does between rooms.
void give_walls_their_zones(Site& site) {
  for (int y = 0; y < site.height; ++y) {
    for (int x = 0; x < site.width; ++x) {
      if (x % 2 == 1 && y % 2 == 1 && site.inner(x, y)) continue;
      int16_t zone = kNone;
      for (int row = (y - 1) | 1; row <= y + 1; row += 2) {
        for (int column = (x - 1) | 1; column <= x + 1; column += 2) {
          if (site.inner(column, row)) zone = std::max(zone, site[site.cell(column, row)].zone);
        }
      }
      site[site.cell(x, y)].zone = zone;
    }
  }
}

// Going back to a random junction, rather than the latest, makes more forks and dead ends.
void dig_from(int start, int fork_percent, const Carving& carving) {
  Site& site = carving.site;
  const Material ground = carving.blueprint.palette.ground;
  std::vector<int> trail = {start};
  site.dig(start, ground);
  while (!trail.empty()) {
    if (carving.rng.percent(fork_percent)) {
      std::swap(trail.back(), trail[carving.rng.below(static_cast<int>(trail.size()))]);
    }
    const int here = trail.back();
    std::array<int, 4> strides = site.strides();
    carving.rng.shuffle(strides);
    const auto* const onward = std::ranges::find_if(strides, [&](int stride) {
      const int next = here + 2 * stride;
      return site.inner(here + stride) && site.inner(next) && site.solid(next) &&
             site[next].zone == site[here].zone;
    });
    if (onward == strides.end()) {
      trail.pop_back();
      continue;
    }
    site.dig(here + *onward, ground);
    site.dig(here + 2 * *onward, ground);
    trail.push_back(here + 2 * *onward);
  }
}

}  // namespace

void carve_maze(const Carving& carving) {
  Site& site = carving.site;
  give_walls_their_zones(site);
  for (int cell = 0; cell < site.size(); ++cell) {
    if (site.inner(cell)) site.fill(cell, carving.blueprint.palette.filler);
  }
  const int fork_percent = carving.rng.between(10, 30);
  for (int y = 1; y < site.height - 1; y += 2) {
    for (int x = 1; x < site.width - 1; x += 2) {
      if (site.solid(site.cell(x, y))) dig_from(site.cell(x, y), fork_percent, carving);
    }
  }
}

}  // namespace mcpworld
