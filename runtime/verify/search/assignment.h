// The cheapest way to give each of some things a place of its own (the Hungarian method).
#pragma once

#include <span>
#include <vector>

namespace mcpworld {

class Assignment {
 public:
  // `rows[i][j]` is the cost of thing i in place j, of `count`. There must be places enough.
  int least_cost(std::span<const int* const> rows, int count);
  // The thing that has the place in that assignment, or -1.
  int owner(int place) const { return places_[place].owner; }

 private:
  struct Place {
    int price, slack, owner, via;
    bool visited;
  };
  std::vector<Place> places_;
  std::vector<int> allowances_;
};

}  // namespace mcpworld
