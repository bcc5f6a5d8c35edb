#include "runtime/generate/space/passages.h"

#include <algorithm>
#include <numeric>

namespace mcpworld {
namespace {

constexpr int kLongestPassage = 12;
constexpr int kSmallestWildArea = 5;
constexpr int kLoopPercent = 35;

int flank_of(const Site& site, const Passage& passage) {
  return std::abs(passage.stride) == 1 ? site.width : 1;
}

bool can_dig(const Site& site, const Passage& passage) {
  const int flank = flank_of(site, passage);
  for (int i = 0; i < passage.length; ++i) {
    const int cell = passage.cell(i);
    if (!site.solid(cell) || !site.solid(cell + flank) || !site.solid(cell - flank)) return false;
  }
  return site.passable(passage.from) && site.passable(passage.to());
}

// Every passage that could be dug and that `wanted` admits, the shorter ones mostly first.
template <typename Wanted>
std::vector<Passage> survey(const Site& site, Rng& rng, Wanted wanted) {
  std::vector<Passage> found;
  for (int from = 0; from < site.size(); ++from) {
    if (!site.passable(from)) continue;
    for (const int stride : {1, site.width}) {
      if (!site.solid(from + stride)) continue;
      Passage passage{from, stride, 0};
      while (passage.length < kLongestPassage && site.solid(passage.to()) && site.inner(passage.to())) {
        ++passage.length;
      }
      if (passage.length > 0 && can_dig(site, passage) && wanted(from, passage.to()))
        found.push_back(passage);
    }
  }
  rng.shuffle(found);
  std::vector<Passage> sorted;
  for (int half = 0; half <= kLongestPassage / 2; ++half) {
    std::ranges::copy_if(found, std::back_inserter(sorted),
                         [&](const Passage& passage) { return passage.length / 2 == half; });
  }
  return sorted;
}

void dig(Site& site, const Passage& passage, const Palette& palette, bool bridged) {
  for (int i = 0; i < passage.length; ++i) {
    Square& square = site[passage.cell(i)];
    square = {site[passage.from].zone, bridged && square.material.liquid ? palette.bridge : palette.ground,
              Use::clear};
  }
  site[passage.from].use = Use::clear;
  site[passage.to()].use = Use::clear;
}

// The walkable areas, and which of them have been joined.
class Areas {
 public:
  explicit Areas(const Site& site) : area_(site.size(), kNone) {
    std::vector<int> stack;
    for (int start = 0; start < site.size(); ++start) {
      if (!site.passable(start) || area_[start] != kNone) continue;
      area_[start] = static_cast<int>(size_.size());
      size_.push_back(0);
      for (stack = {start}; !stack.empty(); ++size_.back()) {
        const int cell = stack.back();
        stack.pop_back();
        for (const int stride : site.strides()) {
          if (!site.passable(cell + stride) || area_[cell + stride] != kNone) continue;
          area_[cell + stride] = area_[start];
          stack.push_back(cell + stride);
        }
      }
    }
    leader_.resize(size_.size());
    std::iota(leader_.begin(), leader_.end(), 0);
  }

  int area(int cell) const { return area_[cell]; }
  int group(int cell) {
    int area = area_[cell];
    while (leader_[area] != area) area = leader_[area] = leader_[leader_[area]];
    return area;
  }
  int group_size(int cell) { return size_[group(cell)]; }

  void join(const Passage& passage) {
    const int kept = group(passage.from);
    const int joined = group(passage.to());
    for (int i = 0; i < passage.length; ++i) area_[passage.cell(i)] = area_[passage.from];
    if (kept == joined) return;
    leader_[joined] = kept;
    size_[kept] += size_[joined];
  }

