#include <algorithm>

#include "runtime/generate/space/carve.h"

namespace mcpworld {
namespace {

// The floor of a room, edges included.
struct Room {
  int left;
  int top;
  int right;
  int bottom;

  int width() const { return right - left + 1; }
  int height() const { return bottom - top + 1; }
};

class RoomBuilder {
 public:
  explicit RoomBuilder(const Carving& carving)
      : site_(carving.site), palette_(carving.blueprint.palette), rng_(carving.rng) {}

  // Draws the walls in, but never past the middle, so that neighbours still face each other.
  Room shrunk(Room room) {
    const int across = std::max(0, (room.width() - 3) / 2);
    const int down = std::max(0, (room.height() - 3) / 2);
    room.left += rng_.between(0, std::min(across, 2));
    room.right -= rng_.between(0, std::min(across, 2));
    room.top += rng_.between(0, std::min(down, 2));
    room.bottom -= rng_.between(0, std::min(down, 2));
    return room;
  }

  void build(const Room& room) {
    for (int y = room.top; y <= room.bottom; ++y) {
      for (int x = room.left; x <= room.right; ++x) site_.dig(site_.cell(x, y), palette_.ground);
    }
    const int narrowest = std::min(room.width(), room.height());
    const int style = rng_.below(4);
    if (narrowest >= 5 && style == 0 && room.width() * room.height() >= 42) add_colonnade(room);
    if (narrowest >= 5 && style == 1) notch_corners(room, 0b1111, 5);
    if (narrowest >= 4 && style == 2) notch_corners(room, 1 << rng_.below(4), 3);
    const int most = narrowest >= 4 ? room.width() * room.height() / 24 : 0;
    for (int count = rng_.between(most / 2, most); count > 0; --count) add_buttress(room);
  }

  void add_pillars(const Room& room, int count) {
    count = std::min(count, room.width() * room.height() / 8);
    for (int tries = 4 * count; tries > 0 && count > 0; --tries) {
      const int x = rng_.between(room.left, room.right);
      const int cell = site_.cell(x, rng_.between(room.top, room.bottom));
      if (!site_.can_block(cell)) continue;
      site_.fill(cell, palette_.wall);
      --count;
    }
  }

  // Short runs of wall, which make pushing a puzzle.
  void add_partitions(const Room& room) {
    for (int cells = room.width() * room.height() / 6, tries = 4 * cells; tries > 0 && cells > 0; --tries) {
      const int x = rng_.between(room.left, room.right);
      int cell = site_.cell(x, rng_.between(room.top, room.bottom));
      for (int length = rng_.between(2, 3); length > 0 && site_.can_block(cell); --length, --cells) {
        site_.fill(cell, palette_.wall);
        cell += site_.strides()[rng_.below(2)];
      }
    }
  }

 private:
  void add_colonnade(const Room& room) {
    const int inset = std::min(room.width(), room.height()) >= 8 ? 2 : 1;
    const int spacing = rng_.between(2, 3);
    for (int x = inset; 2 * x + 2 < room.width(); x += spacing) {
      for (const int y : {room.top + inset, room.bottom - inset}) {
        site_.fill(site_.cell(room.left + x, y), palette_.wall);
        site_.fill(site_.cell(room.right - x, y), palette_.wall);
      }
    }
  }

  // Takes the same piece, at most one `share`th of each side, out of each corner that has its bit set.
  void notch_corners(const Room& room, int corners, int share) {
    const int across = rng_.between(1, room.width() / share);
    const int down = rng_.between(1, room.height() / share);
    for (int corner = 0; corner < 4; ++corner) {
      if ((corners >> corner & 1) == 0) continue;
      const int left = corner % 2 == 0 ? room.left : room.right - across + 1;
      const int top = corner / 2 == 0 ? room.top : room.bottom - down + 1;
      for (int y = top; y < top + down; ++y) {
        for (int x = left; x < left + across; ++x) site_.fill(site_.cell(x, y), palette_.wall);
      }
    }
  }

  // A stub of wall that juts into the room.
  void add_buttress(const Room& room) {
    const int side = rng_.below(4);
    const int x = rng_.between(room.left + 1, room.right - 1);
    const int y = rng_.between(room.top + 1, room.bottom - 1);
    const std::array<int, 4> roots = {site_.cell(room.left, y), site_.cell(x, room.top),
                                      site_.cell(room.right, y), site_.cell(x, room.bottom)};
    const int depth = side % 2 == 0 ? room.width() : room.height();
    int cell = roots[side];
    for (int length = rng_.between(1, std::min(depth / 3, 3)); length > 0 && site_.can_block(cell);
         --length) {
      site_.fill(cell, palette_.wall);
      cell += site_.strides()[side];
    }
  }

  Site& site_;
  const Palette& palette_;
  Rng& rng_;
};

}  // namespace

void carve_rooms(const Carving& carving) {
  const Blueprint& blueprint = carving.blueprint;
  // A moat or a lava field reaches from wall to wall, which takes rooms that lie side by side.
  const bool corridors = blueprint.layout == Layout::rooms && carving.plots.size() > 2 &&
                         std::ranges::none_of(blueprint.zones, &ZoneWish::has_barrier) &&
                         carving.rng.percent(55);
  RoomBuilder builder(carving);
  for (const Plot& plot : carving.plots) {
    const Room room{plot.left + 1, plot.top + 1, plot.right - 1, plot.bottom - 1};
    builder.build(corridors ? builder.shrunk(room) : room);
    if (blueprint.layout == Layout::warehouse && blueprint.zones[plot.zone].weight > 1) {
      builder.add_partitions(room);
    } else {
      // Odd blocks of wall keep maps of a room or two from repeating.
      builder.add_pillars(room, 4 - static_cast<int>(carving.plots.size()));
    }
  }
}

}  // namespace mcpworld
