// The map while it is being built. Cells are numbered row by row, and the outer ring is never
// walkable, so a walkable cell always has eight neighbours.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace mcpworld {

inline constexpr int kNone = -1;

// A terrain, by its place in the catalog. Bridges span what is `liquid`; other barriers are dug through.
struct Material {
  uint8_t terrain = 0;
  bool liquid = false;

  bool operator==(const Material&) const = default;
};

enum class Use : uint8_t {
  solid,  // not safe to walk on
  taken,  // a thing stands here, or will once the quest is done
  clear,  // walkable, and has to stay so
  free,
};

struct Square {
  int16_t zone = kNone;
  Material material;
  Use use = Use::solid;
};

struct Site {
  int width = 0;
  int height = 0;
  std::vector<Square> squares;

  Square& operator[](int cell) { return squares[cell]; }
  const Square& operator[](int cell) const { return squares[cell]; }
  int size() const { return width * height; }
  int cell(int x, int y) const { return y * width + x; }
  int x_of(int cell) const { return cell % width; }
  int y_of(int cell) const { return cell / width; }
  bool inner(int x, int y) const { return x > 0 && y > 0 && x < width - 1 && y < height - 1; }
  bool inner(int cell) const { return inner(x_of(cell), y_of(cell)); }
  int apart(int a, int b) const { return std::abs(x_of(a) - x_of(b)) + std::abs(y_of(a) - y_of(b)); }

  // East, south, west, north.
  std::array<int, 4> strides() const { return {1, width, -1, -width}; }
  bool solid(int cell) const { return squares[cell].use == Use::solid; }
  bool passable(int cell) const { return squares[cell].use >= Use::clear; }

  void fill(int cell, Material material) { squares[cell] = {squares[cell].zone, material, Use::solid}; }
  void dig(int cell, Material ground) { squares[cell] = {squares[cell].zone, ground, Use::free}; }

  // Whether any of an inner cell's eight neighbours passes the test.
  template <typename Test>
  bool touches(int cell, Test test) const {
    const std::array<int, 4> sides = strides();
    for (int i = 0; i < 4; ++i) {
      if (test(cell + sides[i]) || test(cell + sides[i] + sides[(i + 1) % 4])) return true;
    }
    return false;
  }

  // Whether the cell is free, can be walked up to, and would cut nothing off if it were blocked.
  bool can_block(int cell) const;

  // Steps from `from` to each cell over those that `open` admits; kNone where there is no way.
  template <typename Open>
  std::vector<int> distances(int from, Open open) const {
    std::vector<int> distance(size(), kNone);
    std::vector<int> queue = {from};
    queue.reserve(size());
    distance[from] = 0;
    for (size_t head = 0; head < queue.size(); ++head) {
      for (const int stride : strides()) {
        const int next = queue[head] + stride;
        if (distance[next] != kNone || !open(next)) continue;
        distance[next] = distance[queue[head]] + 1;
        queue.push_back(next);
      }
    }
    return distance;
  }
  std::vector<int> distances(int from) const {
    return distances(from, [this](int cell) { return passable(cell); });
  }
};

}  // namespace mcpworld
