#include "runtime/generate/quest/setting.h"

#include <algorithm>

#include "runtime/base/error.h"

namespace mcpworld {
namespace {

bool has_gate(const Brief& brief, Obstacle kind) {
  return std::ranges::find(brief.gates, kind, &BriefGate::kind) != brief.gates.end();
}

// What the brief settles, outright or by what it holds.
std::optional<Layout> implied_layout(const Request& request) {
  const Brief& brief = request.brief;
  if (brief.layout) return brief.layout;
  if (brief.rooms) return Layout::rooms;
  if (request.theme != nullptr || brief.facing) return std::nullopt;
  if (std::ranges::find(brief.steps, StepVerb::push_onto, &BriefStep::verb) != brief.steps.end()) {
    return Layout::warehouse;
  }
  if (has_gate(brief, Obstacle::bridge) || has_gate(brief, Obstacle::drawbridge)) return Layout::river;
  return std::nullopt;
}

bool suits_layout(const Theme& theme, Layout layout) {
  const bool indoors = theme.layouts[0] == Layout::rooms;
  switch (layout) {
    case Layout::rooms:
    case Layout::warehouse: return indoors;
    case Layout::maze: return true;
    case Layout::river: return theme.layouts[0] == Layout::outdoors;
    default: return std::ranges::find(theme.layouts, layout) != theme.layouts.end();
  }
}

// The theme that has most in common with what the brief names.
const Theme* choose_theme(const Request& request, std::optional<Layout> layout, Rng& rng) {
  if (request.theme != nullptr) return request.theme;
  if (request.brief.facing) return find_theme("plain");
  std::vector<const Asset*> things;
  for (const BriefThing& thing : request.brief.things) things.push_back(name_of(thing).asset);
  for (const std::string& hero : request.brief.heroes) things.push_back(read_name(hero).asset);
  std::erase(things, nullptr);

  const Theme* best = nullptr;
  int most = 0;
  for (const Theme& theme : themes()) {
    if (theme.plain()) continue;
    int score = rng.below(22) + (layout && suits_layout(theme, *layout) ? 25 : 0);
    for (const Asset* thing : things)
      score += theme.suits(*thing) ? (thing->themes.size() == 1 ? 20 : 10) : 0;
    // Walls, water and bridges are found nearly anywhere.
    for (const TerrainAsset* terrain : request.terrains) {
      const bool telling =
          terrain->kind == TerrainKind::ground || terrain->deadly || terrain->themes.size() <= 2;
      if (theme.suits(*terrain)) score += telling ? 36 : 6;
    }
    if (request.forbids(catalog().terrain(theme.grounds[0]))) score -= 30;
    if (best != nullptr && score <= most) continue;
    best = &theme;
    most = score;
  }
  return best;
}

class TerrainChooser {
 public:
  explicit TerrainChooser(const Request& request) : request_(request) {}

  // The first that the brief asks for; else the theme's; else any that is allowed.
  template <typename Fits>
  const TerrainAsset* choose(std::string_view usual, Fits fits) const {
    if (const auto wanted = std::ranges::find_if(request_.terrains, fits);
        wanted != request_.terrains.end()) {
      return *wanted;
    }
    const TerrainAsset* themed = catalog().terrain(usual);
    if (!request_.forbids(themed) && (fits(themed) || themed->deadly)) return themed;
    for (const TerrainAsset& terrain : catalog().terrains) {
      if (fits(&terrain) && !request_.forbids(&terrain)) return &terrain;
    }
    return nullptr;
  }

  const TerrainAsset* of_kind(TerrainKind kind, std::string_view usual) const {
    return choose(usual, [&](const TerrainAsset* terrain) {
      return terrain->kind == kind && (kind != TerrainKind::ground || request_.is_safe(terrain));
    });
  }

 private:
  const Request& request_;
};

}  // namespace

Material material_of(const TerrainAsset* terrain, const Request& request) {
  return {static_cast<uint8_t>(terrain - catalog().terrains.data()),
          terrain->kind != TerrainKind::wall && !request.is_safe(terrain)};
}

Setting choose_setting(const Request& request, Rng& rng) {
  const std::optional<Layout> implied = implied_layout(request);
  const Theme& theme = *choose_theme(request, implied, rng);
  // Otherwise a seed would draw one map in every theme.
  for (const Theme* earlier = themes().data(); earlier != &theme; ++earlier) rng.next();
  Setting setting{.theme = &theme, .layout = implied ? *implied : rng.pick(theme.layouts)};
  const Layout layout = setting.layout;
  const bool built = layout == Layout::rooms || layout == Layout::warehouse || layout == Layout::maze;

  const TerrainChooser chooser(request);
  const auto is_unsafe = [&](const TerrainAsset* terrain) { return !request.is_safe(terrain); };
  const TerrainAsset* ground = chooser.of_kind(TerrainKind::ground, theme.grounds[0]);
  const TerrainAsset* wall = chooser.of_kind(TerrainKind::wall, built ? theme.built_wall : theme.wild_wall);
  setting.hazard = chooser.of_kind(TerrainKind::hazard, theme.hazard);
  setting.liquid = chooser.of_kind(TerrainKind::liquid, theme.liquid);
  if (setting.liquid == nullptr) setting.liquid = setting.hazard;
  const bool needs_hazard = std::ranges::any_of(request.brief.gates, [](const BriefGate& gate) {
    return gate.kind == Obstacle::hazard && gate.terrain.empty();
  });
  if (ground == nullptr || wall == nullptr || setting.liquid == nullptr ||
      (needs_hazard && setting.hazard == nullptr)) {
    throw InputError("without: leaves no ground, no wall, or nothing for a gate to cross; allow one of each");
  }
  if (request.forbids(catalog().terrain("wall")) && !request.forbids(setting.liquid) && !built) {
    wall = setting.liquid;
  }

  const TerrainAsset* filler = layout == Layout::maze ? wall : setting.liquid;
  std::vector<const TerrainAsset*> unsafe = request.terrains;
  unsafe.insert(unsafe.end(), request.avoided_terrains.begin(), request.avoided_terrains.end());
  if (layout != Layout::maze || std::ranges::any_of(unsafe, [](const auto* t) { return t->deadly; })) {
    std::erase_if(unsafe, [&](const TerrainAsset* terrain) {
      return terrain->kind == TerrainKind::wall && (layout != Layout::maze || terrain->name == "wall");
    });
  }
  if (const auto first = std::ranges::find_if(unsafe, is_unsafe); first != unsafe.end()) {
    filler = *first;
  } else if (layout != Layout::islands && request.forbids(catalog().terrain(theme.liquid))) {
    filler = wall;
  }

  setting.palette = {material_of(ground, request), material_of(wall, request), material_of(filler, request),
                     material_of(catalog().terrain("bridge"), request)};
  if (request.forbids(catalog().terrain("bridge")) || theme.plain())
    setting.palette.bridge = setting.palette.ground;

  const TerrainAsset* patch = catalog().terrain(theme.grounds[ground->name == theme.grounds[1] ? 0 : 1]);
  if (!theme.plain() && !request.forbids(patch) && request.is_safe(patch)) setting.patch = patch;
  return setting;
}

}  // namespace mcpworld
