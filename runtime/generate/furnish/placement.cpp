#include <algorithm>

#include "runtime/generate/furnish/furnish.h"

namespace mcpworld {
namespace {

// The best of a few cells is far enough for a journey, and leaves room for variety.
constexpr int kCellsTried = 10;

class Placer {
 public:
  explicit Placer(Furnishing& furnishing)
      : furnishing_(furnishing),
        quest_(furnishing.quest),
        site_(furnishing.site()),
        rng_(furnishing.context.rng),
        cells_(quest_.zones.size()) {
    for (int cell = 0; cell < site_.size(); ++cell) {
      if (site_.passable(cell) && !in_passage(cell)) cells_[site_[cell].zone].push_back(cell);
    }
    for (std::vector<int>& cells : cells_) rng_.shuffle(cells);
  }

  bool place() {
    for (size_t zone = 1; zone < quest_.zones.size(); ++zone) {
      const QuestZone& gated = quest_.zones[zone];
      if (gated.barrier != kNone) quest_.entity(gated.barrier).pos = furnishing_.pos(entrance(zone).last());
    }
    for (int hero = 0; hero < quest_.heroes; ++hero) {
      if (!place_hero(hero)) return false;
    }
    from_start_ = site_.distances(furnishing_.cell_of(0));
    // The end of the journey has first choice.
    for (size_t i = quest_.errands.size(); i-- > 0;) {
      const Errand& errand = quest_.errands[i];
      if (errand.target != kNone && !place(errand.target, kNone)) return false;
      if (!place(errand.thing, errand.target != kNone ? furnishing_.cell_of(errand.target) : latest_))
        return false;
    }
    errands_placed_ = true;
    for (const Part part : {Part::opener, Part::prop, Part::peril, Part::extra}) {
      for (int piece = 0; piece < quest_.pieces.size(); ++piece) {
        const int opens = quest_.pieces[piece].opens;
        if (quest_.pieces[piece].part == part &&
            !place(piece, opens != kNone ? entrance(opens).from : kNone)) {
          return false;
        }
      }
    }
    return true;
  }

 private:
  const Passage& entrance(size_t zone) const { return furnishing_.space.entrances[zone]; }

  bool in_passage(int cell) const {
    if (site_[cell].use != Use::clear) return false;
    return (site_.solid(cell - 1) && site_.solid(cell + 1)) ||
           (site_.solid(cell - site_.width) && site_.solid(cell + site_.width));
  }

  // Of the first `tried` cells of the zone that fit, from a random start, the one that scores most.
  template <typename Fits, typename Score>
  int best_cell(int zone, int tried, Fits fits, Score score) {
    const std::vector<int>& cells = cells_[zone];
    const int first = rng_.below(static_cast<int>(cells.size()));
    int best = kNone;
    for (size_t i = 0; i < cells.size() && tried > 0; ++i) {
      const int cell = cells[(first + i) % cells.size()];
      if (!fits(cell)) continue;
      --tried;
      if (best == kNone || score(cell) > score(best)) best = cell;
    }
    return best;
  }

  template <typename Fits, typename Distance>
  int far_or_near(int zone, Fits fits, Distance distance) {
    if (!furnishing_.compact) return best_cell(zone, kCellsTried, fits, distance);
    const int tried = std::max(kCellsTried, static_cast<int>(cells_[zone].size()) / 2);
    return best_cell(zone, tried, fits, [&](int cell) { return -distance(cell); });
  }

  bool place_hero(int hero) {
    const int zone = quest_.pieces[hero].zone;
    const bool gated = zone == 0 && quest_.last_zone > 0;
    const int away_from = gated ? entrance(1).from : site_.cell(site_.width / 2, site_.height / 2);
    const int cell = far_or_near(
        zone, [](int) { return true; }, [&](int at) { return site_.apart(at, away_from); });
    if (cell == kNone) return false;
    site_[cell].use = Use::clear;
    quest_.entity(hero).pos = furnishing_.pos(cell);
    if (furnishing_.context.request.brief.facing) quest_.entity(hero).dir = rng_.pick(kDirs);
    return true;
  }

