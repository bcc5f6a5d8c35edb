// The layouts that noise shapes: caves, islands and open country.
#include <algorithm>

#include "runtime/generate/space/carve.h"
#include "runtime/generate/space/noise.h"

namespace mcpworld {
namespace {

// Draws a plot in by up to a quarter on one side of each axis, so that blobs do not line up.
Plot nudged(Plot plot, Rng& rng) {
  const int across = rng.between(0, (plot.right - plot.left) / 4);
  const int down = rng.between(0, (plot.bottom - plot.top) / 4);
  const int corner = rng.below(4);
  (corner % 2 == 0 ? plot.left : plot.right) += corner % 2 == 0 ? across : -across;
  (corner / 2 == 0 ? plot.top : plot.bottom) += corner / 2 == 0 ? down : -down;
  return plot;
}

// Digs a rough ellipse in each plot. It reaches the plot's edges at a `fullness` of 100.
void dig_blobs(const Carving& carving, int fullness, int roughness) {
  Site& site = carving.site;
  const Noise noise(carving.rng, 3);
  for (const Plot& whole : carving.plots) {
    const Plot plot = nudged(whole, carving.rng);
    for (int y = whole.top; y <= whole.bottom; ++y) {
      for (int x = whole.left; x <= whole.right; ++x) {
        const int across = 100 * (2 * x - plot.left - plot.right) / (plot.right - plot.left);
        const int down = 100 * (2 * y - plot.top - plot.bottom) / (plot.bottom - plot.top);
        const int out = (across * across + down * down) / 100 + (noise.at(x, y) - 50) * roughness / 100;
        if (out < fullness && site.inner(x, y)) site.dig(site.cell(x, y), carving.blueprint.palette.ground);
      }
    }
  }
}

// Fills the highest `share` of the noise, so far as that leaves the ways round open.
void scatter_clumps(const Carving& carving, Material material, int period, int share) {
  Site& site = carving.site;
  const Noise noise(carving.rng, period);
  for (int cell = 0; cell < site.size(); ++cell) {
    if (site.can_block(cell) && noise.at(site.x_of(cell), site.y_of(cell)) >= 100 - share) {
      site.fill(cell, material);
    }
  }
}

void flood(const Carving& carving) {
  for (int cell = 0; cell < carving.site.size(); ++cell)
    carving.site.fill(cell, carving.blueprint.palette.filler);
}

}  // namespace

void carve_cave(const Carving& carving) {
  dig_blobs(carving, 95, 190);
  scatter_clumps(carving, carving.blueprint.palette.wall, 2, 14);
}

void carve_islands(const Carving& carving) {
  flood(carving);
  dig_blobs(carving, 76, 90);
}

void carve_outdoors(const Carving& carving) {
  Site& site = carving.site;
  const Palette& palette = carving.blueprint.palette;
  const Noise edge(carving.rng, 3);
  const Country country = carving.blueprint.country;
  const int raggedness =
      country == Country::planned ? 1 : std::clamp(std::min(site.width, site.height) / 4, 1, 4);
  if (country == Country::shore) flood(carving);
  for (int y = 1; y < site.height - 1; ++y) {
    for (int x = 1; x < site.width - 1; ++x) {
      const int inset = std::min({x, y, site.width - 1 - x, site.height - 1 - y});
      if (inset > edge.at(x, y) * raggedness / 115) site.dig(site.cell(x, y), palette.ground);
    }
  }
  if (raggedness > 1) scatter_clumps(carving, palette.wall, 3, country == Country::shore ? 9 : 19);
}

}  // namespace mcpworld
