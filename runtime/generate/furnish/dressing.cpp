// Terrain that the brief asks for, and the patches and scenery that make a map look like a place.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/generate/furnish/furnish.h"
#include "runtime/generate/space/noise.h"

namespace mcpworld {
namespace {

constexpr int kMostScenery = 160;

class Landscaper {
 public:
  explicit Landscaper(Furnishing& furnishing)
      : furnishing_(furnishing),
        site_(furnishing.site()),
        request_(furnishing.context.request),
        setting_(furnishing.context.setting),
        rng_(furnishing.context.rng) {}

  bool lay() {
    for (int piece = 0; piece < furnishing_.quest.pieces.size(); ++piece) lay_under(piece);
    std::vector<int> route;
    for (const TerrainAsset* terrain : request_.terrains) {
      const Material material = material_of(terrain, request_);
      if (is_present(material)) continue;
      if (route.empty()) route = furnishing_.main_route();
      for (int count = 1 + site_.size() / 250; count > 0; --count) {
        const int centre = rng_.pick(route);
        request_.is_safe(terrain) ? lay_patch(centre, material)
                                  : lay_pool(rng_.below(site_.size()), material);
      }
      if (!is_present(material) && !request_.is_safe(terrain)) replace_some_wall(material);
    }
    if (setting_.layout == Layout::outdoors || setting_.layout == Layout::cave) lay_ponds();
    lay_theme_patches();
    return std::ranges::all_of(request_.terrains, [&](const TerrainAsset* terrain) {
      return is_present(material_of(terrain, request_));
    });
  }

 private:
  bool is_present(Material material) const {
    return std::ranges::count(site_.squares, material, &Square::material) > 0;
  }
  bool is_ground(int cell) const { return site_[cell].material == setting_.palette.ground; }

  // Corners count.
  template <typename Test>
  bool touches(int cell, Test test) const {
    const std::array<int, 4> sides = site_.strides();
    for (int i = 0; i < 4; ++i) {
      if (test(cell + sides[i]) || test(cell + sides[i] + sides[(i + 1) % 4])) return true;
    }
    return false;
  }

  void lay_under(int index) {
    const Piece& piece = furnishing_.quest.pieces[index];
    if (piece.ground == nullptr || piece.part == Part::pushed) return;
    const int cell = furnishing_.cell_of(index);
    const Material material = material_of(piece.ground, request_);
    if (!request_.is_safe(piece.ground)) {
      lay_pool(cell, material);
      const Ignored note{fmt::format("{} on {}", piece.name, piece.ground->name),
                         "nothing can stand there, so it is near it"};
      std::vector<Ignored>& ignored = furnishing_.quest.ignored;
      if (std::ranges::count(ignored, note) == 0) ignored.push_back(note);
    } else if (material != setting_.palette.ground) {
      if (piece.ground->kind == TerrainKind::ground) lay_patch(cell, material);
      site_[cell].material = material;
    }
  }

  // Grows a rough blob of up to `size` cells, from the neighbours of those that `take` accepts.
  template <typename Take>
  void grow(int start, int size, Take take) {
    std::vector<int> edge = {start};
    for (size_t head = 0; head < edge.size() && size > 0; ++head) {
      const int ahead = std::min<int>(6, static_cast<int>(edge.size() - head));
      std::swap(edge[head], edge[head + rng_.below(ahead)]);
      if (!take(edge[head])) continue;
      --size;
      for (const int stride : site_.strides()) edge.push_back(edge[head] + stride);
    }
  }

  int blob_size() {
    const int usual = std::clamp(site_.size() / 16, 2, 24);
    return rng_.between(usual, usual * 3 / 2);
  }

  void lay_patch(int centre, Material material) {
    grow(centre, blob_size(), [&](int cell) {
      if (!is_ground(cell)) return false;
      site_[cell].material = material;
      return true;
    });
  }

  // Indoors it runs along the walls, like a channel.
  void lay_pool(int near, Material material) {
    const bool channel = setting_.layout == Layout::rooms;
    const auto fits = [&](int cell) {
      return site_.can_block(cell) && (!channel || touches(cell, [&](int other) {
               return site_[other].material == setting_.palette.wall;
             }));
    };
    int start = kNone;
    for (int cell = 0; cell < site_.size(); ++cell) {
      if (fits(cell) && (start == kNone || site_.apart(cell, near) < site_.apart(start, near))) start = cell;
    }
    if (start == kNone) return;
    grow(start, blob_size() * (channel ? 2 : 1), [&](int cell) {
      if (!fits(cell)) return false;
      site_.fill(cell, material);
      return true;
    });
  }

