// Smooth value noise in integers, so that it is the same on every processor.
#pragma once

#include <cstdint>

#include "runtime/base/rng.h"

namespace mcpworld {

class Noise {
 public:
  // Features are about `period` cells across.
  Noise(Rng& rng, int period) : seed_(rng.next()), period_(period) {}

  // From 0 to 99, mostly near the middle.
  int at(int x, int y) const {
    const int column = x / period_;
    const int row = y / period_;
    const int east = x % period_;
    const int south = y % period_;
    const int top = corner(column, row) * (period_ - east) + corner(column + 1, row) * east;
    const int bottom = corner(column, row + 1) * (period_ - east) + corner(column + 1, row + 1) * east;
    return (top * (period_ - south) + bottom * south) / (period_ * period_);
  }

  // From -reach to reach.
  int offset(int x, int y, int reach) const { return at(x, y) * (2 * reach + 1) / 100 - reach; }

 private:
  int corner(int column, int row) const {
    return static_cast<int>(scramble(seed_ + (static_cast<uint64_t>(row) << 20) + column) % 100);
  }

  uint64_t seed_;
  int period_;
};

}  // namespace mcpworld
