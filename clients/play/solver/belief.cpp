#include "clients/play/solver/belief.h"

#include <algorithm>
#include <tuple>

#include "runtime/world/catalog.h"

namespace mcpworld::play {
namespace {

void wire_switch(const Lore& lore, EntitySpec& lever, const Spec& spec) {
  for (const EntityId door : lore.doors) lever.controls.push_back({.entity = door});
  for (const auto& [cell, swap] : lore.swaps) {
    const TileId next = spec.tiles[cell] == swap.one ? swap.other : swap.one;
    const auto same = std::ranges::find_if(
        lever.controls, [&](const Control& one) { return one.entity == kNoEntity && one.tile == next; });
    (same != lever.controls.end() ? *same : lever.controls.emplace_back(Control{.tile = next}))
        .cells.push_back(spec.bounds().pos(cell));
  }
}

void make_room_to_push(const Memory& memory, Spec& spec) {
  constexpr int kReach = 3;
  const auto floor = static_cast<TileId>(spec.legend.size());
  spec.legend.push_back({.symbol = '\x7F'});
  for (const EntitySpec& entity : spec.entities) {
    if (!entity.has(kPushable)) continue;
    const Rect around{{entity.pos.x - kReach, entity.pos.y - kReach}, 2 * kReach + 1, 2 * kReach + 1};
    for (int i = 0; i < around.area(); ++i) {
      if (!spec.bounds().contains(around.pos(i)) || memory.has_no_room(around.pos(i))) continue;
      TileId& tile = spec.tiles[spec.bounds().index(around.pos(i))];
      if (tile == kUnknownTile) tile = floor;
    }
  }
}

}  // namespace

std::vector<EntityId> candidate_keys(const Memory& memory, EntityId lock) {
  const std::vector<EntitySpec>& entities = memory.spec().entities;
  std::vector<EntityId> keys;
  if ((entities[lock].flags & kLocked) == 0 || entities[lock].locked_by != kNoEntity) return keys;
  for (EntityId id = 0; id < memory.entity_count(); ++id) {
    if (entities[id].has(kPickable) && memory.place_of(id) != kNowhere &&
        !memory.lore(lock).seen_with.contains(id)) {
      keys.push_back(id);
    }
  }
  std::ranges::sort(keys, std::greater(), [&](EntityId id) {
    const ThingAsset* asset = catalog().thing(entities[id].asset);
    return std::tuple(asset != nullptr && asset->kind == ThingKind::key,
                      entities[id].color == entities[lock].color, -id);
  });
  return keys;
}

Belief believe(const Memory& memory, std::span<const EntityId> ours, const Goals& goals, Guess guess) {
  Spec spec = memory.spec();
  spec.rules = goals.to_win;
  spec.fail_when = goals.to_avoid;
  if (guess.room_to_push) make_room_to_push(memory, spec);
  // Stands for the key or switch, not yet found, of whatever has resisted.
  const auto unknown = static_cast<EntityId>(spec.entities.size());
  EntitySpec unfound{.id = "?", .components = kTransform | kToggleable, .flags = kGone};
  std::set<EntityId> wired;
  for (EntityId id = 0; id < unknown; ++id)
    wired.insert(memory.lore(id).doors.begin(), memory.lore(id).doors.end());

  for (EntityId id = 0; id < unknown; ++id) {
    EntitySpec& entity = spec.entities[id];
    wire_switch(memory.lore(id), entity, spec);
    // How far a fighter would pursue is not shown, but it will strike whoever stands next to it.
    if (entity.script && entity.damage > 0) entity.script = {.kind = ScriptKind::chase, .range = 1};
    const bool moves = std::ranges::count(ours, id) > 0 || (guess.helpers && entity.pos != kNowhere);
    if (entity.is_agent() && !moves) entity.script.emplace();
    const std::vector<EntityId> keys = guess.key > 0 ? candidate_keys(memory, id) : std::vector<EntityId>();
    if (!keys.empty()) {
      entity.locked_by = keys[(guess.key - 1) % keys.size()];
    } else if (memory.lore(id).resists && (entity.flags & kLocked) != 0 && entity.locked_by == kNoEntity) {
      entity.locked_by = unknown;
    } else if (memory.lore(id).resists && !wired.contains(id)) {
      unfound.controls.push_back({.entity = id});
    }
  }
  const bool needed =
      !unfound.controls.empty() || std::ranges::count(spec.entities, unknown, &EntitySpec::locked_by) > 0;
  if (needed) spec.entities.push_back(std::move(unfound));

  Belief belief{World(std::move(spec))};
  belief.state = belief.world.start;
  belief.state.tick = memory.tick();
  return belief;
}

}  // namespace mcpworld::play
