// One layer of a cell: a sprite, and how it is laid there.
#pragma once

#include <vector>

#include "runtime/render/sprites.h"
#include "runtime/world/geometry.h"

namespace mcpworld {

// A part of a cell, in sixteenths.
struct Box {
  uint8_t x = 0;
  uint8_t y = 0;
  uint8_t width = kSpriteSide;
  uint8_t height = kSpriteSide;
};

// The first four turn a sprite that points east, in the order of Dir.
enum class Pose : uint8_t { east, south, west, north, mirrored };
inline Pose pointing(Dir dir) { return static_cast<Pose>(dir); }

// Sets of a cell's eight neighbours: the side towards `dir`, and the corner clockwise from it.
constexpr uint8_t side_bit(Dir dir) { return static_cast<uint8_t>(1 << static_cast<int>(dir)); }
constexpr uint8_t corner_bit(Dir dir) { return static_cast<uint8_t>(side_bit(dir) << 4); }

// Cuts a stamp down to a ragged strip along some neighbours, which joins up with those of other cells.
struct Fringe {
  uint8_t neighbours = 0;  // with none, the stamp is whole
  uint8_t reach = 0;       // in sixteenths
  uint8_t drop = 0;        // how much further it reaches from the north, where a bank shows its side
};

struct Stamp {
  const Sprite* sprite = nullptr;
  const Ramp* color = nullptr;
  Box box;
  Pose pose = Pose::east;
  Fringe fringe;

  // The stamp alone, in a cell of `side` pixels.
  Image draw(int side) const;
};

// Bottom first. A cell with none is unseen.
using Stamps = std::vector<Stamp>;

}  // namespace mcpworld