  int choose_cell(int piece, int away_from) {
    const Piece& placed = quest_.pieces[piece];
    const auto fits = [&](int cell) { return site_.can_block(cell); };
    const auto push = std::ranges::find(quest_.errands, piece, &Errand::target);
    if (push != quest_.errands.end() && push->verb == StepVerb::push_onto) return choose_target(placed.zone);
    if (placed.near != kNone) {
      const int neighbour = furnishing_.cell_of(placed.near);
      return best_cell(placed.zone, site_.size(), fits,
                       [&](int cell) { return -site_.apart(cell, neighbour); });
    }
    // Until the end has its place there is no route, as when it is to lie beside this peril.
    if (placed.part == Part::peril && errands_placed_) {
      if (route_.empty()) route_ = furnishing_.main_route();
      rng_.shuffle(route_);
      if (const auto cell = std::ranges::find_if(route_, fits); cell != route_.end()) return *cell;
    }
    if (placed.part == Part::extra || placed.part == Part::peril) {
      return best_cell(placed.zone, 2, fits, [&](int cell) {
        return -std::ranges::count_if(site_.strides(),
                                      [&](int stride) { return site_.passable(cell + stride); });
      });
    }
    const int start = furnishing_.cell_of(0);
    const int from = away_from != kNone ? away_from : start;
    // Side by side, a step that brings the two together would be done before it began.
    const auto is_apart = [&](int cell) {
      return placed.part != Part::prop || (site_.apart(cell, from) > 1 && site_.apart(cell, start) > 1);
    };
    return far_or_near(
        placed.zone, [&](int cell) { return fits(cell) && is_apart(cell); },
        [&](int cell) { return from_start_[cell] + site_.apart(cell, from); });
  }

  // A puzzle's targets keep together, and each has a straight run up to it.
  int choose_target(int zone) {
    const auto fits = [&](int cell) {
      return site_.can_block(cell) && std::ranges::any_of(site_.strides(), [&](int stride) {
               return site_.passable(cell + stride) && site_.passable(cell + 2 * stride);
             });
    };
    const bool first = last_target_ == kNone || site_[last_target_].zone != zone;
    return last_target_ = best_cell(zone, first ? 1 : 5, fits,
                                    [&](int cell) { return -site_.apart(cell, last_target_); });
  }

  bool place(int piece, int away_from) {
    EntitySpec& entity = quest_.entity(piece);
    const Piece& placed = quest_.pieces[piece];
    if (entity.parent != kNoEntity) return place(entity.parent, away_from);
    if (entity.pos != kNowhere || placed.part == Part::pushed) return true;
    if (placed.near != kNone && !place(placed.near, away_from)) return false;
    const int cell = choose_cell(piece, away_from);
    if (cell == kNone) return false;
    site_[cell].use = Use::taken;
    entity.pos = furnishing_.pos(cell);
    latest_ = cell;
    if (placed.part != Part::peril) keep_a_way_to(cell);
    return true;
  }

  void keep_a_way_to(int cell) {
    int way = kNone;
    for (const int stride : site_.strides()) {
      const int side = cell + stride;
      if (site_.passable(side) && (way == kNone || site_[side].use == Use::clear)) way = side;
    }
    site_[way].use = Use::clear;
  }

  Furnishing& furnishing_;
  Quest& quest_;
  Site& site_;
  Rng& rng_;
  std::vector<std::vector<int>> cells_;  // by zone, shuffled
  std::vector<int> from_start_;
  std::vector<int> route_;
  bool errands_placed_ = false;
  int latest_ = kNone;
  int last_target_ = kNone;
};

}  // namespace

std::vector<int> Furnishing::main_route() const {
  int end = cell_of(0);
  for (const Errand& errand : quest.errands) {
    // What is pushed has no place until its puzzle is scrambled.
    const int piece = errand.target != kNone ? errand.target : errand.thing;
    if (pos_of(piece) != kNowhere) end = cell_of(piece);
  }
  const std::vector<int> distance = site().distances(end);
  std::vector<int> route = {cell_of(0)};
  while (distance[route.back()] > 1) {
    const std::array<int, 4> strides = site().strides();
    const int here = route.back();
    route.push_back(here + *std::ranges::find(strides, distance[here] - 1,
                                              [&](int stride) { return distance[here + stride]; }));
  }
  return route;
}

bool place_pieces(Furnishing& furnishing) { return Placer(furnishing).place(); }

bool hazards_force_detours(const Furnishing& furnishing) {
  const Site& site = furnishing.site();
  const Quest& quest = furnishing.quest;
  std::vector<int> around;
  for (int zone = 1; zone <= quest.last_zone; ++zone) {
    const ZoneWish& wish = quest.zones[zone].wish;
    if (wish.way != Way::ford) continue;
    if (around.empty())
      around = site.distances(furnishing.cell_of(0), [&](int cell) { return !site.solid(cell); });
    const std::vector<int> across = site.distances(furnishing.cell_of(0), [&](int cell) {
      return !site.solid(cell) || (site[cell].material == wish.barrier && site[cell].zone <= zone &&
                                   site[cell].zone >= wish.parent && site.inner(cell));
    });
    bool detour = false;
    for (int piece = quest.heroes; piece < quest.pieces.size(); ++piece) {
      const Piece& beyond = quest.pieces[piece];
      if (beyond.zone < zone || beyond.part == Part::extra || beyond.part == Part::peril) continue;
      detour |= across[furnishing.cell_of(piece)] < around[furnishing.cell_of(piece)];
    }
    if (!detour) return false;
  }
  return true;
}

}  // namespace mcpworld
