#include "runtime/render/animation.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "runtime/base/rng.h"
#include "runtime/render/indexed.h"
#include "runtime/render/tile_set.h"
#include "runtime/world/step.h"
#include "tests/runtime/render/sketch.h"

namespace mcpworld {
namespace {

using test::Sketch;

// Plays a GIF89a file that has one global palette, as a browser would.
class Gif {
 public:
  std::vector<Image> frames;
  std::vector<int> stored_pixels;  // of each frame's rectangle

  explicit Gif(std::string bytes) : bytes_(std::move(bytes)) {
    const int width = word();
    Image screen(width, word());
    const int colors = 2 << (byte() & 7);
    at_ += 2;
    for (int i = 0; i < colors; ++i) palette_.push_back({byte(), byte(), byte(), 255});
    for (char block = 0; (block = static_cast<char>(byte())) != ';';) {
      if (block == ',') {
        read_frame(screen);
        continue;
      }
      const bool controls_frame = byte() == 0xF9;
      const std::string data = blocks();
      if (controls_frame) transparent_ = (data[0] & 1) != 0 ? static_cast<uint8_t>(data[3]) : -1;
    }
  }

 private:
  uint8_t byte() { return bytes_.at(at_++); }
  int word() {
    const int low = byte();
    return low | byte() << 8;
  }
  std::string blocks() {
    std::string data;
    for (size_t size = 0; (size = byte()) != 0; at_ += size) data += bytes_.substr(at_, size);
    return data;
  }

  void read_frame(Image& screen) {
    const std::array<int, 4> box = {word(), word(), word(), word()};
    ++at_;
    const int root_bits = byte();
    const std::string indexes = expand(blocks(), root_bits);
    for (int i = 0; i < box[2] * box[3]; ++i) {
      const uint8_t index = indexes.at(i);
      if (index != transparent_) screen.at(box[0] + i % box[2], box[1] + i / box[2]) = palette_.at(index);
    }
    frames.push_back(screen);
    stored_pixels.push_back(box[2] * box[3]);
  }

  static std::string expand(const std::string& data, int root_bits) {
    const size_t clear = size_t{1} << root_bits;
    std::vector<std::string> table(clear + 2);
    for (size_t i = 0; i < clear; ++i) table[i] = static_cast<char>(i);
    std::string out;
    std::string last;
    for (size_t bit = 0;;) {
      size_t code = 0;
      for (int i = 0; i < std::min<int>(12, std::bit_width(table.size())); ++i, ++bit) {
        code |= static_cast<size_t>(data.at(bit / 8) >> bit % 8 & 1) << i;
      }
      if (code == clear + 1) return out;
      if (code == clear) {
        table.resize(clear + 2);
        last.clear();
        continue;
      }
      const std::string next = code < table.size() ? table[code] : last + last[0];
      if (!last.empty()) table.push_back(last + next[0]);
      out += last = next;
    }
  }

  std::string bytes_;
  size_t at_ = 6;
  std::vector<Rgba> palette_;
  int transparent_ = -1;
};

Sketch meadow() {
  Sketch sketch({",,,#,,~,", ",,,,,,~,", ",,,#,,~,", ",,,#,,~,"}, {1, 1});
  sketch.add("gem", {0, 1});
  sketch.add("lever", {1, 2}).controls = {{.cells = {{6, 1}}, .tile = sketch.spec.tiles[0]}};
  sketch.add("door", {3, 1});
  sketch.add("bell", {7, 3});
  sketch.spec.rules = {{.check = Check::is_toggled, .args = {{.value = 4}}}};
  return sketch;
}

TEST(Animation, EachFrameIsThePictureOfItsTick) {
  for (uint64_t seed = 0; seed < 6; ++seed) {
    Sketch sketch = meadow();
    const EntityId viewer = seed % 2 == 0 ? kNoEntity : 0;
    sketch.spec.sight = {SightKind::cone, 5};
    const World world(sketch.spec);

    Rng rng(seed);
    Plan plan = {action_on(Verb::pick, 1), action_on(Verb::toggle, 2)};
    while (plan.size() < 30) {
      plan.push_back(rng.percent(70) ? move_action(rng.pick(kDirs))
                                     : action_on(Verb::toggle, rng.between(2, 3)));
    }

    std::vector<Image> expected;
    for (size_t tick = 0; tick <= plan.size(); ++tick) {
      const View view = look(world, replay(world, {plan.data(), tick}), viewer);
      Image whole(8 * 16, 4 * 16, kDarkness);
      whole.paste(draw_view(world, view, {.tile = 16}), view.area.origin.x * 16, view.area.origin.y * 16);
      if (expected.empty() || whole != expected.back()) expected.push_back(whole);
    }
    const Gif gif(plan_gif(world, world.start, plan, {.picture = {.tile = 16}, .viewer = viewer}));
    EXPECT_TRUE(gif.frames == expected) << seed;
  }
}

TEST(Animation, StoresOnlyWhatChanged) {
  const World world(meadow().spec);
  const Plan plan = {move_action(Dir::east)};
  const Gif gif(plan_gif(world, world.start, plan, {.picture = {.tile = 16}}));
  ASSERT_EQ(gif.frames.size(), 2);
  EXPECT_LE(gif.stored_pixels[1], 2 * 16 * 16);
}

TEST(Animation, ALongEpisodeIsSampledFromItsFirstStateToItsLast) {
  const World world(meadow().spec);
  std::vector<int> asked;
  episode_gif(world, kMaxSteps, [&](int index) -> const State& {
    asked.push_back(index);
    return world.start;
  });
  EXPECT_EQ(asked.size(), kMaxFrames);
  EXPECT_EQ(asked.front(), 0);
  EXPECT_EQ(asked.back(), kMaxSteps - 1);
  EXPECT_TRUE(std::is_sorted(asked.begin(), asked.end()));
}

TEST(Canvas, KeepsARareColourAmongTooMany) {
  const Rgba red{255, 0, 0, 255};
  Image tile(40, 40);
  for (size_t i = 0; i < tile.pixels.size(); ++i) {
    tile.pixels[i] = {0, static_cast<uint8_t>(i / 40), static_cast<uint8_t>(i % 40), 255};
  }
  tile.pixels.back() = red;
  Canvas canvas(1, 1, {&tile, 1});
  canvas.put(0, 0);
  EXPECT_FALSE(canvas.exact());
  EXPECT_EQ(canvas.image().colors.size(), kMaxIndexedColors);
  EXPECT_EQ(canvas.image().colors[canvas.image().pixels.back()], red);
}

}  // namespace
}  // namespace mcpworld
