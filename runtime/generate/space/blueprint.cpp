#include "runtime/generate/space/blueprint.h"

#include <algorithm>

#include "runtime/generate/space/carve.h"
#include "runtime/generate/space/noise.h"
#include "runtime/generate/space/passages.h"

namespace mcpworld {
namespace {

bool is_open_air(Layout layout) {
  return layout == Layout::outdoors || layout == Layout::river || layout == Layout::islands;
}

int shortest_pitch(const PlotGrid& grid) {
  return std::min((grid.width - 1) / grid.columns, (grid.height - 1) / grid.rows);
}

void trim_to(Site& site, std::vector<Plot>& plots) {
  const int left = std::ranges::min(plots, {}, &Plot::left).left;
  const int top = std::ranges::min(plots, {}, &Plot::top).top;
  for (Plot& plot : plots)
    plot = {plot.left - left, plot.top - top, plot.right - left, plot.bottom - top, plot.zone};
  site.width = std::ranges::max(plots, {}, &Plot::right).right + 1;
  site.height = std::ranges::max(plots, {}, &Plot::bottom).bottom + 1;
}

// Later zones paint over the edges that they share with earlier ones.
void paint_zones(Site& site, const std::vector<Plot>& plots) {
  for (const Plot& plot : plots) {
    for (int y = plot.top; y <= plot.bottom; ++y) {
      for (int x = plot.left; x <= plot.right; ++x)
        site[site.cell(x, y)].zone = static_cast<int16_t>(plot.zone);
    }
  }
}

// Makes the borders between zones meander.
void bend_zones(Site& site, int reach, Rng& rng) {
  const Noise across(rng, 2 + 2 * reach);
  const Noise down(rng, 2 + 2 * reach);
  const Site straight = site;
  for (int y = 0; y < site.height; ++y) {
    for (int x = 0; x < site.width; ++x) {
      const int column = std::clamp(x + across.offset(0, y, reach), 0, site.width - 1);
      const int row = std::clamp(y + down.offset(x, 0, reach), 0, site.height - 1);
      site[site.cell(x, y)].zone = straight[site.cell(column, row)].zone;
    }
  }
}

// Where two zones meet, the later one gives up its edge: to its barrier if the other is its
// parent, else to wall. Returns the barriers' cells.
std::vector<int> part_zones(Site& site, const Blueprint& blueprint) {
  const bool open_air = is_open_air(blueprint.layout);
  const Material wall =
      blueprint.layout == Layout::islands ? blueprint.palette.filler : blueprint.palette.wall;
  std::vector<int> barriers;
  for (int y = 0; y < site.height; ++y) {
    for (int x = 0; x < site.width; ++x) {
      const int cell = site.cell(x, y);
      const int zone = site[cell].zone;
      if (zone <= 0 || (!open_air && !site.inner(x, y))) continue;
      const ZoneWish& wish = blueprint.zones[zone];
      bool meets_earlier = false;
      bool meets_parent = false;
      for (int row = std::max(0, y - 1); row <= std::min(site.height - 1, y + 1); ++row) {
        for (int column = std::max(0, x - 1); column <= std::min(site.width - 1, x + 1); ++column) {
          const int other = site[site.cell(column, row)].zone;
          meets_earlier |= other != kNone && other < zone;
          meets_parent |= other == wish.parent;
        }
      }
      if (wish.has_barrier() && (meets_parent || (meets_earlier && open_air))) {
        site.fill(cell, wish.barrier);
        barriers.push_back(cell);
      } else if (meets_earlier && !site.solid(cell)) {
        site.fill(cell, wall);
      }
    }
  }
  return barriers;
}

// Spreads each barrier by a cell into the zone that it guards, or into both of those that it parts.
void widen_barriers(Site& site, const std::vector<int>& barriers, bool both_banks, bool over_walls) {
  for (const int cell : barriers) {
    for (const int stride : site.strides()) {
      const int next = cell + stride;
      if (next < 0 || next >= site.size() || site.apart(cell, next) != 1) continue;
      if ((both_banks || site[next].zone == site[cell].zone) && (over_walls || !site.solid(next))) {
        site.fill(next, site[cell].material);
      }
    }
  }
}

void carve(const Carving& carving) {
  switch (carving.blueprint.layout) {
    case Layout::rooms:
    case Layout::warehouse: return carve_rooms(carving);
    case Layout::maze: return carve_maze(carving);
    case Layout::cave: return carve_cave(carving);
    case Layout::islands: return carve_islands(carving);
    case Layout::outdoors:
    case Layout::river: return carve_outdoors(carving);
  }
}

}  // namespace

std::optional<Space> build_space(const Blueprint& blueprint, Rng& rng) {
  std::optional<std::vector<Plot>> plots = draw_floorplan(blueprint, rng);
  if (!plots) return std::nullopt;
  const PlotGrid& grid = blueprint.grid;
  const Layout layout = blueprint.layout;
  const int pitch = shortest_pitch(grid);

  Site site{grid.width, grid.height};
  if (grid.trim) trim_to(site, *plots);
  site.squares.assign(site.size(), {.material = blueprint.palette.wall});
  paint_zones(site, *plots);
  const bool fenced = layout == Layout::outdoors && blueprint.country == Country::planned;
  if (layout != Layout::rooms && layout != Layout::warehouse && layout != Layout::islands && !fenced) {
    bend_zones(site, std::min(pitch / 4, 3), rng);
  }
  carve({site, blueprint, *plots, rng});

  const std::vector<int> barriers = part_zones(site, blueprint);
  if (layout != Layout::maze && pitch >= 5) {
    widen_barriers(site, barriers, pitch >= 8 && layout != Layout::islands, is_open_air(layout));
  }
  join_areas(site, blueprint, rng);
  std::optional<std::vector<Passage>> entrances = dig_entrances(site, blueprint, rng);
  if (!entrances) return std::nullopt;
  return Space{std::move(site), std::move(*entrances)};
}

}  // namespace mcpworld
