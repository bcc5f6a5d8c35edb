#include "runtime/generate/quest/names.h"

#include <algorithm>

#include "runtime/base/text.h"

namespace mcpworld {
namespace {

constexpr std::string_view kOtherColors[] = {"gray", "orange", "pink",   "white",  "black", "brown",
                                             "cyan", "gold",   "golden", "silver", "bronze"};
// Shorter words are a slip away from too many others.
constexpr size_t kShortestSlip = 6;

bool is_color(std::string_view word) {
  return std::ranges::find(kColors, word) != kColors.end() ||
         std::ranges::find(kOtherColors, word) != std::end(kOtherColors);
}

template <typename Lookup>
auto exactly(std::string_view name, Lookup called) {
  auto found = called(name);
  if (found != nullptr || name.find('_') == std::string_view::npos) return found;
  std::string spaced(name);
  std::ranges::replace(spaced, '_', ' ');
  return called(spaced);
}

template <typename Entry, typename Lookup>
const Entry* loosely(std::string_view name, const std::vector<Entry>& entries, Lookup called) {
  std::vector<std::string_view> tries = split(name, '_');
  if (tries.size() > 1) tries.push_back(name);
  std::ranges::reverse(tries);
  for (const std::string_view word : tries) {
    for (const std::string_view plural : {"", "s", "es"}) {
      if (!word.ends_with(plural)) continue;
      if (const Entry* found = exactly(word.substr(0, word.size() - plural.size()), called)) return found;
    }
  }
  if (name.size() < kShortestSlip) return nullptr;
  const auto slip = std::ranges::find_if(entries, [&](const Entry& entry) {
    return entry.name.size() >= kShortestSlip && edit_distance(name, entry.name) <= 1;
  });
  return slip != entries.end() ? &*slip : nullptr;
}

}  // namespace

std::string tidy_name(std::string_view text) {
  std::string name;
  for (const char c : lowercase(printable(text))) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) >= 0x80) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name;
}

Name read_name(std::string_view name) {
  const auto called = [](std::string_view word) { return catalog().thing_called(word); };
  if (const ThingAsset* asset = exactly(name, called)) return {std::string(name), asset->color, asset};

  Name read;
  const size_t first = name.find('_');
  if (first != std::string_view::npos && is_color(name.substr(0, first))) {
    read.color = name.substr(0, first);
    name.remove_prefix(first + 1);
  }
  const size_t last = name.rfind('_');
  if (last != std::string_view::npos && parse_integer(name.substr(last + 1))) name = name.substr(0, last);
  read.noun = name;
  read.asset = loosely(name, catalog().things, called);
  return read;
}

const TerrainAsset* find_terrain(std::string_view name) {
  return loosely(name, catalog().terrains,
                 [](std::string_view word) { return catalog().terrain_called(word); });
}

}  // namespace mcpworld
