// Things that only stand there: furniture against walls, groves in the wild, rows on planned land.
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/generate/furnish/furnish.h"
#include "runtime/generate/space/noise.h"

namespace mcpworld {
namespace {

constexpr int kMostScenery = 160;

class Decorator {
 public:
  explicit Decorator(Furnishing& furnishing)
      : furnishing_(furnishing),
        quest_(furnishing.quest),
        site_(furnishing.site()),
        theme_(*furnishing.context.setting.theme),
        rng_(furnishing.context.rng) {}

  void decorate() {
    const Layout layout = furnishing_.context.setting.layout;
    const bool indoors = layout == Layout::rooms || layout == Layout::maze;
    const bool wooded = !indoors && layout != Layout::cave && theme_.country == Country::wooded;
    const auto floor = std::ranges::count(site_.squares, Use::free, &Square::use);
    wanted_ = std::min<int>({static_cast<int>(floor) / (indoors  ? 18
                                                        : wooded ? 7
                                                                 : 12),
                             kMostScenery, kMaxQuestPieces - static_cast<int>(quest_.pieces.size())});

    if (layout != Layout::maze) add_fixtures();
    const ThingAsset* staple = catalog().thing(theme_.staple);
    if (staple != nullptr && is_allowed(staple) && layout != Layout::maze) add_staple(staple, indoors);
    add_the_rest(indoors);
  }

 private:
  // Not what the quest has, which would be mistaken for it, unless the brief asks for any number.
  bool is_allowed(const ThingAsset* kind) const {
    const Request& request = furnishing_.context.request;
    return !request.forbids(kind) && std::ranges::none_of(quest_.pieces, [&](const Piece& piece) {
      if (piece.entity.asset != kind->name) return false;
      const auto named = std::ranges::find(request.brief.things, piece.name, &BriefThing::name);
      return piece.part != Part::extra || named == request.brief.things.end() || named->count != kSeveral;
    });
  }

  int walls_beside(int cell) const {
    return static_cast<int>(
        std::ranges::count_if(site_.strides(), [&](int stride) { return site_.solid(cell + stride); }));
  }

  bool add(const ThingAsset* kind, int cell) {
    if (wanted_ <= 0 || !site_.can_block(cell)) return false;
    EntitySpec& entity = quest_.entity(quest_.add_piece({{.name = kind->name}, {kind->name, "", kind}}, ""));
    entity.components = kTransform | kStatic | kBlocking;
    entity.pos = furnishing_.pos(cell);
    site_[cell].use = Use::taken;
    --wanted_;
    return true;
  }

  // Offers free cells to `place` until `count` more things stand, or it seems that they cannot.
  template <typename Place>
  void scatter(int count, Place place) {
    const int rest = std::max(0, wanted_ - count);
    for (int tries = count * 24; tries > 0 && wanted_ > rest; --tries) {
      const int cell = rng_.below(site_.size());
      if (site_[cell].use == Use::free) place(cell);
    }
  }

  void add_fixtures() {
    std::vector<std::string_view> names = split(theme_.fixtures, ' ');
    rng_.shuffle(names);
    names.resize(std::min<size_t>(names.size(), wanted_ / 3));
    for (const std::string_view name : names) {
      const ThingAsset* kind = catalog().thing(name);
      if (kind == nullptr || !is_allowed(kind)) continue;
      scatter(1, [&](int cell) { return walls_beside(cell) == 0 && add(kind, cell); });
    }
  }

  void add_staple(const ThingAsset* kind, bool indoors) {
    if (theme_.country == Country::planned) {
      // Indoors a row has its back to the wall.
      return scatter(wanted_ / 2, [&](int cell) {
        const auto suits = [&](int at) {
          return site_.inner(at) && (indoors ? site_.solid(at - site_.width) : walls_beside(at) == 0);
        };
        const int gap = indoors ? 1 : 2;
        for (int length = rng_.between(2, 4); length > 0 && suits(cell) && add(kind, cell); --length)
          cell += gap;
      });
    }
    const Noise groves(rng_, 4);
    scatter(wanted_ * 3 / 5,
            [&](int cell) { return groves.at(site_.x_of(cell), site_.y_of(cell)) > 52 && add(kind, cell); });
  }

  // Like stands beside like, and indoors mostly in corners.
  void add_the_rest(bool indoors) {
    std::vector<const ThingAsset*> kinds = theme_.things(ThingKind::scenery);
    std::erase_if(kinds, [&](const ThingAsset* kind) { return !is_allowed(kind); });
    if (kinds.empty()) return;
    rng_.shuffle(kinds);
    kinds.resize(std::min<size_t>(kinds.size(), 3 + site_.size() / 600));
    const Noise groves(rng_, 5);
    scatter(wanted_, [&](int cell) {
      const int walls = walls_beside(cell);
      if (!rng_.percent(walls > 1 ? 100 : indoors ? 15 * walls : 50)) return;
      const int grove = groves.at(site_.x_of(cell), site_.y_of(cell)) / 16 + rng_.below(2);
      add(kinds[grove % kinds.size()], cell);
    });
  }

  Furnishing& furnishing_;
  Quest& quest_;
  Site& site_;
  const Theme& theme_;
  Rng& rng_;
  int wanted_ = 0;
};

}  // namespace

void add_scenery(Furnishing& furnishing) { Decorator(furnishing).decorate(); }

}  // namespace mcpworld
