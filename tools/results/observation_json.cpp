#include <algorithm>

#include "runtime/formats/spec_writer.h"
#include "runtime/render/text.h"
#include "runtime/world/components/combat.h"
#include "tools/results/observation.h"

namespace mcpworld::tools {
namespace {

void write_text_if_any(JsonWriter& out, std::string_view name, const std::string& text) {
  if (!text.empty()) out.field(name, text);
}

void write_list_if_any(JsonWriter& out, std::string_view name, const std::vector<std::string>& items) {
  if (!items.empty()) out.key(name).array(items);
}

void write_flags(JsonWriter& out, const EntitySpec& entity, const EntityState& state) {
  out.begin_object("flags");
  if (entity.has(kOpenable)) out.field("is_open", state.is(kOpen));
  if (entity.has(kOpenable) || state.is(kLocked)) out.field("is_locked", state.is(kLocked));
  if (entity.has(kToggleable)) out.field("is_toggled", state.is(kToggled));
  if (entity.has(kPickable) || state.is(kHeld)) out.field("is_held", state.is(kHeld));
  if (state.is(kFrozen)) out.field("is_frozen", true);
  out.end_object();
}

// Adds the tiles that it names to `tiles`.
void write_controls(JsonWriter& out, const Spec& spec, const std::vector<Control>& controls,
                    std::vector<TileId>& tiles) {
  if (controls.empty()) return;
  out.begin_array("controls");
  for (const Control& control : controls) {
    out.begin_object();
    if (control.entity != kNoEntity) {
      out.field("entity", spec.entities[control.entity].id);
    } else {
      out.begin_array("cells");
      for (const Pos cell : control.cells) write_pos(out, cell);
      out.end_array().field("tile", std::string_view(&spec.legend[control.tile].symbol, 1));
      if (std::ranges::find(tiles, control.tile) == tiles.end()) tiles.push_back(control.tile);
    }
    out.end_object();
  }
  out.end_array();
}

void write_board(JsonWriter& out, const Observation& observation) {
  const World& world = observation.player.world;
  const View& view = observation.view;
  out.begin_object("grid").field("w", world.bounds.width).field("h", world.bounds.height).end_object();
  write_pos(out.key("origin"), view.area.origin).begin_array("map");
  for (int row = 0; row < view.area.height; ++row)
    out.value(terrain_row(world, view, view.area.origin.y + row));
  out.end_array();

  std::vector<TileId> tiles = tiles_in(world, view);
  out.begin_array("entities");
  for (const SeenEntity& seen : view.entities) {
    begin_entity(out, world, seen);
    if (const EntityId key = observation.seen_key(seen.id); key != kNoEntity) {
      out.field("locked_by", world.entity(key).id);
    }
    if (world.traits[seen.id].has(kToggleable)) {
      write_controls(out, world.spec, observation.seen_controls(seen.id), tiles);
    }
    out.end_object();
  }
  out.end_array().begin_object("legend");
  for (const TileId id : tiles) {
    const Tile& tile = world.spec.legend[id];
    out.begin_object({&tile.symbol, 1}).field("tile", tile.name).field("sprite", tile.sprite);
    out.field("walkable", tile.walkable)
        .field("deadly", tile.deadly)
        .field("opaque", tile.opaque)
        .end_object();
  }
  out.end_object();
}

void write_self(JsonWriter& out, const Player& player) {
  const EntitySpec& self = player.spec();
  out.field("agent", self.id).field("max_steps", player.world.max_steps).field("capacity", self.capacity);
  out.field("movement", kMovementNames[static_cast<size_t>(player.world.spec.movement)]);
  write_sight(out.key("view"), player.world.sight(player.id()));
  write_text_if_any(out, "team", self.team);
  write_text_if_any(out, "role", self.role);
  write_text_if_any(out, "briefing", self.briefing);
  if (self.health > 0) out.field("health", player.body().health);
  if (const int damage = damage_of(player.world, player.state, player.id()); damage > 0)
    out.field("damage", damage);
  if (player.world.spec.earshot) out.field("earshot", *player.world.spec.earshot);
  if (player.world.spec.round_seconds) out.field("round_seconds", *player.world.spec.round_seconds);
}

void write_custom_actions(JsonWriter& out, const Spec& spec, const std::vector<int>& indexes) {
  if (indexes.empty()) return;
  out.begin_array("actions");
  for (const int index : indexes) {
    const CustomAction& action = spec.actions[index];
    out.begin_object().field("name", action.name).field("description", action.description);
    out.begin_array("parameters");
    for (const Parameter& parameter : action.parameters) write_parameter(out, parameter);
    out.end_array().end_object();
  }
  out.end_array();
}

}  // namespace

void begin_entity(JsonWriter& out, const World& world, const SeenEntity& seen) {
  const EntitySpec& entity = world.entity(seen.id);
  out.begin_object().field("id", entity.id).field("type", entity.type).field("asset", entity.asset);
  write_pos(out.key("pos"), seen.pos).begin_array("components");
  for (const ComponentInfo& component : component_table()) {
    if (entity.has(component.bit)) out.value(component.name);
  }
  out.end_array();
  write_flags(out, entity, seen.state);
  write_text_if_any(out, "color", entity.color);
  if (seen.state.parent != kNoEntity) {
    out.field(seen.state.is(kHeld) ? "held_by" : "inside", world.entity(seen.state.parent).id);
  }
  if (entity.has(kHolder) && world.facing()) out.field("dir", static_cast<int>(seen.state.dir));
  if (entity.has(kHolder) && entity.capacity != 1) out.field("capacity", entity.capacity);
  if (entity.health > 0) out.field("health", seen.state.health);
  if (entity.shown_damage() > 0) out.field("damage", entity.shown_damage());
  if (entity.script) out.field("scripted", true);
  if (entity.talks()) out.field("talks", true);
  write_text_if_any(out, "team", entity.team);
  write_list_if_any(out, "tags", entity.tags);
  write_list_if_any(out, "takes", entity.takes);
  write_list_if_any(out, "blocks", entity.blocks);
}

void write_observation(JsonWriter& out, const Observation& observation) {
  const Player& player = observation.player;
  write_standing(out, player);
  write_self(out, player);
  write_board(out, observation);
  write_goals(out, player, observation.goals);
  out.key("available").array(observation.available);
  write_custom_actions(out, player.world.spec, observation.custom_actions);
  if (!observation.counters.empty()) {
    out.begin_object("counters");
    for (const auto& [name, value] : observation.counters) out.field(name, value);
    out.end_object();
  }
  if (player.state.tick > 0) {
    out.begin_object("last_action").field("ok", player.fate().last.ok());
    write_text_if_any(out, "reason", observation.last_refusal);
    out.end_object();
  }
  write_messages(out, player.world, observation.messages);
}

}  // namespace mcpworld::tools
