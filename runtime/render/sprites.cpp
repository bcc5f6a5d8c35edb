#include "runtime/render/sprites.h"

#include <algorithm>

#include "runtime/base/embedded.h"
#include "runtime/base/text.h"
#include "runtime/render/sprite_text.h"

namespace mcpworld {
namespace {

constexpr std::string_view kPaletteFile = "catalog/sprites/palette.txt";
// Pixels darker than this are outlines, which a tint leaves alone.
constexpr int kOutlineBrightness = 48;

SpriteSet read_built_in() {
  SpriteSet set;
  read_sprite_text(embedded_file(kPaletteFile), kPaletteFile, set);
  const Palette shared = set.palette;
  for (const EmbeddedFile& file : embedded_files("catalog/sprites/")) {
    read_sprite_text(file.text, file.path, set);
    set.palette = shared;
  }
  return set;
}

SpriteSet& shared_sprites() {
  static SpriteSet set = read_built_in();
  return set;
}

Rgba tinted(Rgba pixel, const Ramp& color) {
  const int brightness = (pixel.r * 77 + pixel.g * 150 + pixel.b * 29) >> 8;
  if (brightness < kOutlineBrightness) return pixel;
  Rgba shade = color[(brightness - kOutlineBrightness) * color.size() / (256 - kOutlineBrightness)];
  shade.a = pixel.a;
  return shade;
}

}  // namespace

Image Sprite::in_color(const Ramp* color) const {
  Image out = image;
  if (color == nullptr) return out;
  for (Rgba& pixel : out.pixels) {
    if (ramp.empty()) {
      pixel = tinted(pixel, *color);
    } else if (const auto shade = std::find(ramp.begin(), ramp.end(), pixel); shade != ramp.end()) {
      pixel = (*color)[(shade - ramp.begin()) * color->size() / ramp.size()];
    }
  }
  return out;
}

const Sprite* SpriteSet::find(std::string_view name) const {
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : &found->second;
}

const Sprite* SpriteSet::find(std::string_view name, std::string_view state) const {
  return find(std::string(name).append(".").append(state));
}

const Ramp* SpriteSet::color(std::string_view name) const {
  const auto found = palette.ramps.find(lowercase(name));
  return found == palette.ramps.end() ? nullptr : &found->second;
}

void SpriteSet::override_with(SpriteSet other) {
  for (const auto& [name, sprite] : other.by_name) {
    // Pictures rely on the marks and letters, whatever an asset is called. '/' follows '.' in ASCII.
    if (name != "mark" && name != "letter") {
      by_name.erase(by_name.lower_bound(name + "."), by_name.lower_bound(name + "/"));
    }
  }
  other.by_name.merge(by_name);
  other.palette.ramps.merge(palette.ramps);
  by_name = std::move(other.by_name);
  palette.ramps = std::move(other.palette.ramps);
}

const SpriteSet& sprites() { return shared_sprites(); }

void extend_sprites(SpriteSet more) { shared_sprites().override_with(std::move(more)); }

}  // namespace mcpworld
