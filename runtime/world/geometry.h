// Cells and directions. x grows to the right and y downward, from 0.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

namespace mcpworld {

enum class Dir : uint8_t { east, south, west, north };
inline constexpr std::array<Dir, 4> kDirs = {Dir::east, Dir::south, Dir::west, Dir::north};

// `quarters` turns clockwise; 3 is a left turn.
constexpr Dir turned(Dir dir, int quarters) {
  return static_cast<Dir>((static_cast<int>(dir) + quarters) & 3);
}

struct Pos {
  int16_t x = 0;
  int16_t y = 0;

  constexpr Pos() = default;
  constexpr Pos(int column, int row) : x(static_cast<int16_t>(column)), y(static_cast<int16_t>(row)) {}
  bool operator==(const Pos&) const = default;
};

// The position of what is not on the map: far from every cell.
inline constexpr Pos kNowhere{-20000, -20000};

constexpr Pos ahead(Pos pos, Dir dir, int cells = 1) {
  constexpr int kDx[] = {1, 0, -1, 0};
  constexpr int kDy[] = {0, 1, 0, -1};
  return {pos.x + kDx[static_cast<int>(dir)] * cells, pos.y + kDy[static_cast<int>(dir)] * cells};
}

inline int manhattan(Pos a, Pos b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

struct Rect {
  Pos origin;
  int width = 0;
  int height = 0;

  bool contains(Pos pos) const {
    return static_cast<unsigned>(pos.x - origin.x) < static_cast<unsigned>(width) &&
           static_cast<unsigned>(pos.y - origin.y) < static_cast<unsigned>(height);
  }
  // Row by row, from the origin.
  int index(Pos pos) const { return (pos.y - origin.y) * width + (pos.x - origin.x); }
  Pos pos(int index) const { return {origin.x + index % width, origin.y + index / width}; }
  int area() const { return width * height; }
  bool operator==(const Rect&) const = default;
};

}  // namespace mcpworld
