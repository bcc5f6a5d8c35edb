#include "runtime/render/entity_art.h"

#include <algorithm>

#include "runtime/world/catalog.h"

namespace mcpworld {
namespace {

using Entities = std::span<const SeenEntity* const>;

// Where things are drawn at half size. Those beyond the last place are left out.
constexpr std::array<Box, 4> kHands = {{{8, 7, 8, 8}, {0, 7, 8, 8}, {8, 0, 8, 8}, {0, 0, 8, 8}}};
constexpr std::array<Box, 3> kOnTop = {{{4, 1, 8, 8}, {0, 2, 8, 8}, {8, 2, 8, 8}}};
constexpr std::array<Box, 4> kCrowd = {{{0, 8, 8, 8}, {8, 8, 8, 8}, {0, 0, 8, 8}, {8, 0, 8, 8}}};
constexpr uint8_t kHealthBarWidth = 12;

std::string_view stand_in(Components components) {
  const auto has = [&](Components any_of) { return (components & any_of) != 0; };
  if (has(kHolder)) return "adventurer";
  if (has(kContainer)) return "crate";
  if (has(kOpenable)) return "door";
  if (has(kToggleable)) return "lever";
  if (has(kPushable)) return "block";
  return has(kSurface) ? "table" : "mark.unknown";
}

bool is_actor(const EntitySpec& entity) { return entity.has(kHolder) || entity.script.has_value(); }

// Draws one cell, from the ground up: fixtures, loose things, then whoever stands there.
class Cell {
 public:
  Cell(const World& world, Entities here, Stamps& out) : world_(world), here_(here), out_(out) {}

  void draw() {
    std::vector<const SeenEntity*> fixtures;
    std::vector<const SeenEntity*> loose;
    std::vector<const SeenEntity*> actors;
    for (const SeenEntity* seen : here_) {
      if (seen->state.parent != kNoEntity) continue;
      const EntitySpec& entity = world_.entity(seen->id);
      (is_actor(entity) ? actors : entity.has(kPickable | kPushable) ? loose : fixtures).push_back(seen);
    }

    if (!fixtures.empty()) draw_whole(*fixtures[0]);
    const auto pushed = std::find_if(loose.begin(), loose.end(), [&](const SeenEntity* seen) {
      return world_.entity(seen->id).has(kPushable);
    });
    if (pushed != loose.end()) {
      draw_whole(**pushed);
      loose.erase(pushed);
      if (!fixtures.empty() && !world_.entity(fixtures[0]->id).is_door()) out_.push_back({art_.mark("done")});
    } else if (loose.size() == 1 && fixtures.empty() && actors.empty()) {
      return draw_whole(*loose[0]);
    }
    if (actors.size() == 1) draw_whole(*actors[0]);
    if (actors.size() > 1) draw_small(actors, kCrowd);
    draw_small(loose, actors.empty() && !fixtures.empty() ? std::span<const Box>(kOnTop) : kCrowd);
  }

 private:
  Figure figure(const SeenEntity& seen) const {
    const EntitySpec& entity = world_.entity(seen.id);
    return Figure::of(entity.asset, entity.components, entity.color);
  }

  // The states that apply, most telling first.
  static std::vector<std::string_view> states(const SeenEntity& seen) {
    std::vector<std::string_view> names;
    if (seen.state.is(kOpen)) {
      names.emplace_back("open");
    } else if (seen.state.is(kLocked)) {
      names.emplace_back("locked");
    }
    if (seen.state.is(kToggled)) names.emplace_back("on");
    return names;
  }

  Stamp body(const SeenEntity& seen) const {
    return is_actor(world_.entity(seen.id)) ? figure(seen).facing(seen.state.dir)
                                            : figure(seen).stamp(states(seen));
  }

  void draw_small(Entities entities, std::span<const Box> places) {
    for (size_t i = 0; i < std::min(entities.size(), places.size()); ++i) {
      out_.push_back(body(*entities[i]));
      out_.back().box = places[i];
    }
  }

  void draw_whole(const SeenEntity& seen) {
    const EntitySpec& entity = world_.entity(seen.id);
    const Stamp drawn = body(seen);
    out_.push_back(drawn);
    for (const std::string_view state : states(seen)) {
      if (drawn.sprite != art_.find(figure(seen).name, state)) out_.push_back({art_.mark(state)});
    }

    std::vector<const SeenEntity*> held;
    std::vector<const SeenEntity*> contents;
    for (const SeenEntity* other : here_) {
      if (other->state.parent == seen.id) (other->state.is(kHeld) ? held : contents).push_back(other);
    }
    if (!entity.has(kOpenable) || seen.state.is(kOpen)) draw_small(contents, kOnTop);
    draw_small(held, kHands);

    if (entity.is_agent() && world_.facing()) {
      out_.push_back({.sprite = art_.mark("facing"), .pose = pointing(seen.state.dir)});
    }
    if (entity.health > 0) draw_health(seen.state.health, entity.health);
  }

  void draw_health(int health, int full) {
    // Rounded up, so that whoever lives has some.
    const int width = std::clamp<int>((health * kHealthBarWidth + full - 1) / full, 1, kHealthBarWidth);
    out_.push_back({.sprite = art_.mark("outline"), .box = {1, 13, kHealthBarWidth + 2, 3}});
    out_.push_back({.sprite = art_.mark("hurt"), .box = {2, 14, kHealthBarWidth, 1}});
    out_.push_back({.sprite = art_.mark("health"), .box = {2, 14, static_cast<uint8_t>(width), 1}});
  }

  const SpriteSet& art_ = sprites();
  const World& world_;
  Entities here_;
  Stamps& out_;
};

}  // namespace

Figure Figure::of(std::string_view asset, Components components, std::string_view color) {
  const SpriteSet& art = sprites();
  if (art.find(asset) != nullptr) return {asset, art.color(color)};
  const ThingAsset* variant = catalog().thing(asset);
  if (variant != nullptr && art.find(variant->base) != nullptr) {
    return {variant->base, art.color(color.empty() ? variant->color : color)};
  }
  return {stand_in(components), art.color(color)};
}

Stamp Figure::stamp(std::span<const std::string_view> states) const {
  for (const std::string_view state : states) {
    if (const Sprite* sprite = sprites().find(name, state)) return {sprite, color};
  }
  return {sprites().find(name), color};
}

// A sprite with no side view is taken to face right already.
Stamp Figure::facing(Dir dir) const {
  constexpr std::array<std::string_view, 4> kViews = {"right", "down", "right", "up"};  // as Dir
  Stamp drawn = stamp({&kViews[static_cast<int>(dir)], 1});
  if (dir == Dir::west) drawn.pose = Pose::mirrored;
  return drawn;
}

void add_entities(const World& world, Entities here, Stamps& out) { Cell(world, here, out).draw(); }

}  // namespace mcpworld
