#include "runtime/generate/space/floorplan.h"

#include <algorithm>

namespace mcpworld {
namespace {

constexpr int kTries = 24;

// `parts` + 1 lines from 0 to `length` - 1, a little uneven where there is room.
std::vector<int> cut_lines(int length, int parts, Rng& rng) {
  const int slack = std::max(0, ((length - 1) / parts - 3) / 3);
  std::vector<int> lines(parts + 1);
  for (int i = 1; i < parts; ++i) lines[i] = (length - 1) * i / parts + rng.between(-slack, slack);
  lines[parts] = length - 1;
  return lines;
}

class Dealer {
 public:
  Dealer(const PlotGrid& grid, Rng& rng) : grid_(grid), rng_(rng), zone_(grid.columns * grid.rows, kNone) {}

  bool deal(const std::vector<ZoneWish>& zones, bool from_corner) {
    int weight = 0;
    for (const ZoneWish& zone : zones) weight += zone.weight;
    const int spare = grid_.used - static_cast<int>(zones.size());
    for (int zone = 0; zone < zones.size(); ++zone) {
      const int first = zone == 0 ? first_plot(from_corner) : plot_beside(zones[zone].parent);
      if (first == kNone) return false;
      give(first, zone);
      for (int more = spare * zones[zone].weight / weight; more > 0; --more) {
        const int next = plot_beside(zone);
        if (next == kNone) break;
        give(next, zone);
      }
    }
    hand_out_the_rest();
    return true;
  }

  const std::vector<int>& dealt() const { return dealt_; }
  int zone_of(int plot) const { return zone_[plot]; }

 private:
  template <typename Visit>
  void for_unowned_neighbours(int plot, Visit visit) const {
    const auto offer = [&](bool exists, int other) {
      if (exists && zone_[other] == kNone) visit(other);
    };
    offer(plot % grid_.columns > 0, plot - 1);
    offer(plot % grid_.columns < grid_.columns - 1, plot + 1);
    offer(plot >= grid_.columns, plot - grid_.columns);
    offer(plot + grid_.columns < zone_.size(), plot + grid_.columns);
  }

  int first_plot(bool from_corner) {
    if (!from_corner) return rng_.below(static_cast<int>(zone_.size()));
    const int column = rng_.below(2) * (grid_.columns - 1);
    return rng_.below(2) * (grid_.rows - 1) * grid_.columns + column;
  }

  // Taking the plot with the fewest ways on, dead ends apart, leaves the rest in one piece.
  int plot_beside(int zone) {
    int best = kNone;
    int lowest = 0;
    for (const int owned : dealt_) {
      if (zone_[owned] != zone) continue;
      for_unowned_neighbours(owned, [&](int plot) {
        int ways = 0;
        for_unowned_neighbours(plot, [&](int) { ++ways; });
        const int cost = (ways == 0 ? 5 : ways) * 8 + rng_.below(11);
        if (best != kNone && cost >= lowest) return;
        best = plot;
        lowest = cost;
      });
    }
    return best;
  }

  void hand_out_the_rest() {
    rng_.shuffle(dealt_);
    for (size_t i = 0; i < dealt_.size() && dealt_.size() < grid_.used; ++i) {
      const int zone = zone_[dealt_[i]];
      for_unowned_neighbours(dealt_[i], [&](int plot) {
        if (dealt_.size() < grid_.used) give(plot, zone);
      });
    }
  }

  void give(int plot, int zone) {
    zone_[plot] = zone;
    dealt_.push_back(plot);
  }

  const PlotGrid& grid_;
  Rng& rng_;
  std::vector<int> zone_;
  std::vector<int> dealt_;
};

}  // namespace

std::optional<std::vector<Plot>> draw_floorplan(const Blueprint& blueprint, Rng& rng) {
  const PlotGrid& grid = blueprint.grid;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    Dealer dealer(grid, rng);
    if (!dealer.deal(blueprint.zones, attempt % 2 == 0)) continue;
    const std::vector<int> xs = cut_lines(grid.width, grid.columns, rng);
    const std::vector<int> ys = cut_lines(grid.height, grid.rows, rng);
    std::vector<Plot> plots;
    for (int zone = 0; zone < blueprint.zones.size(); ++zone) {
      for (const int plot : dealer.dealt()) {
        const int column = plot % grid.columns;
        const int row = plot / grid.columns;
        if (dealer.zone_of(plot) == zone)
          plots.push_back({xs[column], ys[row], xs[column + 1], ys[row + 1], zone});
      }
    }
    return plots;
  }
  return std::nullopt;
}

}  // namespace mcpworld
