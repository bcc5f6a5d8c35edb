#include "clients/play/memory.h"

#include <algorithm>

#include "runtime/base/error.h"
#include "runtime/formats/world_reader.h"
#include "runtime/render/text.h"
#include "runtime/world/queries.h"

namespace mcpworld::play {
namespace {

int whole(const Json& value, int otherwise = 0) {
  return static_cast<int>(value.integer().value_or(otherwise));
}
bool is_true(const Json& value) { return value.boolean().value_or(false); }

std::vector<std::string> words(const Json& list) {
  std::vector<std::string> out;
  for (const Json word : list) out.push_back(word.text());
  return out;
}

void require(bool condition) {
  if (!condition)
    throw Error("the server's observe gives something that is not a world; is it an mcp-world server?");
}

// An observation's own figure counts the weapons in hand.
int bare_handed_damage(const Json& observation) {
  int damage = whole(observation["damage"]);
  for (const Json entity : observation["entities"]) {
    if (entity["held_by"] == observation["agent"]) damage -= whole(entity["damage"]);
  }
  return damage;
}

// All that an observation says of an entity without naming another.
void read_looks(const Json& seen, EntitySpec& entity) {
  entity.type = seen["type"].text();
  entity.asset = seen["asset"].text();
  entity.color = seen["color"].text();
  for (const Json name : seen["components"]) {
    const auto component = std::ranges::find(component_table(), name.text(), &ComponentInfo::name);
    if (component != component_table().end()) entity.components |= component->bit;
  }
  entity.flags = seen["held_by"].present() ? kHeld : 0;
  for (size_t bit = 0; bit < kFlagNames.size(); ++bit)
    entity.flags |= is_true(seen["flags"][kFlagNames[bit]]) << bit;
  entity.dir = turned(Dir::east, whole(seen["dir"], static_cast<int>(entity.dir)));
  entity.capacity = whole(seen["capacity"], 1);
  entity.health = whole(seen["health"]);
  entity.damage = whole(seen["damage"], entity.damage);
  entity.team = seen["team"].text();
  entity.tags = words(seen["tags"]);
  entity.takes = words(seen["takes"]);
  entity.blocks = words(seen["blocks"]);
  if (is_true(seen["scripted"])) entity.script.emplace();
}

}  // namespace

Pos read_pos(const Json& pair) { return {whole(pair[0]), whole(pair[1])}; }

void Memory::begin(const Json& observation) {
  spec_.width = whole(observation["grid"]["w"]);
  spec_.height = whole(observation["grid"]["h"]);
  require(std::min(spec_.width, spec_.height) > 0 && std::max(spec_.width, spec_.height) <= kMaxMapSide);
  spec_.legend = {{.symbol = kUnseenSymbol, .name = "unseen", .walkable = false, .opaque = true}};
  spec_.tiles.assign(spec_.bounds().area(), kUnknownTile);
  seen_at_.assign(spec_.tiles.size(), -1);
  spec_.max_steps = whole(observation["max_steps"], kMaxSteps);
  spec_.movement = observation["movement"].string() == "facing" ? Movement::facing : Movement::grid;
  if (observation["view"].is_object()) spec_.sight = read_sight(observation["view"].dump());
}

EntityId Memory::named(std::string_view id) {
  if (const auto found = ids_.find(id); found != ids_.end()) return found->second;
  require(spec_.entities.size() <= kMaxEntities);
  spec_.entities.push_back({.id = std::string(id), .flags = kGone});
  lore_.emplace_back();
  return ids_[std::string(id)] = static_cast<EntityId>(lore_.size() - 1);
}

Pos Memory::place_of(EntityId id) const {
  for (int depth = 0; spec_.entities[id].parent != kNoEntity; ++depth) {
    require(depth <= 2 * kMaxNesting);
    id = spec_.entities[id].parent;
  }
  return spec_.entities[id].pos;
}

TileId Memory::tile_for(char symbol, const Json& legend) {
  const auto known = std::ranges::find(spec_.legend, symbol, &Tile::symbol);
  if (known != spec_.legend.end()) return static_cast<TileId>(known - spec_.legend.begin());
  const Json entry = legend[std::string_view(&symbol, 1)];
  spec_.legend.push_back({symbol, entry["tile"].text(), entry["sprite"].text(), is_true(entry["walkable"]),
                          is_true(entry["deadly"]), is_true(entry["opaque"])});
  return static_cast<TileId>(spec_.legend.size() - 1);
}

// A switch out of view names nothing that it works, so that has to be inferred from what changes.
Lore* Memory::only_switch_flipped_since(int tick) {
  const auto flipped = [&](const Lore& lore) { return lore.flipped_at > tick; };
  if (spec_.sight.kind == SightKind::everything || std::ranges::count_if(lore_, flipped) != 1) return nullptr;
  return &*std::ranges::find_if(lore_, flipped);
}

// Returns the cells in view, in order.
std::vector<int> Memory::take_in_terrain(const Json& observation) {
  std::vector<int> cells;
  const Json legend = observation["legend"];
  const Pos origin = read_pos(observation["origin"]);
  int y = origin.y;
  for (const Json row : observation["map"]) {
    const std::string_view symbols = row.string().value_or("");
    for (int i = 0; i < std::ssize(symbols); ++i) {
      const Pos pos(origin.x + i, y);
      if (symbols[i] == kUnseenSymbol || !spec_.bounds().contains(pos)) continue;
      const int cell = cells.emplace_back(spec_.bounds().index(pos));
      const TileId before = spec_.tiles[cell];
      if (spec_.legend[before].symbol == symbols[i]) continue;
      spec_.tiles[cell] = tile_for(symbols[i], legend);
      (before == kUnknownTile ? changes_.terrain : changes_.surprise) = true;
      if (before == kUnknownTile) continue;
      if (Lore* lever = only_switch_flipped_since(seen_at_[cell]))
        lever->swaps[cell] = {before, spec_.tiles[cell]};
    }
    ++y;
  }
  return cells;
}

EntityId Memory::take_in_entity(const Json& seen, const Json& observation) {
  const EntityId id = named(seen["id"].text());
  EntitySpec now = spec_.entities[id];
  read_looks(seen, now);
  const Json parent = seen[(now.flags & kHeld) != 0 ? "held_by" : "inside"];
  now.parent = parent.is_string() ? named(parent.text()) : kNoEntity;
  now.pos = now.parent == kNoEntity ? read_pos(seen["pos"]) : kNowhere;
  require(now.parent != kNoEntity || spec_.bounds().contains(now.pos));
  if (seen["locked_by"].is_string()) now.locked_by = named(seen["locked_by"].text());
  if (observation["agent"].string() == now.id) {
    now.dir = turned(Dir::east, whole(observation["dir"], static_cast<int>(now.dir)));
    now.damage = bare_handed_damage(observation);
  }

  EntitySpec& before = spec_.entities[id];
  if (before.is_door() && now.pos != kNowhere && ((before.flags ^ now.flags) & kOpen) != 0) {
    if (Lore* lever = only_switch_flipped_since(seen_at(now.pos))) lever->doors.insert(id);
  }
  if (now.locked_by != before.locked_by) lore_[id].resists = false;
  if ((now.flags & kOpen) != 0) lore_[id].searched = true;
  if (now != before) changes_.surprise = true;
  before = std::move(now);
  return id;
}

void Memory::take_in_controls(EntityId lever, const Json& controls, const Json& legend) {
  const size_t known = lore_[lever].doors.size() + lore_[lever].swaps.size();
  for (const Json control : controls) {
    if (control["entity"].is_string()) {
      const EntityId door = named(control["entity"].text());
      lore_[lever].doors.insert(door);
    }
    for (const Json pair : control["cells"]) {
      require(spec_.bounds().contains(read_pos(pair)) && control["tile"].text().size() == 1);
      const int cell = spec_.bounds().index(read_pos(pair));
      if (spec_.tiles[cell] == kUnknownTile) continue;
      lore_[lever].swaps[cell] = {spec_.tiles[cell], tile_for(control["tile"].text()[0], legend)};
    }
  }
  if (lore_[lever].doors.size() + lore_[lever].swaps.size() != known) changes_.surprise = true;
}

void Memory::forget_missing(const std::vector<EntityId>& seen, const std::vector<int>& cells) {
  const auto is_shut_away = [&](EntityId id) {
    for (id = spec_.entities[id].parent; id != kNoEntity; id = spec_.entities[id].parent) {
      const EntitySpec& around = spec_.entities[id];
      if (around.has(kContainer) && around.has(kOpenable) && (around.flags & kOpen) == 0) return true;
    }
    return false;
  };
  std::vector<EntityId> missing;
  for (EntityId id = 0; id < entity_count(); ++id) {
    const Pos pos = place_of(id);
    if (pos == kNowhere || std::ranges::binary_search(seen, id) || is_shut_away(id)) continue;
    if (std::ranges::binary_search(cells, spec_.bounds().index(pos))) missing.push_back(id);
  }
  for (const EntityId id : missing) {
    spec_.entities[id].pos = kNowhere;
    spec_.entities[id].parent = kNoEntity;
    spec_.entities[id].flags = kGone;
    changes_.surprise = true;
  }
}

void Memory::take_in(const Json& observation) {
  if (seen_at_.empty()) begin(observation);
  tick_ = whole(observation["tick"]);
  const std::vector<int> cells = take_in_terrain(observation);
  std::vector<EntityId> seen;
  for (const Json entity : observation["entities"]) {
    seen.push_back(take_in_entity(entity, observation));
    take_in_controls(seen.back(), entity["controls"], observation["legend"]);
  }
  std::ranges::sort(seen);
  forget_missing(seen, cells);
  for (const int cell : cells) seen_at_[cell] = tick_;

  for (const EntityId lock : seen) {
    if ((spec_.entities[lock].flags & kLocked) == 0 || spec_.entities[lock].locked_by != kNoEntity) continue;
    for (const EntityId thing : seen) {
      if (spec_.entities[thing].has(kPickable) && lore_[lock].seen_with.insert(thing).second)
        changes_.surprise = true;
    }
  }
}

void Memory::assume(const World& world, const State& state) {
  tick_ = state.tick;
  for (size_t id = 0; id < std::min(state.entities.size(), spec_.entities.size()); ++id) {
    EntitySpec& entity = spec_.entities[id];
    const EntityState& now = state.entities[id];
    if (((entity.flags ^ now.flags) & kToggled) != 0) {
      ++lore_[id].flips;
      lore_[id].flipped_at = tick_;
    }
    entity.pos = now.pos;
    entity.parent = now.parent;
    entity.flags = now.flags;
    entity.dir = now.dir;
    entity.health = now.health;
  }
  for (const Pos pos : world.switched_cells) {
    spec_.tiles[spec_.bounds().index(pos)] = tile_for(tile_at(world, state, pos).symbol, {});
  }
}

}  // namespace mcpworld::play
