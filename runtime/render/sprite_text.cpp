#include "runtime/render/sprite_text.h"

#include <fmt/format.h>

#include <charconv>

#include "runtime/base/error.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

using Words = std::vector<std::string_view>;

Words words_of(std::string_view line) {
  constexpr std::string_view kBlank = " \t";
  Words words;
  for (size_t start = line.find_first_not_of(kBlank); start != std::string_view::npos;) {
    const size_t end = line.find_first_of(kBlank, start);
    words.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(kBlank, end);
  }
  return words;
}

Rgba read_color(std::string_view hex) {
  uint32_t value = 0;
  const char* end = std::from_chars(hex.data(), hex.data() + hex.size(), value, 16).ptr;
  if ((hex.size() != 6 && hex.size() != 8) || end != hex.data() + hex.size()) {
    throw InputError(fmt::format("{} is not a colour; write RRGGBB or RRGGBBAA", in_quotes(hex)));
  }
  if (hex.size() == 6) value = value << 8 | 0xFF;
  const auto byte = [&](int shift) { return static_cast<uint8_t>(value >> shift); };
  return {byte(24), byte(16), byte(8), byte(0)};
}

class Reader {
 public:
  explicit Reader(SpriteSet& set) : set_(set) {
    for (const auto& [symbol, color] : set.palette.colors) shade(symbol) = color;
  }

  void read(std::string_view line) {
    if (line.empty() || line[0] == ';') return;
    if (line[0] == '=') return read_ramp(words_of(line.substr(1)));
    if (line[0] == '>') return read_names(words_of(line.substr(1)));
    read_rows(words_of(line));
  }

  void finish_band() {
    for (auto& [name, sprite] : band_) {
      if (sprite.image.height == 0) throw InputError(fmt::format("sprite {} has no rows", in_quotes(name)));
      set_.by_name.insert_or_assign(name, std::move(sprite));
    }
    band_.clear();
  }

 private:
  std::optional<Rgba>& shade(char symbol) { return shades_[static_cast<uint8_t>(symbol)]; }

  void read_ramp(const Words& words) {
    if (words.size() < 2)
      throw InputError("a ramp needs a name and shades, as in \"= rust x:6b2d1a X:b5532a\"");
    Ramp ramp;
    for (const std::string_view word : std::span(words).subspan(1)) {
      const bool named = word.size() > 1 && word[1] == ':';
      ramp.push_back(read_color(word.substr(named ? 2 : 0)));
      if (named) shade(word[0]) = set_.palette.colors[word[0]] = ramp.back();
    }
    set_.palette.ramps[lowercase(words[0])] = std::move(ramp);
  }

  void read_names(const Words& words) {
    finish_band();
    for (const std::string_view word : words) {
      const size_t colon = word.find(':');
      Sprite sprite;
      if (colon != std::string_view::npos) {
        const Ramp* ramp = set_.color(word.substr(colon + 1));
        if (ramp == nullptr) {
          throw InputError(fmt::format("{} names no ramp; define it first, on a line that starts with \"=\"",
                                       in_quotes(word)));
        }
        sprite.ramp = *ramp;
      }
      band_.emplace_back(lowercase(word.substr(0, colon)), std::move(sprite));
    }
  }

  void read_rows(const Words& rows) {
    if (rows.size() > band_.size()) {
      throw InputError(fmt::format("{} rows of pixels stand under {} names; name each sprite after \">\"",
                                   rows.size(), band_.size()));
    }
    for (size_t i = 0; i < rows.size(); ++i) add_row(band_[i].first, rows[i], band_[i].second.image);
  }

  void add_row(const std::string& name, std::string_view row, Image& image) {
    if (row.size() > kMaxSpriteSide || ++image.height > kMaxSpriteSide) {
      throw InputError(fmt::format("sprite {} is over {} pixels on a side", in_quotes(name), kMaxSpriteSide));
    }
    if (image.height == 1) image.width = static_cast<int>(row.size());
    if (row.size() != image.width) {
      throw InputError(fmt::format("this row of {} has {} pixels and its first has {}; pad with \".\"",
                                   in_quotes(name), row.size(), image.width));
    }
    for (const char symbol : row) {
      const std::optional<Rgba>& color = shade(symbol);
      if (!color) {
        throw InputError(fmt::format("{} in sprite {} is not in the palette; give it a colour in a ramp",
                                     in_quotes({&symbol, 1}), in_quotes(name)));
      }
      image.pixels.push_back(*color);
    }
  }

  SpriteSet& set_;
  std::array<std::optional<Rgba>, 256> shades_;  // the palette, for look-up by the pixel
  std::vector<std::pair<std::string, Sprite>> band_;
};

}  // namespace

void read_sprite_text(std::string_view text, std::string_view source, SpriteSet& set) {
  Reader reader(set);
  int number = 0;
  try {
    for (const std::string_view line : split_lines(text)) {
      ++number;
      reader.read(trim(line));
    }
    reader.finish_band();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: {}", printable(source), number, error.what()));
  }
}

}  // namespace mcpworld
