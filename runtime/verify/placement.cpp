#include "runtime/verify/placement.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "runtime/base/text.h"
#include "runtime/world/english.h"
#include "runtime/world/spec_check.h"

namespace mcpworld {
namespace {

bool is_blocker(const EntitySpec& thing) {
  return thing.is_door() ? (thing.flags & kOpen) == 0 : thing.has(kBlocking | kPushable);
}

bool is_actor(const EntitySpec& thing) { return thing.has(kHolder) || thing.script.has_value(); }

bool may_start_on(const EntitySpec& upper, const EntitySpec& lower) {
  if (is_actor(upper) && is_actor(lower)) return !upper.has(kBlocking) && !lower.has(kBlocking);
  return (is_actor(upper) || upper.has(kPushable)) && !is_actor(lower) && !is_blocker(lower) &&
         !lower.has(kPickable);
}

class PlacementCheck {
 public:
  PlacementCheck(const Reading& reading, Diagnostics& diagnostics)
      : spec_(reading.spec), places_(reading.places), diagnostics_(diagnostics), taken_(spec_.tiles.size()) {}

  void run() {
    // By cell, so that those who share one are neighbours here.
    std::vector<std::pair<int, size_t>> placed;
    for (size_t index = 0; index < spec_.entities.size(); ++index) {
      const Pos pos = spec_.entities[index].pos;
      if (!spec_.bounds().contains(pos)) continue;
      placed.emplace_back(spec_.bounds().index(pos), index);
      taken_[placed.back().first] = true;
    }
    std::ranges::sort(placed);
    for (size_t index = 0; index < spec_.entities.size(); ++index) {
      const EntitySpec& thing = spec_.entities[index];
      if (thing.pos == kNowhere) continue;
      if (!spec_.bounds().contains(thing.pos)) {
        fault(index,
              fmt::format("is outside the map, which is {} wide and {} high", spec_.width, spec_.height));
      } else if (const Tile& tile = spec_.tile_at(thing.pos); !tile.safe()) {
        fault(index, "is " + printable(tile.name, kMaxNameBytes));
      } else {
        for (auto other =
                 std::ranges::lower_bound(placed, std::pair{spec_.bounds().index(thing.pos), size_t{0}});
             other->second != index; ++other) {
          const EntitySpec& earlier = spec_.entities[other->second];
          if (may_start_on(thing, earlier) || may_start_on(earlier, thing)) continue;
          fault(index, "is taken by " + in_quotes(earlier.id));
          break;
        }
      }
    }
  }

 private:
  void fault(size_t index, std::string_view cause) {
    const Pos pos = spec_.entities[index].pos;
    const std::optional<Pos> free = diagnostics_.full() ? std::nullopt : take_nearest_free(pos);
    const std::string remedy =
        free ? "the nearest free cell is " + describe(*free) : "add floor for it to the map";
    diagnostics_.error(places_.empty() ? place_of(spec_, index) : places_[index],
                       fmt::format("{} {}; {}", describe(pos), cause, remedy));
  }

  // No cell is suggested twice, so all the remedies can be followed at once.
  std::optional<Pos> take_nearest_free(Pos pos) {
    std::optional<Pos> nearest;
    for (int y = 0; y < spec_.height; ++y) {
      for (int x = 0; x < spec_.width; ++x) {
        const Pos cell{x, y};
        if (nearest && manhattan(cell, pos) >= manhattan(*nearest, pos)) continue;
        if (spec_.tile_at(cell).safe() && !taken_[spec_.bounds().index(cell)]) nearest = cell;
      }
    }
    if (nearest) taken_[spec_.bounds().index(*nearest)] = true;
    return nearest;
  }

  const Spec& spec_;
  const std::vector<std::string>& places_;
  Diagnostics& diagnostics_;
  std::vector<bool> taken_;
};

}  // namespace

void check_placement(const Reading& reading, Diagnostics& diagnostics) {
  PlacementCheck(reading, diagnostics).run();
}

}  // namespace mcpworld
