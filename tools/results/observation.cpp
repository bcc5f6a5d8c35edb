#include "tools/results/observation.h"

#include <algorithm>

#include "runtime/formats/calls.h"
#include "runtime/world/advice.h"
#include "runtime/world/queries.h"

namespace mcpworld::tools {
namespace {

Rect window_around(const Rect& bounds, int x, int y, int side) {
  const int width = std::min(side, bounds.width);
  const int height = std::min(side, bounds.height);
  return {{std::clamp(x - side / 2, 0, bounds.width - width),
           std::clamp(y - side / 2, 0, bounds.height - height)},
          width,
          height};
}

bool needs_window(const World& world, Sight sight) {
  const bool sees_far = sight.kind == SightKind::everything ||
                        (sight.kind == SightKind::square && 2 * sight.extent >= kWindowSide);
  return sees_far && std::max(world.bounds.width, world.bounds.height) > kWindowSide;
}

// The same everywhere on one map, so that a program can cover the map by windows.
int window_side(const World& world, Sight sight) {
  int side = kWindowSide;
  // Under a partial view the size would tell of what is unseen.
  if (sight.kind != SightKind::everything || world.traits.size() <= kCrowdInWindow) return side;
  for (; side > kSmallestWindowSide; side /= 2) {
    const Rect blocks{{}, world.bounds.width / side + 1, world.bounds.height / side + 1};
    std::vector<size_t> counts(blocks.area());
    for (const EntityState& entity : world.start.entities) {
      if (entity.pos != kNowhere) ++counts[blocks.index({entity.pos.x / side, entity.pos.y / side})];
    }
    if (std::ranges::max(counts) <= kCrowdInWindow) break;
  }
  return side;
}

}  // namespace

Observation::Observation(const Player& observer, Focus focus)
    : player(observer), goals(goals_of(observer)), messages(messages_for(observer)) {
  const World& world = player.world;
  const State& state = player.state;
  const Pos here = player.pos();
  windowed = needs_window(world, world.sight(player.id()));
  std::optional<Rect> window;
  if (windowed) {
    window = window_around(world.bounds, focus.x.value_or(here.x), focus.y.value_or(here.y),
                           window_side(world, world.sight(player.id())));
  }
  look(world, state, player.id(), view, window);

  if (player.fate().status == Status::running && !player.pending) {
    constexpr int kPushingRange = 5;
    View nearby;
    if (windowed)
      look(world, state, player.id(), nearby, window_around(world.bounds, here.x, here.y, kPushingRange));
    for (const Action& action : available_actions(world, state, player.agent, windowed ? nearby : view)) {
      available.push_back(describe(world.spec, action));
    }
    custom_actions = available_custom_actions(world, state, player.agent);
  }
  for (size_t i = 0; i < world.spec.counters.size(); ++i) {
    const Counter& counter = world.spec.counters[i];
    if (counter.shown) counters.emplace_back(counter.name, state.values[player.counter_slot(i)]);
  }
  if (!player.fate().last.ok())
    last_refusal = explain_refusal(world, state, player.agent, player.fate().last);
}

EntityId Observation::seen_key(EntityId lock) const {
  const EntityId key = player.world.entity(lock).locked_by;
  return key != kNoEntity && can_see(player.world, player.state, player.id(), key) ? key : kNoEntity;
}

std::vector<Control> Observation::seen_controls(EntityId lever) const {
  const World& world = player.world;
  std::vector<Control> seen;
  for (const Control& control : world.entity(lever).controls) {
    if (control.entity != kNoEntity && can_see(world, player.state, player.id(), control.entity)) {
      seen.push_back({.entity = control.entity});
    }
    for (const Pos cell : control.cells) {
      if (!can_see_cell(world, player.state, player.id(), cell)) continue;
      const bool swapped = tile_id(world, player.state, cell) == control.tile;
      const TileId next = swapped ? world.spec.tiles[world.bounds.index(cell)] : control.tile;
      if (seen.empty() || seen.back().cells.empty() || seen.back().tile != next)
        seen.push_back({.tile = next});
      seen.back().cells.push_back(cell);
    }
  }
  return seen;
}

}  // namespace mcpworld::tools
