#include "runtime/render/sheets.h"

#include <algorithm>

#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"
#include "runtime/render/entity_art.h"
#include "runtime/render/png.h"
#include "runtime/render/terrain_art.h"
#include "runtime/render/tile_set.h"
#include "runtime/world/catalog.h"

namespace mcpworld {
namespace {

constexpr int kAtlasColumns = 16;

constexpr Rgba kPaper{0x6B, 0x74, 0x86, 0xFF};
constexpr int kSheetWidth = 1280;
constexpr int kThingSide = 48;
constexpr int kTerrainSide = 32;
constexpr int kLetterScale = 2;
constexpr int kLetterAdvance = 4 * kLetterScale;
constexpr int kLabelHeight = 8 * kLetterScale;
constexpr int kMargin = 12;

struct Drawing {
  std::string name;
  Stamp stamp;
};

// The thing plain, and then in each state that it has a sprite for.
std::vector<Drawing> drawings_of(const ThingAsset& thing) {
  const Figure figure = Figure::of(thing.name, thing.components, "");
  std::vector<Drawing> drawings = {{thing.name, figure.stamp()}};
  for (const std::string_view state : {"open", "locked", "on", "right", "up"}) {
    if (sprites().find(figure.name, state) == nullptr) continue;
    drawings.push_back({thing.name + "." + std::string(state), figure.stamp({&state, 1})});
    if (state == "right") drawings.push_back({thing.name + ".left", figure.facing(Dir::west)});
  }
  return drawings;
}

Image row_of(const Stamps& stamps) {
  Image row(static_cast<int>(stamps.size()) * kThingSide, kThingSide);
  for (int i = 0; i < stamps.size(); ++i) row.paste(stamps[i].draw(kThingSide), i * kThingSide, 0);
  return row;
}

// The terrain among others, which shows how its edges join.
Image patch_of(const TerrainAsset& terrain) {
  const bool bridge = terrain.kind == TerrainKind::bridge;
  const std::array<Tile, 3> legend = {
      Tile{.sprite = "dirt"}, terrain.tile(), {.sprite = "water", .walkable = false}};
  View view{.area = {{}, 4, 3}};
  view.tiles = bridge ? std::vector<TileId>{0, 2, 2, 0, 0, 1, 1, 0, 0, 2, 2, 0}
                      : std::vector<TileId>{1, 1, 1, 0, 1, 1, 1, 1, 0, 1, 0, 0};
  const TerrainArt art(legend);
  TileSet set(kTerrainSide);
  Image patch(view.area.width * kTerrainSide, view.area.height * kTerrainSide);
  for (int cell = 0; cell < view.area.area(); ++cell) {
    const Pos pos = view.area.pos(cell);
    Stamps stamps;
    art.add(view, pos, stamps);
    const int tile = set.add(stamps);
    patch.paste(set.tiles()[tile], pos.x * kTerrainSide, pos.y * kTerrainSide);
  }
  return patch;
}

// Lays labelled images out like words on a page.
class Page {
 public:
  void add(const Image& image, std::string_view label) {
    const int label_width = static_cast<int>(label.size()) * kLetterAdvance;
    const int width = std::max(image.width, label_width);
    if (x_ + width + kMargin > kSheetWidth) end_line();
    page_.height = std::max(page_.height, y_ + image.height + kLabelHeight + kMargin);
    page_.pixels.resize(static_cast<size_t>(kSheetWidth) * page_.height, kPaper);
    page_.paint(image, x_ + (width - image.width) / 2, y_);
    write(lowercase(label), x_ + (width - label_width) / 2, y_ + image.height + 2 * kLetterScale);
    x_ += width + kMargin;
  }

  void end_line() {
    x_ = kMargin;
    y_ = page_.height;
  }

  const Image& image() const { return page_; }

 private:
  void write(std::string_view text, int x, int y) {
    for (const char symbol : text) {
      if (const Sprite* letter = sprites().find("letter", {&symbol, 1})) {
        page_.paint(letter->image.resized(3 * kLetterScale, 5 * kLetterScale), x, y);
      }
      x += kLetterAdvance;
    }
  }

  Image page_{kSheetWidth, 0};
  int x_ = kMargin;
  int y_ = kMargin;
};

}  // namespace

Image contact_sheet() {
  Page page;
  for (const ThingAsset& thing : catalog().things) {
    Stamps stamps;
    for (const Drawing& drawing : drawings_of(thing)) stamps.push_back(drawing.stamp);
    page.add(row_of(stamps), thing.name);
  }
  page.end_line();
  for (const std::string_view color : kColors) {
    Stamps stamps;
    for (const std::string_view name : {"key", "door", "ball", "box"}) {
      stamps.push_back(Figure::of(name, 0, color).stamp());
    }
    page.add(row_of(stamps), color);
  }
  page.end_line();
  for (const TerrainAsset& terrain : catalog().terrains) page.add(patch_of(terrain), terrain.name);
  return page.image();
}

Atlas sprite_atlas() {
  std::vector<Drawing> drawings;
  for (const ThingAsset& thing : catalog().things) {
    for (Drawing& drawing : drawings_of(thing)) drawings.push_back(std::move(drawing));
  }
  for (const TerrainAsset& terrain : catalog().terrains) {
    const Tile tile = terrain.tile();
    Stamps stamps;
    TerrainArt({&tile, 1}).add({.area = {{}, 1, 1}, .tiles = {0}}, {}, stamps);
    drawings.push_back({terrain.name, stamps[0]});
  }
  for (const auto& [name, sprite] : sprites().by_name) {
    if (name.starts_with("mark.")) drawings.push_back({name, {&sprite}});
  }

  int side = kSpriteSide;
  for (const Drawing& drawing : drawings)
    side = std::clamp(drawing.stamp.sprite->image.width, side, 4 * kSpriteSide);
  const int block = kAtlasColumns * side;
  const int rows = (static_cast<int>(drawings.size()) + kAtlasColumns - 1) / kAtlasColumns;
  Image image(block * static_cast<int>(kColors.size() + 1), rows * side);

  JsonWriter index;
  index.begin_object().field("tile", side).begin_object("sprites");
  for (int i = 0; i < drawings.size(); ++i) {
    const std::array<int, 2> at = {i % kAtlasColumns * side, i / kAtlasColumns * side};
    index.key(drawings[i].name).array(at);
    Stamp stamp = drawings[i].stamp;
    image.paste(stamp.draw(side), at[0], at[1]);
    for (int color = 0; color < kColors.size(); ++color) {
      stamp.color = sprites().color(kColors[color]);
      image.paste(stamp.draw(side), at[0] + (color + 1) * block, at[1]);
    }
  }
  index.end_object().begin_object("colors");
  for (int color = 0; color < kColors.size(); ++color) index.field(kColors[color], (color + 1) * block);
  return {encode_png(image), index.end_object().end_object().take()};
}

}  // namespace mcpworld
