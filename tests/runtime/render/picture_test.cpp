#include "runtime/render/picture.h"

#include <gtest/gtest.h>

#include <set>

#include "runtime/base/json.h"
#include "runtime/base/rng.h"
#include "runtime/render/entity_art.h"
#include "runtime/render/png.h"
#include "runtime/render/sheets.h"
#include "runtime/render/tile_set.h"
#include "tests/runtime/render/sketch.h"

namespace mcpworld {
namespace {

using test::Sketch;

Sketch room() { return {{"....", "....", "...."}, {0, 0}}; }

Sketch noise(int side, Rng& rng) {
  std::vector<std::string> rows(side, std::string(side, '.'));
  for (std::string& row : rows) {
    for (char& glyph : row) glyph = rng.percent(50) ? rng.pick(catalog().terrains).glyph : '.';
  }
  rows[side / 2][side / 2] = '.';
  return {rows, {side / 2, side / 2}};
}

void expect_all_different(const std::vector<Image>& images) {
  std::set<std::string> seen;
  for (size_t i = 0; i < images.size(); ++i) EXPECT_TRUE(seen.insert(encode_png(images[i])).second) << i;
}

TEST(Catalog, EveryAssetHasADrawingOfItsOwn) {
  std::vector<Image> images;
  for (const ThingAsset& thing : catalog().things) {
    const std::string& drawn = thing.base.empty() ? thing.name : thing.base;
    ASSERT_NE(sprites().find(drawn), nullptr) << thing.name;
    images.push_back(Figure::of(thing.name, thing.components, "").stamp().draw(16));
    EXPECT_EQ(sprites().find(drawn, "open") != nullptr, (thing.components & kOpenable) != 0) << thing.name;
    EXPECT_EQ(sprites().find(drawn, "on") != nullptr, (thing.components & kToggleable) != 0) << thing.name;
    EXPECT_EQ(sprites().find(drawn, "up") != nullptr, thing.kind == ThingKind::hero) << thing.name;
  }
  for (const TerrainAsset& terrain : catalog().terrains) {
    ASSERT_NE(sprites().find(terrain.name), nullptr) << terrain.name;
    images.push_back(sprites().find(terrain.name)->image);
  }
  expect_all_different(images);
}

TEST(Catalog, EveryThingTakesTheSixColours) {
  for (const ThingAsset& thing : catalog().things) {
    SCOPED_TRACE(thing.name);
    std::vector<Image> images;
    images.reserve(kColors.size());
    for (const std::string_view color : kColors)
      images.push_back(Figure::of(thing.name, 0, color).stamp().draw(16));
    expect_all_different(images);
  }
}

TEST(Catalog, EachWordAndTerrainGlyphBelongsToOneAsset) {
  std::set<std::string> words;
  const auto claim = [&](const Asset& asset) {
    EXPECT_TRUE(words.insert(asset.name).second) << asset.name;
    for (const std::string& word : asset.synonyms) EXPECT_TRUE(words.insert(word).second) << word;
  };
  std::set<char> glyphs = {'?', '@'};
  for (const ThingAsset& thing : catalog().things) claim(thing);
  for (const TerrainAsset& terrain : catalog().terrains) {
    claim(terrain);
    EXPECT_TRUE(glyphs.insert(terrain.glyph).second) << terrain.name;
  }
}

TEST(Picture, ShowsEveryStateEvenOfAThingWithNoSpriteForIt) {
  for (const char* asset : {"door", "chest", "lever", "tree"}) {
    SCOPED_TRACE(asset);
    std::vector<Image> images;
    for (const Flags flags : std::array<Flags, 4>{0, kOpen, kLocked, kToggled}) {
      Sketch sketch = room();
      EntitySpec& thing = sketch.add(asset, {2, 1});
      thing.components |= kOpenable | kToggleable;
      thing.flags = flags;
      images.push_back(sketch.cell(2, 1));
    }
    expect_all_different(images);
  }
}

TEST(Picture, ShowsFacingLoadAndHealth) {
  std::vector<Image> images;
  for (const Dir dir : kDirs) {
    Sketch sketch = room();
    sketch.spec.entities[0].dir = dir;
    images.push_back(sketch.cell(0, 0));
  }
  for (const char* asset : {"key", "gem"}) {
    Sketch sketch = room();
    EntitySpec& held = sketch.add(asset, kNowhere);
    held.parent = 0;
    held.flags = kHeld;
    images.push_back(sketch.cell(0, 0));
  }
  Sketch sketch = room();
  sketch.spec.entities[0].health = 4;
  const World world(sketch.spec);
  State state = world.start;
  for (; state.entities[0].health > 0; --state.entities[0].health) {
    images.push_back(draw_view(world, look(world, state, 0), {.tile = 16}).part(0, 0, 16, 16));
  }
  expect_all_different(images);
}

TEST(Picture, ShowsContentsOnlyWhileTheLidIsOpen) {
  for (const bool open : {false, true}) {
    Sketch sketch = room();
    sketch.add("chest", {2, 1}).flags = open ? kOpen : 0;
    const Image empty = sketch.draw();
    sketch.add("gem", kNowhere).parent = 1;
    EXPECT_EQ(sketch.draw() != empty, open);
  }
}

TEST(Picture, ShowsWhatTheLegendSaysRatherThanWhatTheSpriteSuggests) {
  std::vector<Image> images;
  for (const auto& [walkable, deadly] : {std::pair(true, false), {false, false}, {true, true}}) {
    Sketch sketch({".;."}, {0, 0});
    Tile& stone = sketch.spec.legend[sketch.spec.tiles[1]];
    stone.walkable = walkable;
    stone.deadly = deadly;
    images.push_back(sketch.cell(1, 0));
  }
  expect_all_different(images);
}

TEST(Picture, ABridgeRunsFromBankToBank) {
  const auto bridge = [](const std::vector<std::string>& rows) { return Sketch(rows, {0, 0}).cell(1, 1); };
  // A rail's outer line fills the top row of a bridge that runs east, and the left column of one that runs
  // south.
  const Rgba line = sprites().find("bridge.rail")->image.at(0, 0);
  const auto runs_east = [&](const Image& cell) { return cell.at(7, 0) == line && cell.at(0, 7) != line; };
  const auto runs_south = [&](const Image& cell) { return cell.at(0, 7) == line && cell.at(7, 0) != line; };
  EXPECT_TRUE(runs_east(bridge({".~.", ".=.", ".~."})));
  EXPECT_TRUE(runs_south(bridge({"...", "~=~", "..."})));
  EXPECT_TRUE(runs_south(bridge({".....", "~===~", "....."})));  // wider than it is long
  EXPECT_TRUE(runs_east(bridge({".~~~", ".==~", ".~~~"})));      // a pier
}

TEST(Picture, WorldsThatDifferOnlyInUnseenCellsLookAlike) {
  int hidden = 0;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Rng rng(seed);
    Sketch sketch = noise(11, rng);
    sketch.spec.sight = seed % 2 == 0 ? Sight{SightKind::cone, 7} : Sight{SightKind::square, 2};
    sketch.spec.entities[0].dir = rng.pick(kDirs);
    const World world(sketch.spec);
    const View view = look(world, world.start, 0);
    const Image before = sketch.draw(0);

    const Sketch other = noise(11, rng);
    for (int cell = 0; cell < world.bounds.area(); ++cell) {
      const Pos pos = world.bounds.pos(cell);
      if (view.sees(pos)) continue;
      sketch.spec.tiles[cell] = other.spec.tiles[cell];
      if (rng.percent(20)) sketch.add("gem", pos);
      if (!view.area.contains(pos)) continue;
      ++hidden;
      const Pos at(pos.x - view.area.origin.x, pos.y - view.area.origin.y);
      EXPECT_EQ(before.part(at.x * 16, at.y * 16, 16, 16), Image(16, 16, kDarkness));
    }
    EXPECT_EQ(sketch.draw(0), before) << seed;
  }
  EXPECT_GT(hidden, 0);
}

TEST(Picture, ThePlanMarksItsRouteAndNothingElse) {
  Sketch sketch = room();
  sketch.add("gem", {2, 1});
  sketch.add("lever", {0, 2});
  sketch.spec.rules = {{.check = Check::is_toggled, .args = {{.value = 2}}}};
  const Plan plan = {move_action(Dir::east), move_action(Dir::east), action_on(Verb::pick, 1)};
  const Image plain = sketch.draw();
  const Image traced = sketch.draw(kNoEntity, {.tile = 16, .plan = plan});
  std::string changed;
  for (int cell = 0; cell < 12; ++cell) {
    const auto part = [&](const Image& image) { return image.part(cell % 4 * 16, cell / 4 * 16, 16, 16); };
    changed += part(plain) == part(traced) ? '.' : 'x';
  }
  EXPECT_EQ(changed, "xxx...x.....");
}

TEST(Picture, ThePngHoldsTheVeryPixels) {
  Rng rng(1);
  for (const int side : {3, 30}) {  // few colours, and more than a palette holds
    Sketch sketch = noise(side, rng);
    const World world(sketch.spec);
    EXPECT_EQ(decode_png(view_png(world, look(world, world.start, kNoEntity), {.tile = 16})), sketch.draw());
  }
}

TEST(Picture, IsNeverEmptyOrLargerThanTheLimit) {
  for (int cells = 1; cells <= kMaxMapSide; ++cells) {
    for (const int wanted : {0, 1, 24, kMaxTilePixels}) {
      const int tile = tile_pixels({{}, 1, cells}, wanted);
      EXPECT_GE(tile, 1);
      EXPECT_LE(tile * cells, kMaxPictureSide);
    }
  }
  EXPECT_EQ(decode_png(view_png(World(room().spec), View(), {.tile = 5})), Image(5, 5, kDarkness));
}

TEST(Sheets, TheAtlasIndexLeadsToEachSprite) {
  const Atlas atlas = sprite_atlas();
  const Image image = decode_png(atlas.png);
  const Json index = Json::parse(atlas.index);
  const auto cut = [&](std::string_view name, int64_t dx = 0) {
    const Json at = index["sprites"][name];
    return image.part(static_cast<int>(*at[size_t{0}].integer() + dx), static_cast<int>(*at[1].integer()), 16,
                      16);
  };
  for (const ThingAsset& thing : catalog().things) ASSERT_TRUE(index["sprites"][thing.name].present());
  EXPECT_EQ(cut("chest.open"), sprites().find("chest.open")->image);
  EXPECT_EQ(cut("key", *index["colors"]["red"].integer()), cut("key_red"));
}

}  // namespace
}  // namespace mcpworld