 private:
  std::vector<int> area_;
  std::vector<int> size_;
  std::vector<int> leader_;
};

void keep_largest_groups(Site& site, Areas& areas, size_t zones) {
  std::vector<int> largest(zones, kNone);
  for (int cell = 0; cell < site.size(); ++cell) {
    if (!site.passable(cell)) continue;
    int& best = largest[site[cell].zone];
    if (best == kNone || areas.group_size(cell) > areas.group_size(best)) best = cell;
  }
  for (int cell = 0; cell < site.size(); ++cell) {
    if (site.passable(cell) && areas.group(cell) != areas.group(largest[site[cell].zone])) {
      site.fill(cell, site[cell - site.width].material);
    }
  }
}

bool crosses(const Site& site, const Passage& passage, Material barrier) {
  const int flank = flank_of(site, passage);
  for (int i = 0; i < passage.length; ++i) {
    const int cell = passage.cell(i);
    const auto is_barrier = [&](int side) { return site[cell + side].material == barrier; };
    if (is_barrier(0) && is_barrier(flank) && is_barrier(-flank)) return true;
  }
  return false;
}

// Pushed twice, a boulder leaves the way open. The cell where it then rests is set aside, or dug.
bool make_room_for_boulder(Site& site, const Passage& passage, Material ground) {
  const int rest = passage.to() + passage.stride;
  const int flank = flank_of(site, passage);
  const bool left = site.passable(passage.to() + flank);
  const bool right = site.passable(passage.to() - flank);
  if (!site.inner(rest) || (!left && !right)) return false;
  const auto in_zone = [&](int stride) {
    return site.solid(rest + stride) || site[rest + stride].zone == site[passage.to()].zone;
  };
  if (site.solid(rest) ? !std::ranges::all_of(site.strides(), in_zone) : !site.can_block(rest)) return false;
  site[rest] = {site[passage.to()].zone, ground, Use::taken};
  return true;
}

}  // namespace

void join_areas(Site& site, const Blueprint& blueprint, Rng& rng) {
  const Layout layout = blueprint.layout;
  const bool built = layout == Layout::rooms || layout == Layout::warehouse || layout == Layout::maze;
  Areas areas(site);
  const auto worth_joining = [&](int from, int to) {
    return site[from].zone == site[to].zone && areas.area(from) != areas.area(to) &&
           (built || std::min(areas.group_size(from), areas.group_size(to)) >= kSmallestWildArea);
  };
  std::vector<std::pair<int, int>> considered;
  for (const Passage& passage : survey(site, rng, worth_joining)) {
    const std::pair<int, int> pair = std::minmax({areas.area(passage.from), areas.area(passage.to())});
    if (!can_dig(site, passage) || std::ranges::find(considered, pair) != considered.end()) continue;
    considered.push_back(pair);
    const bool loop = areas.group(passage.from) == areas.group(passage.to());
    if (loop && (layout == Layout::maze || passage.length > 5 || !rng.percent(kLoopPercent))) continue;
    dig(site, passage, blueprint.palette, layout != Layout::maze);
    areas.join(passage);
  }
  keep_largest_groups(site, areas, blueprint.zones.size());
}

std::optional<std::vector<Passage>> dig_entrances(Site& site, const Blueprint& blueprint, Rng& rng) {
  const auto leads_to_child = [&](int from, int to) {
    const std::pair<int, int> zones = std::minmax({site[from].zone, site[to].zone});
    // A bridge starts on land, not halfway along another.
    const Palette& palette = blueprint.palette;
    const bool on_land = palette.bridge == palette.ground ||
                         (site[from].material != palette.bridge && site[to].material != palette.bridge);
    return on_land && blueprint.zones[zones.second].parent == zones.first;
  };
  std::vector<Passage> entrances(blueprint.zones.size());
  for (Passage passage : survey(site, rng, leads_to_child)) {
    if (site[passage.from].zone > site[passage.to()].zone) {
      passage = {passage.to(), -passage.stride, passage.length};
    }
    const int zone = site[passage.to()].zone;
    const ZoneWish& wish = blueprint.zones[zone];
    if (wish.way == Way::none || entrances[zone].from != kNone || !can_dig(site, passage)) continue;
    if (wish.has_barrier() && !crosses(site, passage, wish.barrier)) continue;
    if (wish.way == Way::pushway && !make_room_for_boulder(site, passage, blueprint.palette.ground)) continue;
    const bool bridged = wish.way == Way::span || (wish.way != Way::ford && blueprint.layout != Layout::maze);
    dig(site, passage, blueprint.palette, bridged);
    entrances[zone] = passage;
  }
  for (size_t zone = 0; zone < entrances.size(); ++zone) {
    if (blueprint.zones[zone].way != Way::none && entrances[zone].from == kNone) return std::nullopt;
  }
  return entrances;
}

}  // namespace mcpworld
