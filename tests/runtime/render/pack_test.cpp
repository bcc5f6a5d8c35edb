#include "runtime/render/pack.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/render/png.h"
#include "runtime/render/sprite_text.h"
#include "tests/support/paths.h"

namespace mcpworld {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Rgba kRed{255, 0, 0, 255};
constexpr Rgba kBlue{0, 0, 255, 255};

TEST(SpriteText, ReadsSpritesSideBySideAndSwapsTheirRamp) {
  SpriteSet set;
  read_sprite_text(
      "; nails\r\n= rust x:ff0000\r\n= sea o:0000FF\r\n\r\n> Nail:rust\tdot\r\n xo  o\r\n ox\r\n", "", set);
  EXPECT_EQ(set.find("nail")->image.pixels, (std::vector{kRed, kBlue, kBlue, kRed}));
  EXPECT_EQ(set.find("dot")->image, Image(1, 1, kBlue));
  EXPECT_EQ(set.find("nail")->in_color(set.color("Sea")), Image(2, 2, kBlue));
}

TEST(SpriteText, NamesThePlaceAndCauseOfAFault) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"= a x:ff00", "f.txt:1: \"ff00\" is not a colour"},
      {"= a", "f.txt:1: a ramp needs"},
      {"xx", "f.txt:1: 1 rows of pixels stand under 0 names"},
      {"> a:rust", "f.txt:1: \"a:rust\" names no ramp"},
      {"> a\nq", "f.txt:2: \"q\" in sprite \"a\" is not in the palette"},
      {"= a x:ff0000\n> a\nxx\nx", "f.txt:4: this row of \"a\" has 1 pixels"},
      {"> a", "sprite \"a\" has no rows"},
      {"> a\n" + std::string(kMaxSpriteSide + 1, 'x'), "over 256 pixels"}};
  for (const auto& each : cases) {
    SpriteSet set;
    EXPECT_THAT([&] { read_sprite_text(each.first, "f.txt", set); },
                ThrowsMessage<InputError>(HasSubstr(each.second)));
  }
}

TEST(Pack, ReadsTextFilesAndSheets) {
  const test::ScratchFolder folder;
  std::filesystem::create_directory(folder.path("sprites"));
  write_file(folder.path("sprites/mine.txt"), "\xEF\xBB\xBF> coin:red\nRR\nRR\n");
  write_file(folder.path("Chest.PNG"), encode_png(Image(70, 70, kRed)));
  write_file(folder.path("sprites/tree.png"), encode_png(Image(8, 16, kRed)));
  write_file(folder.path("preview.png"), "not a sprite, so never read");
  Image sheet(17, 17, kRed);
  sheet.paste(Image(8, 8, kBlue), 0, 9);
  write_file(folder.path("sheet.png"), encode_png(sheet));
  write_file(folder.path("sprites.json"),
             R"({"wall": {"file": "sheet.png", "tile": 8, "spacing": 1, "index": 2}, "gem": "sheet.png"})");

  const SpriteSet set = read_pack_sprites(folder.path());
  EXPECT_EQ(set.by_name.size(), 5);
  EXPECT_EQ(set.find("coin")->image, Image(2, 2, sprites().palette.colors.at('R')));
  EXPECT_EQ(set.find("chest")->image, Image(70, 70, kRed));
  EXPECT_EQ(set.find("tree")->image.width, 16);
  EXPECT_EQ(set.find("wall")->image, Image(8, 8, kBlue));
  EXPECT_EQ(set.find("gem")->image, sheet);
}

TEST(Pack, AReplacedSpriteLosesTheStatesOfTheOldOne) {
  SpriteSet set = sprites();
  SpriteSet mine;
  mine.by_name["key"] = mine.by_name["chest"] = mine.by_name["door.open"] = {Image(1, 1, kRed)};
  set.override_with(mine);
  EXPECT_EQ(set.find("chest")->image, Image(1, 1, kRed));
  EXPECT_EQ(set.find("chest.open"), nullptr);
  EXPECT_NE(set.find("door"), nullptr);
  EXPECT_NE(set.find("keycard"), nullptr);
  EXPECT_NE(set.find("chest")->in_color(set.color("blue")), Image(1, 1, kRed));
}

TEST(Pack, NamesTheFileAndCauseOfAFault) {
  const std::string png = encode_png(Image(8, 8, kRed));
  const std::vector<std::array<std::string, 3>> cases = {
      {"chest.png", "GIF89a", "chest.png: not a readable PNG"},
      {"chest.png", png.substr(0, png.size() / 2), "chest.png: not a readable PNG"},
      {"chest.png", encode_png(Image(kMaxPngSide + 1, 1)), "the most is 4096x4096"},
      {"catalog.json", "{", "catalog.json: "},
      {"sprites.json", R"({"chset": "sheet.png"})", "the nearest known one is \"chest\""},
      {"sprites.json", R"({"chest": "gone.png"})", "gone.png"},
      {"sprites.json", R"({"chest": {"file": "sheet.png", "tile": 4, "index": 4}})", "the sheet has 4 tiles"},
      {"sprites.json", R"({"chest": {"file": "sheet.png", "tile": 9, "index": 0}})", "the sheet has 0 tiles"},
      {"notes.md", "", "no sprite named for an asset"}};
  for (const auto& each : cases) {
    const test::ScratchFolder folder;
    write_file(folder.path("sheet.png"), png);
    write_file(folder.path(each[0]), each[1]);
    EXPECT_THAT([&] { load_pack(folder.path()); }, ThrowsMessage<InputError>(HasSubstr(each[2])));
  }
  EXPECT_THAT([] { load_pack(test::source_path("run")); },
              ThrowsMessage<InputError>(HasSubstr("not a folder")));
}

}  // namespace
}  // namespace mcpworld
