#include "runtime/render/pack.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/render/png.h"
#include "runtime/render/sprite_text.h"
#include "runtime/world/catalog.h"

namespace mcpworld {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxPathBytes = 4096;

// Puts the file's name before the message of an InputError that `work` throws.
template <typename Work>
auto in_file(const fs::path& file, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", printable(file.string()), error.what()));
  }
}

Json read_json(const fs::path& file) {
  const std::string text = read_text_file(file.string());
  return in_file(file, [&] { return Json::parse(text); });
}

// Sorted, so that the result does not depend on the file system. Hidden files are left out.
std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = lowercase(entry.path().filename().string());
    if (name.ends_with(extension) && name[0] != '.' && entry.is_regular_file()) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

bool is_drawn(std::string_view sprite) {
  const std::string_view asset = sprite.substr(0, sprite.find('.'));
  return catalog().thing(asset) != nullptr || catalog().terrain(asset) != nullptr ||
         sprites().find(sprite) != nullptr;
}

std::string not_drawn(std::string_view sprite) {
  std::vector<std::string_view> assets = names_in(catalog().things);
  for (const TerrainAsset& terrain : catalog().terrains) assets.emplace_back(terrain.name);
  return unknown_word("asset", sprite.substr(0, sprite.find('.')), assets);
}

// Square, standing on the bottom edge, and no larger than a tile is ever drawn.
Image squared(const Image& image) {
  const int side = std::max(image.width, image.height);
  Image square(side, side);
  square.paste(image, (side - image.width) / 2, side - image.height);
  return side > kMaxSpriteSide ? square.resized(kMaxSpriteSide, kMaxSpriteSide) : square;
}

Image read_png(const fs::path& file) {
  const std::string bytes = read_file(file.string());
  return in_file(file, [&] { return decode_png(bytes); });
}

class IndexReader {
 public:
  IndexReader(fs::path folder, SpriteSet& set) : folder_(std::move(folder)), set_(set) {}

  void read(const Json& index) {
    if (!index.is_object()) throw InputError("expected an object that gives each sprite's file");
    for (const Json entry : index) {
      const std::string name = lowercase(entry.key());
      if (!is_drawn(name)) {
        diagnostics_.error(in_quotes(name), not_drawn(name));
      } else if (entry.is_string()) {
        set_.by_name[name] = {squared(image(entry.text()))};
      } else {
        read_tile(name, Fields(entry, printable(name), diagnostics_));
      }
    }
    diagnostics_.throw_if_errors();
  }

 private:
  // The last one is kept, since entries tend to share a sheet.
  const Image& image(const std::string& file) {
    if (file != last_file_) last_image_ = read_png(folder_ / file);
    last_file_ = file;
    return last_image_;
  }

  void read_tile(const std::string& name, Fields fields) {
    fields.require({"file", "tile", "index"});
    const std::optional<std::string> file = fields.text("file", kMaxPathBytes);
    const std::optional<int64_t> side = fields.integer("tile", 1, kMaxSpriteSide);
    const std::optional<int64_t> index = fields.integer("index", 0, INT32_MAX);
    const int64_t spacing = fields.integer("spacing", 0, kMaxSpriteSide).value_or(0);
    fields.finish();
    if (!file || !side || !index) return;

    const Image& sheet = image(*file);
    const int64_t pitch = *side + spacing;
    const int64_t columns = (sheet.width + spacing) / pitch;
    const int64_t tiles = columns * ((sheet.height + spacing) / pitch);
    if (*index >= tiles) {
      return fields.error("index", fmt::format("the sheet has {} tiles of that size, counted from 0", tiles));
    }
    const auto narrow = [](int64_t pixels) { return static_cast<int>(pixels); };
    set_.by_name[name] = {sheet.part(narrow(*index % columns * pitch), narrow(*index / columns * pitch),
                                     narrow(*side), narrow(*side))};
  }

  fs::path folder_;
  SpriteSet& set_;
  Diagnostics diagnostics_;
  std::optional<std::string> last_file_;
  Image last_image_;
};

}  // namespace

SpriteSet read_pack_sprites(const std::string& folder) {
  const fs::path root = folder;
  SpriteSet set{.palette = sprites().palette};
  for (const fs::path& file : files_in(root / "sprites", ".txt")) {
    read_sprite_text(read_text_file(file.string()), file.string(), set);
  }
  for (const fs::path& place : {root, root / "sprites"}) {
    for (const fs::path& file : files_in(place, ".png")) {
      const std::string name = lowercase(file.stem().string());
      if (is_drawn(name)) set.by_name[name] = {squared(read_png(file))};
    }
  }
  if (const fs::path file = root / "sprites.json"; fs::exists(file)) {
    const Json index = read_json(file);
    in_file(file, [&] { IndexReader(root, set).read(index); });
  }
  for (auto& [name, sprite] : set.by_name) {
    if (!is_drawn(name))
      log_warning(fmt::format("sprite {} is not used: {}", in_quotes(name), not_drawn(name)));
    if (!name.starts_with("letter.")) sprite.image = squared(sprite.image);
  }
  return set;
}

void load_pack(const std::string& folder) {
  std::error_code unreadable;
  if (!fs::is_directory(folder, unreadable)) {
    throw InputError(fmt::format("{} is not a folder; name the one that holds catalog.json or the sprites",
                                 printable(folder)));
  }
  const fs::path file = fs::path(folder) / "catalog.json";
  const bool has_assets = fs::exists(file);
  if (has_assets) {
    const Json assets = read_json(file);
    in_file(file, [&] { extend_catalog(assets); });
  }
  SpriteSet set = read_pack_sprites(folder);
  if (!has_assets && set.by_name.empty()) {
    throw InputError(fmt::format(
        "{} has no catalog.json and no sprite named for an asset; name files like chest.png, or list them in "
        "sprites.json",
        printable(folder)));
  }
  extend_sprites(std::move(set));
}

}  // namespace mcpworld
