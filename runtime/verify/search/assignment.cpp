#include "runtime/verify/search/assignment.h"

#include <climits>

namespace mcpworld {

// Things join one at a time, each along the cheapest chain of swaps that ends in a free place. The
// extra place `count` is where the newcomer stands meanwhile.
int Assignment::least_cost(std::span<const int* const> rows, int count) {
  places_.assign(count + 1, {.owner = -1});
  allowances_.assign(rows.size(), 0);
  for (int newcomer = 0; newcomer < std::ssize(rows); ++newcomer) {
    for (Place& place : places_) {
      place.slack = INT_MAX;
      place.visited = false;
    }
    int at = count;
    places_[at].owner = newcomer;
    while (places_[at].owner >= 0) {
      places_[at].visited = true;
      const int thing = places_[at].owner;
      int cheapest = -1;
      for (int index = 0; index < count; ++index) {
        Place& place = places_[index];
        if (place.visited) continue;
        if (const int slack = rows[thing][index] - allowances_[thing] - place.price; slack < place.slack) {
          place.slack = slack;
          place.via = at;
        }
        if (cheapest < 0 || place.slack < places_[cheapest].slack) cheapest = index;
      }
      const int rise = places_[cheapest].slack;
      for (Place& place : places_) {
        if (place.visited) allowances_[place.owner] += rise;
        (place.visited ? place.price : place.slack) -= rise;
      }
      at = cheapest;
    }
    for (; at != count; at = places_[at].via) places_[at].owner = places_[places_[at].via].owner;
  }
  return -places_[count].price;
}

}  // namespace mcpworld
