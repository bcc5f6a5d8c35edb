#include "runtime/generate/sizing.h"

#include <fmt/format.h>

#include <algorithm>

namespace mcpworld {
namespace {

// From wall to wall. A room that the brief counts is at least 2 x 2; any other zone may be one cell wide.
constexpr int kSmallestRoomPitch = 3;
constexpr int kSmallestPitch = 2;
constexpr int kCellsPerPiece = 9;

struct Proportions {
  int pitch;  // the usual side of a plot
  int least_plots;
};
// In the order of Layout.
constexpr Proportions kProportions[] = {{7, 1}, {8, 3}, {8, 5}, {9, 2}, {9, 2}, {8, 4}, {7, 1}};

int square_root(int value) {
  int root = 0;
  while ((root + 1) * (root + 1) <= value) ++root;
  return root;
}

// A river or a lava field runs through a room, and does not make it two.
int plots_needed(const Quest& quest, const Brief& brief) {
  const auto divided =
      std::ranges::count_if(quest.zones, [](const QuestZone& zone) { return zone.wish.has_barrier(); });
  return std::max<int>(static_cast<int>(quest.zones.size()),
                       brief.rooms.value_or(0) + static_cast<int>(divided));
}

bool has_fork(const Quest& quest) {
  for (int zone = 1; zone < quest.zones.size(); ++zone) {
    if (quest.zones[zone].wish.parent != zone - 1) return true;
  }
  return false;
}

int smallest_pitch(const Brief& brief) {
  return brief.rooms.value_or(1) > 2 ? kSmallestRoomPitch : kSmallestPitch;
}

int pieces_on_floor(const Quest& quest) {
  return static_cast<int>(
      std::ranges::count(quest.pieces, kNoEntity, [](const Piece& piece) { return piece.entity.parent; }));
}

// The grid with at least `plots` plots whose plots are largest and most nearly square.
std::optional<PlotGrid> cut(int width, int height, int plots, int least_pitch) {
  std::optional<PlotGrid> best;
  int best_score = 0;
  for (int columns = 1; columns <= std::min(plots, (width - 1) / least_pitch); ++columns) {
    const int rows = (plots + columns - 1) / columns;
    if (rows > (height - 1) / least_pitch) continue;
    const int score = std::min(100 * (width - 1) / columns, 100 * (height - 1) / rows) * (2 * plots) /
                      (plots + columns * rows);
    if (best && score <= best_score) continue;
    best = {width, height, columns, rows, columns * rows};
    best_score = score;
  }
  return best;
}

}  // namespace

std::optional<PlotGrid> size_map(const Quest& quest, const QuestContext& context, int scale) {
  const Brief& brief = context.request.brief;
  const Layout layout = context.setting.layout;
  Rng& rng = context.rng;
  const Proportions usual = kProportions[static_cast<int>(layout)];
  const int needed = plots_needed(quest, brief);
  // "A room" with nothing to divide it stays one room, unless it has to grow.
  const bool one_room = brief.layout == Layout::rooms && needed == 1 && scale <= 100 && !brief.width;
  const bool counted = brief.rooms || one_room;

  int weight = 0;
  for (const QuestZone& zone : quest.zones) weight += std::max(0, zone.wish.weight - 1);
  // A puzzle is only one where there is little room.
  const int spare = counted || layout == Layout::warehouse ? 0 : rng.between(0, 1 + needed / 3);
  const int usual_area =
      std::max(std::max(needed + spare, usual.least_plots) * usual.pitch * usual.pitch + weight * 10,
               pieces_on_floor(quest) * kCellsPerPiece * (layout == Layout::maze ? 3 : 1));
  const bool bare = needed == 1 && usual.least_plots <= 3 && layout != Layout::warehouse;
  const int roominess = bare ? rng.between(150, 240) : rng.between(85, 125);
  const int area = static_cast<int>(std::clamp<int64_t>(int64_t{usual_area} * scale * roominess / 10000,
                                                        needed * 16, int64_t{kMaxBriefSide} * kMaxBriefSide));

  const auto side = [&](int inner) {
    return std::clamp(layout == Layout::maze ? inner / 2 * 2 : inner, 6, kMaxBriefSide - 2) + 1;
  };
  const int aspect = rng.between(115, 175);
  const int height =
      brief.height.value_or(side(brief.width ? area / *brief.width : square_root(area * 100 / aspect)));
  const int width = brief.width.value_or(side(area / (height - 1)));
  if (pieces_on_floor(quest) > (width - 2) * (height - 2) * 2 / 3) return std::nullopt;

  const int pitch = usual.pitch + std::min(width, height) / 24;
  const int fitting = ((width + 1) / pitch) * ((height + 1) / pitch);
  const int lobes =
      layout == Layout::cave || layout == Layout::islands ? std::min(4, width * height / 50) : 0;
  // A zone with three neighbours cannot lie in a corner of the grid.
  const int elbow_room = needed >= 4 && has_fork(quest) ? 2 : 0;
  // One plot to a zone lets a river run right across the map.
  const bool exact = counted || layout == Layout::river || layout == Layout::warehouse ||
                     (layout == Layout::outdoors && needed <= 3);
  std::optional<PlotGrid> grid = cut(
      width, height,
      needed + (exact ? elbow_room : std::max({needed / 8, elbow_room, fitting - needed, lobes - needed})),
      smallest_pitch(brief));
  if (!grid) grid = cut(width, height, needed, smallest_pitch(brief));
  if (grid && counted && layout == Layout::rooms) {
    grid->used = needed;
    grid->trim = !brief.width && !brief.height;
  }
  return grid;
}

std::string describe_crowding(const Quest& quest, const Brief& brief) {
  const int width = brief.width.value_or(kMaxBriefSide);
  const int height = brief.height.value_or(kMaxBriefSide);
  const int pitch = smallest_pitch(brief);
  const int needed = plots_needed(quest, brief);
  const int room_for = ((width - 1) / pitch) * ((height - 1) / pitch);
  if (needed > room_for && brief.rooms.value_or(0) > room_for) {
    const int side = (square_root(needed - 1) + 1) * pitch + 1;
    return fmt::format(
        "{} rooms do not fit on {}x{}, which holds at most {}; ask for fewer, or a map of at least {}x{}",
        *brief.rooms, width, height, room_for, side, side);
  }
  const std::string level =
      brief.difficulty ? fmt::format("at difficulty {}, ", name_of(*brief.difficulty)) : "";
  return fmt::format("{}{} gates and {} things do not fit on {}x{}; ask for fewer, or a larger map", level,
                     quest.zones.size() - 1, pieces_on_floor(quest), width, height);
}

}  // namespace mcpworld
