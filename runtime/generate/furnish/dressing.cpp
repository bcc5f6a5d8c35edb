// Terrain that the brief asks for, and the pools, trails and patches that make a map look like a place.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/generate/furnish/furnish.h"
#include "runtime/generate/space/noise.h"

namespace mcpworld {
namespace {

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

  void lay_under(int index) {
    const Piece& piece = furnishing_.quest.pieces[index];
    if (piece.ground == nullptr || furnishing_.pos_of(index) == kNowhere) return;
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
      return site_.can_block(cell) && (!channel || site_.touches(cell, [&](int other) {
               return site_[other].material == setting_.palette.wall;
             }));
    };
    int start = kNone;
    for (int cell = 0; cell < site_.size(); ++cell) {
      if (fits(cell) && (start == kNone || site_.apart(cell, near) < site_.apart(start, near))) start = cell;
    }
    if (start == kNone) return;
    grow(start, blob_size() * (channel ? 3 : 1), [&](int cell) {
      if (!fits(cell)) return false;
      site_.fill(cell, material);
      return true;
    });
  }

  void lay_ponds() {
    const Material filler = setting_.palette.filler;
    if (!filler.liquid || !setting_.theme->suits(catalog().terrains[filler.terrain])) return;
    // A pond keeps well away from walls, or it would leave only a rim to walk on.
    const auto is_wall = [&](int cell) { return site_.solid(cell) && site_[cell].material != filler; };
    const auto is_cramped = [&](int cell) { return !site_.inner(cell) || site_.touches(cell, is_wall); };
    const auto fits = [&](int cell) { return site_.can_block(cell) && !site_.touches(cell, is_cramped); };
    const bool wet = setting_.theme->country == Country::wet;
    int ponds = wet ? 2 + site_.size() / 120 : rng_.between(0, site_.size() / 220);
    for (int tries = 8 * ponds; tries > 0 && ponds > 0; --tries) {
      const int centre = rng_.below(site_.size());
      if (!fits(centre) || site_.touches(centre, [&](int cell) { return !fits(cell); })) continue;
      --ponds;
      grow(centre, blob_size() / 2, [&](int cell) {
        if (!fits(cell)) return false;
        site_.fill(cell, filler);
        return true;
      });
    }
  }

  // A way that others have trodden, from the start to the end of the quest.
  void lay_trail(Material material) {
    for (const int cell : furnishing_.main_route()) {
      if (!is_ground(cell)) continue;
      site_[cell].material = material;
      if (site_[cell].use == Use::free) site_[cell].use = Use::clear;
    }
  }

  // Fields and squares.
  void lay_plots(Material material) {
    int plots = 1 + site_.size() / 130;
    for (int tries = 12 * plots; tries > 0 && plots > 0; --tries) {
      const int width = rng_.between(3, 5);
      const int height = rng_.between(2, 3);
      const int corner = rng_.below(site_.size());
      const auto cell = [&](int index) { return corner + site_.cell(index % width, index / width); };
      int fitting = 0;
      while (fitting < width * height && is_ground(cell(fitting)) &&
             !site_.touches(cell(fitting), [&](int other) { return !is_ground(other); }))
        ++fitting;
      if (fitting < width * height) continue;
      while (fitting-- > 0) site_[cell(fitting)].material = material;
      --plots;
    }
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
          if (!is_ground(cell) || site_.touches(cell, [&](int other) { return site_.solid(other); }))
            return false;
          site_[cell].material = material;
          return true;
        });
      }
      return;
    }
    const bool open_air = setting_.layout == Layout::outdoors || setting_.layout == Layout::river;
    const bool trodden = open_air && setting_.theme->grounds[0] == "grass" && setting_.patch->name != "grass";
    if (trodden) lay_trail(material);
    if (open_air && setting_.theme->country == Country::planned) {
      lay_plots(material);
    } else if (!trodden) {
      const Noise noise(rng_, 4);
      for (int cell = 0; cell < site_.size(); ++cell) {
        if (is_ground(cell) && noise.at(site_.x_of(cell), site_.y_of(cell)) > 68)
          site_[cell].material = material;
      }
    }
    for (int piece = 0; piece < furnishing_.quest.pieces.size(); ++piece) {
      const Piece& placed = furnishing_.quest.pieces[piece];
      if (placed.ground == nullptr || furnishing_.pos_of(piece) == kNowhere ||
          !request_.is_safe(placed.ground))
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

}  // namespace mcpworld
