#include "runtime/render/stamp.h"

#include <algorithm>

namespace mcpworld {
namespace {

constexpr int kLast = kSpriteSide - 1;
// Added to a fringe's reach along its length. Both ends are alike, so that strips and corners meet.
constexpr std::array<int, kSpriteSide> kWobble = {0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0};

bool covers(Fringe fringe, int x, int y) {
  const std::array<int, 4> gaps = {kLast - x, kLast - y, x, std::max(0, y - fringe.drop)};  // as Dir
  const auto has = [&](uint8_t bit) { return (fringe.neighbours & bit) != 0; };
  return std::any_of(kDirs.begin(), kDirs.end(), [&](Dir dir) {
    const Dir next = turned(dir, 1);
    const int gap = gaps[static_cast<int>(dir)];
    const int next_gap = gaps[static_cast<int>(next)];
    const int along = dir == Dir::east || dir == Dir::west ? y : x;
    if (has(side_bit(dir)) && gap < fringe.reach + kWobble[along]) return true;
    if (has(corner_bit(dir)) && gap + next_gap < fringe.reach) return true;
    // Where two sides meet, the corner between them is rounded.
    return has(side_bit(dir)) && has(side_bit(next)) && gap + next_gap < 2 * fringe.reach + 2;
  });
}

Image posed(const Image& image, Pose pose) {
  if (pose == Pose::east) return image;
  const bool upright = pose == Pose::south || pose == Pose::north;
  Image out(upright ? image.height : image.width, upright ? image.width : image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int back_x = image.width - 1 - x;
      const int back_y = image.height - 1 - y;
      Rgba& target = pose == Pose::south   ? out.at(back_y, x)
                     : pose == Pose::north ? out.at(y, back_x)
                                           : out.at(back_x, pose == Pose::west ? back_y : y);
      target = image.at(x, y);
    }
  }
  return out;
}

}  // namespace

Image Stamp::draw(int side) const {
  const auto scaled = [&](int sixteenths) { return sixteenths * side / kSpriteSide; };
  const int left = scaled(box.x);
  const int top = scaled(box.y);
  Image out(side, side);
  out.paste(posed(sprite->in_color(color), pose)
                .resized(scaled(box.x + box.width) - left, scaled(box.y + box.height) - top),
            left, top);
  if (fringe.neighbours == 0) return out;

  Image strip(kSpriteSide, kSpriteSide);
  for (int y = 0; y < kSpriteSide; ++y) {
    for (int x = 0; x < kSpriteSide; ++x) strip.at(x, y).a = covers(fringe, x, y) ? 255 : 0;
  }
  strip = strip.resized(side, side);
  for (size_t i = 0; i < out.pixels.size(); ++i) out.pixels[i].a &= strip.pixels[i].a;
  return out;
}

}  // namespace mcpworld
