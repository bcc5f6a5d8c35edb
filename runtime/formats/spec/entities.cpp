#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/formats/spec/parts.h"
#include "runtime/world/catalog.h"
#include "runtime/world/spec_check.h"

namespace mcpworld {
namespace {

constexpr Misnomer kEntityMisnomers[] = {
    {"open", R"(write "flags": {"is_open": true})"},
    {"is_open", R"(put it inside "flags")"},
    {"locked", R"(write "locked_by": ID, or "flags": {"is_locked": true})"},
    {"is_locked", R"(put it inside "flags")"},
    {"toggled", R"(write "flags": {"is_toggled": true})"},
    {"is_toggled", R"(put it inside "flags")"},
    {"opens", R"(give a switch "controls": [{"entity": ID}], or the door "locked_by": ID)"},
    {"unlocks", R"(give the door "locked_by": ID)"},
    {"contains", R"(give each thing in it "inside": ID)"}};
constexpr Misnomer kFlagMisnomers[] = {{"open", R"(write "is_open")"},
                                       {"locked", R"(write "is_locked")"},
                                       {"toggled", R"(write "is_toggled")"},
                                       {"is_held", R"(give the entity "held_by": ID)"}};

// The first asset whose defaults share the most with `components`.
const ThingAsset& asset_like(Components components) {
  return *std::ranges::min_element(catalog().things, {}, [&](const ThingAsset& thing) {
    return std::popcount(static_cast<unsigned>(thing.components ^ components));
  });
}

void read_looks(Fields& fields, EntitySpec& entity, bool any_asset) {
  const std::optional<Components> given = read_components(fields);
  const std::optional<std::string> asset_name = read_name(fields, "asset");
  entity.type = read_name(fields, "type").value_or(asset_name.value_or(entity.id));
  entity.asset = lowercase(asset_name.value_or(entity.type));
  const ThingAsset* asset = asset_name ? catalog().thing(entity.asset) : catalog().thing_called(entity.asset);
  if (asset == nullptr && !asset_name && given) asset = &asset_like(*given);
  if (asset != nullptr) {
    entity.asset = asset->name;
  } else if (!any_asset) {
    const ThingAsset* called = catalog().thing_called(entity.asset);
    fields.error("asset", unknown_word("asset", entity.asset,
                                       called ? std::vector<std::string_view>{called->name}
                                              : names_in(catalog().things)));
  }
  entity.components = given.value_or(asset != nullptr ? asset->components : Components{kTransform});
  entity.color = canonical_color(read_name(fields, "color").value_or(""));
}

void read_flags(Fields& fields, EntitySpec& entity, SpecDraft& draft) {
  const Json given = fields.any("flags");
  if (given.is_array()) {
    for (const Json name : given) {
      const std::optional<size_t> bit =
          read_choice(name, fields.place("flags"), "flag", kFlagNames, draft.diagnostics);
      if (bit) entity.flags |= 1 << *bit;
    }
  } else if (given.has_value()) {
    Fields flags(given, fields.place("flags"), draft.diagnostics);
    for (size_t bit = 0; bit < kFlagNames.size(); ++bit) {
      if (flags.boolean(kFlagNames[bit]).value_or(false)) entity.flags |= 1 << bit;
    }
    refuse_misnomers(flags, given, kFlagMisnomers);
    flags.finish();
  }
  if (const Json key = fields.any("locked_by"); key.has_value()) {
    entity.locked_by = draft.entity_named(key, fields.place("locked_by"));
    entity.flags |= kLocked;
  }
}

void read_whereabouts(Fields& fields, EntitySpec& entity, SpecDraft& draft) {
  const bool has_cell = fields.any("x").has_value() || fields.any("y").has_value();
  const std::optional<int64_t> x = fields.integer("x", -kFurthestCoordinate, kFurthestCoordinate);
  const std::optional<int64_t> y = fields.integer("y", -kFurthestCoordinate, kFurthestCoordinate);
  const Json inside = fields.any("inside");
  const Json holder = fields.any("held_by");
  const bool absent = fields.boolean("absent").value_or(false);
  const int elsewhere = int{inside.has_value()} + int{holder.has_value()} + int{absent};
  entity.dir = read_dir(fields).value_or(Dir::east);

  if (elsewhere > 1)
    fields.error("", "has more than one of \"inside\", \"held_by\" and \"absent\"; keep one");
  if (elsewhere > 0 && has_cell)
    draft.diagnostics.note(fields.place(), "x and y are ignored, since it lies in no cell of its own");
  if (absent) {
    entity.flags |= kGone;
  } else if (inside.has_value()) {
    entity.parent = draft.entity_named(inside, fields.place("inside"));
  } else if (holder.has_value()) {
    entity.parent = draft.entity_named(holder, fields.place("held_by"));
    entity.flags |= kHeld;
  } else if (x && y) {
    entity.pos = {static_cast<int>(*x), static_cast<int>(*y)};
  } else if (has_cell) {
    fields.require({"x", "y"});
  } else {
    fields.error("", "has no place; give it \"x\" and \"y\", or put it \"inside\" a container");
  }
}

std::vector<Pos> read_cells(Fields& fields, std::string_view name) {
  std::vector<Pos> cells;
  const std::string place = fields.place(name);
  for (const Json cell : fields.array(name)) {
    if (!cell.has_value()) fields.error(name, "holds null; write each cell as [x, y]");
    if (const std::optional<Pos> pos = read_pos(cell, place, fields.diagnostics())) cells.push_back(*pos);
  }
  return cells;
}

void read_controls(Fields& fields, EntitySpec& entity, SpecDraft& draft) {
  const Json list = fields.array("controls");
  for (size_t i = 0; i < list.size(); ++i) {
    Fields control(list[i], fields.place("controls", i), draft.diagnostics);
    const Json target = control.any("entity");
    std::vector<Pos> cells = read_cells(control, "cells");
    const std::optional<std::string> symbol = control.text("tile", kMaxNameBytes);
    control.finish();
    if (target.has_value()) {
      const EntityId id = draft.entity_named(target, control.place("entity"));
      if (id != kNoEntity) entity.controls.push_back({.entity = id});
    }
    if (cells.empty() || !symbol) {
      if (!target.has_value() || !cells.empty()) {
        control.error("", R"(write {"entity": ID}, or {"cells": [[x, y], ...], "tile": LEGEND_CHARACTER})");
      }
    } else if (const auto tile = draft.symbols.find(*symbol); tile != draft.symbols.end()) {
      entity.controls.push_back({.cells = std::move(cells), .tile = tile->second});
    } else {
      control.error("tile",
                    fmt::format("{} is not in the legend; write one of its characters", in_quotes(*symbol)));
    }
  }
}

std::optional<Script> read_script(Fields& entity, SpecDraft& draft) {
  const Json given = entity.object("script");
  if (!given.present()) return std::nullopt;
  Fields fields(given, entity.place("script"), draft.diagnostics);
  Script script;
  script.kind = fields.choice<ScriptKind>("kind", kScriptNames).value_or(ScriptKind::idle);
  const Json calls = fields.array("actions");
  for (size_t i = 0; i < calls.size() && !draft.diagnostics.full(); ++i) {
    const std::string place = fields.place("actions", i);
    const auto find = [&](const Json& id) { return draft.entity_named(id, place); };
    try {
      script.actions.push_back(read_call(draft.spec, find, calls[i]["tool"].text(), calls[i]["arguments"]));
      const Action& action = script.actions.back();
      if (action.verb == Verb::use && action.custom < 0)
        draft.diagnostics.error(place, "uses an action that the spec does not declare");
    } catch (const InputError& error) {
      draft.diagnostics.error(place, error.what());
    }
  }
  script.loop = fields.boolean("loop").value_or(true);
  script.route = read_cells(fields, "route");
  if (const Json target = fields.any("target"); target.has_value())
    script.target = draft.entity_named(target, fields.place("target"));
  script.range = static_cast<int>(fields.integer("range", 1, 2 * kMaxMapSide).value_or(script.range));
  script.lines = fields.texts("lines", kMaxSpeechBytes);
  script.every = static_cast<int>(fields.integer("every", 0, kMaxSteps).value_or(0));
  fields.finish();
  return script;
}

void read_abilities(Fields& fields, EntitySpec& entity, SpecDraft& draft) {
  entity.capacity = static_cast<int>(fields.integer("capacity", 0, kMaxEntities).value_or(1));
  entity.tags = read_names(fields, "tags");
  entity.takes = read_names(fields, "takes");
  entity.blocks = read_names(fields, "blocks");
  entity.health = static_cast<int>(fields.integer("health", 0, kMaxHealth).value_or(0));
  entity.damage = static_cast<int>(fields.integer("damage", 0, kMaxHealth).value_or(0));
  entity.script = read_script(fields, draft);
}

void read_seat(Fields& fields, EntitySpec& entity, SpecDraft& draft) {
  entity.team = read_name(fields, "team").value_or("");
  entity.role = read_name(fields, "role").value_or("");
  entity.briefing = read_prose(fields, "briefing");
  entity.sight = read_view(fields);
  entity.rules = read_rules(fields, "rules", draft, {.objective = true, .actor = true});
  entity.fail_when = read_rules(fields, "fail_when", draft, {.objective = true, .actor = true});
  entity.rewards = read_rewards(fields);
}

// Cuts each chain that is circular or too deep, so that later checks can follow parents safely.
void check_nesting(SpecDraft& draft) {
  std::vector<EntitySpec>& entities = draft.spec.entities;
  for (size_t index = 0; index < entities.size(); ++index) {
    EntityId outer = entities[index].parent;
    int depth = 0;
    while (outer != kNoEntity && outer != static_cast<EntityId>(index) && ++depth <= kMaxNesting)
      outer = entities[outer].parent;
    if (outer == kNoEntity) continue;
    draft.diagnostics.error(
        place_of(draft.spec, index),
        depth > kMaxNesting
            ? fmt::format("is inside more than the limit of {} containers; give one of them x and y",
                          kMaxNesting)
            : "is inside itself; give it, or a container around it, x and y");
    entities[index].parent = kNoEntity;
  }
}

}  // namespace

void read_entity_ids(const Json& entities, SpecDraft& draft) {
  draft.spec.entities.resize(entities.size());
  for (size_t index = 0; index < entities.size(); ++index) {
    Fields fields(entities[index], fmt::format("entities[{}]", index), draft.diagnostics);
    fields.require({"id"});
    const std::optional<std::string> id = read_name(fields, "id");
    if (!id) continue;
    draft.spec.entities[index].id = *id;
    if (*id == kUnknownName) fields.error("id", "is reserved; choose another");
    const auto [earlier, is_new] = draft.ids.emplace(*id, static_cast<EntityId>(index));
    if (!is_new) {
      draft.diagnostics.error(
          place_of(draft.spec, index),
          fmt::format("duplicate id, which entities[{}] has too; rename one", earlier->second));
    }
  }
}

void read_entities(const Json& entities, SpecDraft& draft) {
  for (size_t index = 0; index < entities.size(); ++index) {
    if (!entities[index].is_object()) continue;
    EntitySpec& entity = draft.spec.entities[index];
    Fields fields(entities[index], place_of(draft.spec, index), draft.diagnostics);
    fields.any("id");
    read_looks(fields, entity, draft.any_asset);
    read_flags(fields, entity, draft);
    read_whereabouts(fields, entity, draft);
    read_controls(fields, entity, draft);
    read_abilities(fields, entity, draft);
    read_seat(fields, entity, draft);
    refuse_misnomers(fields, entities[index], kEntityMisnomers);
    fields.finish();
  }
  check_nesting(draft);
}

}  // namespace mcpworld
