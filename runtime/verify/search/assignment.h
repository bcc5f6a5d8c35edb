// The cheapest way to pair n things with n places (the Hungarian method).
#pragma once

#include <span>
#include <vector>

namespace mcpworld {

class Assignment {
 public:
  // `rows[i][j]` is the cost of thing i in place j.
  int least_cost(std::span<const int* const> rows);

 private:
  struct Place {
    int price, slack, owner, via;
    bool visited;
  };
  std::vector<Place> places_;
  std::vector<int> allowances_;
};

}  // namespace mcpworld
