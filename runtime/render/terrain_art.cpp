#include "runtime/render/terrain_art.h"

#include "runtime/base/rng.h"
#include "runtime/world/catalog.h"

namespace mcpworld {
namespace {

constexpr int kMaxTextures = 9;
// Out of this many cells, one gets a terrain's last texture, which is its most striking.
constexpr int kRareTextureOdds = 14;
// How far along a bridge to look for its ends.
constexpr int kBridgeSight = 12;

constexpr uint8_t kFaceTop = 6;
constexpr std::array<Box, 4> kEdges = {
    {{15, 0, 1, 16}, {0, 15, 16, 1}, {0, 0, 1, 16}, {0, 0, 16, 1}}};  // as Dir
constexpr uint8_t kNorthWest = corner_bit(Dir::west);

TerrainKind kind_of(const Tile& tile, const TerrainAsset* asset) {
  if (asset != nullptr) return asset->kind;
  if (tile.deadly) return TerrainKind::hazard;
  return tile.walkable ? TerrainKind::ground : TerrainKind::wall;
}

const Sprite* texture_at(const std::vector<const Sprite*>& textures, Pos pos) {
  const uint64_t chance = scramble(static_cast<uint64_t>(pos.y) * kMaxMapSide + pos.x + 1);
  if (textures.size() == 1 || chance % kRareTextureOdds == 0) return textures.back();
  return textures[(chance >> 32) % (textures.size() - 1)];
}

}  // namespace

TerrainArt::TerrainArt(std::span<const Tile> legend) : looks_(kUnseen + 1) {
  for (size_t id = 0; id < legend.size(); ++id) looks_[id] = look_of(legend[id]);
}

TerrainArt::Look TerrainArt::look_of(const Tile& tile) {
  // Both as TerrainKind.
  constexpr std::array<Form, 5> kForms = {Form::ground, Form::wall, Form::liquid, Form::liquid, Form::bridge};
  constexpr std::array<std::string_view, 5> kStandIns = {"floor", "wall", "water", "lava", "bridge"};

  const SpriteSet& art = sprites();
  const TerrainAsset* asset = catalog().terrain(tile.sprite);
  const TerrainKind kind = kind_of(tile, asset);
  const std::string_view name =
      art.find(tile.sprite) != nullptr ? tile.sprite : kStandIns[static_cast<int>(kind)];

  Look look{.form = kForms[static_cast<int>(kind)],
            .textures = {art.find(name)},
            .face = art.find(name, "face"),
            .shore = art.find(name, "shore"),
            .rail = art.find(name, "rail")};
  for (int number = 2; number <= kMaxTextures; ++number) {
    if (const Sprite* texture = art.find(name, std::to_string(number))) look.textures.push_back(texture);
  }
  if (look.shore != nullptr && asset != nullptr) {
    look.rank = static_cast<int>(catalog().terrains.size() - (asset - catalog().terrains.data()));
  }

  const bool looks_safe = look.form == Form::ground || look.form == Form::bridge;
  if (!tile.walkable && looks_safe) {
    look.form = Form::wall;
    look.veil = art.mark("dim");
  } else if (tile.walkable && tile.deadly && kind != TerrainKind::hazard) {
    look.veil = art.mark("deadly");
  } else if (tile.safe() && !looks_safe) {
    if (look.form == Form::wall) look.form = Form::ground;
    look.veil = art.mark("light");
  }
  return look;
}

template <typename Test>
uint8_t TerrainArt::where(const Around& around, Test test) const {
  unsigned found = 0;
  for (size_t i = 0; i < around.size(); ++i) found |= test(looks_[around[i]]) ? 1U << i : 0;
  return static_cast<uint8_t>(found);
}

void TerrainArt::add(const View& view, Pos pos, Stamps& out) const {
  const Look& look = looks_[view.tile(pos)];
  Around around;
  for (const Dir dir : kDirs) {
    around[static_cast<int>(dir)] = view.tile(ahead(pos, dir));
    around[static_cast<int>(dir) + 4] = view.tile(ahead(ahead(pos, dir), turned(dir, 1)));
  }

  if (look.form == Form::bridge) {
    add_bridge(view, pos, out);
  } else {
    out.push_back({texture_at(look.textures, pos)});
  }
  if (look.veil != nullptr) out.push_back({look.veil});

  if (look.form == Form::wall) return add_wall(look, around, out);
  if (look.form == Form::liquid) add_banks(look, around, out);
  if (look.form == Form::ground) {
    const uint8_t higher = where(
        around, [&](const Look& other) { return other.form == Form::ground && other.rank > look.rank; });
    spill(around, {higher, 1, 1}, &Look::shore, out);
    spill(around, {higher, 1}, nullptr, out);
  }
  add_shadows(look, around, out);
}

// Lays each of the fringe's neighbours over its part of the fringe: its `edge`, or if null its texture.
void TerrainArt::spill(const Around& around, Fringe fringe, const Sprite* Look::*edge, Stamps& out) const {
  while (fringe.neighbours != 0) {
    const Look& other = looks_[around[std::countr_zero(fringe.neighbours)]];
    Fringe part = fringe;
    part.neighbours &= where(around, [&](const Look& each) { return &each == &other; });
    out.push_back({.sprite = edge != nullptr ? other.*edge : other.textures[0], .fringe = part});
    fringe.neighbours &= ~part.neighbours;
  }
}

void TerrainArt::add_wall(const Look& look, const Around& around, Stamps& out) const {
  const uint8_t open =
      where(around, [](const Look& other) { return other.form != Form::wall && other.form != Form::unseen; });
  if ((open & side_bit(Dir::south)) != 0) {
    out.push_back(look.face != nullptr ? Stamp{look.face}
                                       : Stamp{.sprite = shadow_, .box = {0, kFaceTop, 16, 16 - kFaceTop}});
  }
  if (look.shore != nullptr && open != 0) {
    out.push_back({.sprite = look.shore, .fringe = {open, 1}});
    spill(around, {open, 0}, nullptr, out);
    const uint8_t shaded = open & (side_bit(Dir::south) | side_bit(Dir::east));
    if (shaded != 0) out.push_back({.sprite = shadow_, .fringe = {shaded, 0}});
    return;
  }
  if ((open & side_bit(Dir::north)) != 0) out.push_back({.sprite = light_, .box = {0, 1, 16, 1}});
  for (const Dir dir : kDirs) {
    if ((open & side_bit(dir)) != 0)
      out.push_back({.sprite = outline_, .box = kEdges[static_cast<int>(dir)]});
  }
}

void TerrainArt::add_banks(const Look& look, const Around& around, Stamps& out) const {
  const uint8_t land = where(around, [](const Look& other) { return other.form == Form::ground; });
  if (land == 0 || look.shore == nullptr) return;
  out.push_back({.sprite = look.shore, .fringe = {land, 3, 2}});
  spill(around, {land, 2, 2}, nullptr, out);
  out.push_back({.sprite = outline_, .fringe = {land, 2, 2}});
  spill(around, {land, 1}, nullptr, out);
}

void TerrainArt::add_bridge(const View& view, Pos pos, Stamps& out) const {
  const Look& look = looks_[view.tile(pos)];
  const Dir along = runs_east_west(view, pos) ? Dir::east : Dir::south;
  out.push_back({.sprite = texture_at(look.textures, pos), .pose = pointing(along)});
  if (look.rail == nullptr) return;
  for (const Dir heading : {along, turned(along, 2)}) {
    // The rail is drawn on the left of a bridge that heads east.
    const Form beside = looks_[view.tile(ahead(pos, turned(heading, 3)))].form;
    if (beside != Form::bridge && beside != Form::ground)
      out.push_back({.sprite = look.rail, .pose = pointing(heading)});
  }
}

// A bridge runs the way in which it ends on land rather than in liquid; failing that, the longer way.
bool TerrainArt::runs_east_west(const View& view, Pos pos) const {
  const auto merit = [&](Dir dir) {
    int length = 1;
    const auto end = [&] { return looks_[view.tile(ahead(pos, dir, length))].form; };
    while (length < kBridgeSight && end() == Form::bridge) ++length;
    const int landing = end() == Form::ground ? 1 : end() == Form::liquid || end() == Form::wall ? -1 : 0;
    return landing * 2 * kBridgeSight + length;
  };
  return merit(Dir::east) + merit(Dir::west) >= merit(Dir::north) + merit(Dir::south);
}

// Light comes from the north-west.
void TerrainArt::add_shadows(const Look& look, const Around& around, Stamps& out) const {
  const uint8_t above = where(around, [&](const Look& other) {
    return other.form == Form::wall || (other.form == Form::bridge && look.form == Form::liquid);
  });
  const bool north = (above & side_bit(Dir::north)) != 0;
  if (north) out.push_back({.sprite = shadow_, .box = {0, 0, 16, 3}});
  if ((above & side_bit(Dir::west)) != 0) {
    out.push_back({.sprite = shadow_, .box = north ? Box{0, 3, 2, 13} : Box{0, 0, 2, 16}});
  } else if (!north && (above & kNorthWest) != 0) {
    out.push_back({.sprite = shadow_, .box = {0, 0, 2, 3}});
  }
}

}  // namespace mcpworld