  void lay_ponds() {
    const Material filler = setting_.palette.filler;
    if (!filler.liquid || !setting_.theme->suits(catalog().terrains[filler.terrain])) return;
    for (int count = rng_.between(0, site_.size() / 220); count > 0; --count)
      lay_pool(rng_.below(site_.size()), filler);
  }

  // For a map with no floor to spare.
  void replace_some_wall(Material material) {
    const int y = rng_.between(1, site_.height - 2);
    site_.fill(site_.cell(rng_.below(2) * (site_.width - 1), y), material);
  }

  // Indoors a patch may be a rug, which keeps a cell away from the walls.
  void lay_theme_patches() {
    if (setting_.patch == nullptr || setting_.layout == Layout::maze) return;
    const Material material = material_of(setting_.patch, request_);
    const bool indoors = setting_.layout == Layout::rooms || setting_.layout == Layout::warehouse;
    if (indoors && setting_.theme->layouts[0] == Layout::rooms && setting_.patch->name != "stone") {
      for (int count = 2 + site_.size() / 60; count > 0; --count) {
        grow(rng_.below(site_.size()), site_.size(), [&](int cell) {
          if (!is_ground(cell) || touches(cell, [&](int other) { return site_.solid(other); })) return false;
          site_[cell].material = material;
          return true;
        });
      }
      return;
    }
    const Noise noise(rng_, 4);
    for (int cell = 0; cell < site_.size(); ++cell) {
      if (is_ground(cell) && noise.at(site_.x_of(cell), site_.y_of(cell)) > 68)
        site_[cell].material = material;
    }
    for (int piece = 0; piece < furnishing_.quest.pieces.size(); ++piece) {
      const Piece& placed = furnishing_.quest.pieces[piece];
      if (placed.ground == nullptr || placed.part == Part::pushed || !request_.is_safe(placed.ground))
        continue;
      site_[furnishing_.cell_of(piece)].material = material_of(placed.ground, request_);
    }
  }

  Furnishing& furnishing_;
  Site& site_;
  const Request& request_;
  const Setting& setting_;
  Rng& rng_;
};

}  // namespace

bool lay_terrain(Furnishing& furnishing) { return Landscaper(furnishing).lay(); }

void add_scenery(Furnishing& furnishing) {
  Quest& quest = furnishing.quest;
  Site& site = furnishing.site();
  const QuestContext& context = furnishing.context;
  std::vector<const ThingAsset*> kinds = context.setting.theme->things(ThingKind::scenery);
  std::erase_if(kinds, [&](const ThingAsset* kind) {
    return context.request.forbids(kind) || std::ranges::any_of(quest.pieces, [&](const Piece& piece) {
             return piece.entity.asset == kind->name;
           });
  });
  if (kinds.empty()) return;
  context.rng.shuffle(kinds);
  kinds.resize(std::min<size_t>(kinds.size(), 3 + site.size() / 600));

  // Furniture stands against walls. Outdoors, like grows beside like.
  const Layout layout = context.setting.layout;
  const bool wild = layout != Layout::rooms && layout != Layout::warehouse && layout != Layout::maze;
  const auto floor = std::ranges::count(site.squares, Use::free, &Square::use);
  int wanted = std::min<int>({static_cast<int>(floor) / (wild ? 14 : 20), kMostScenery,
                              kMaxQuestPieces - static_cast<int>(quest.pieces.size())});
  const Noise groves(context.rng, 5);
  for (int tries = wanted * 10; tries > 0 && wanted > 0; --tries) {
    const int cell = context.rng.below(site.size());
    if (!site.can_block(cell)) continue;
    const auto walls =
        std::ranges::count_if(site.strides(), [&](int stride) { return site.solid(cell + stride); });
    if (walls == 0 && !(wild && context.rng.percent(50))) continue;
    const int grove = groves.at(site.x_of(cell), site.y_of(cell)) / 16 + context.rng.below(2);
    const ThingAsset* kind = kinds[grove % kinds.size()];
    quest.entity(quest.add_piece({{.name = kind->name}, {kind->name, "", kind}}, "")).pos =
        furnishing.pos(cell);
    site[cell].use = Use::taken;
    --wanted;
  }
}

}  // namespace mcpworld
