#include "runtime/world/catalog.h"

#include <algorithm>

#include "runtime/base/embedded.h"
#include "runtime/base/fields.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

constexpr std::string_view kThingKinds[] = {"hero",   "creature", "item",     "key",     "container", "door",
                                            "switch", "pushable", "landmark", "scenery", "hazard"};
constexpr std::string_view kTerrainKinds[] = {"ground", "wall", "liquid", "hazard", "bridge"};

void read_asset(Fields& fields, Asset& asset) {
  fields.require({"name"});
  asset.name = lowercase(fields.text("name", kMaxNameBytes).value_or(""));
  if (printable(asset.name) != asset.name) fields.error("name", "has control characters; remove them");
  const std::string glyph = fields.text("glyph", 1).value_or("*");
  if (glyph.empty() || glyph[0] < ' ' || glyph[0] > '~') {
    fields.error("glyph", "write one printable ASCII character");
  } else {
    asset.glyph = glyph[0];
  }
  asset.synonyms = fields.texts("synonyms", kMaxNameBytes);
  asset.themes = fields.texts("themes", kMaxNameBytes);
}

void read_entry(Fields& fields, ThingAsset& thing) {
  read_asset(fields, thing);
  thing.kind = fields.choice<ThingKind>("kind", kThingKinds).value_or(ThingKind::item);
  thing.components = read_components(fields).value_or(kTransform);
  thing.color = fields.text("color", kMaxNameBytes).value_or("");
  thing.base = fields.text("base", kMaxNameBytes).value_or("");
}

void read_entry(Fields& fields, TerrainAsset& terrain) {
  read_asset(fields, terrain);
  terrain.kind = fields.choice<TerrainKind>("kind", kTerrainKinds).value_or(TerrainKind::ground);
  terrain.walkable = fields.boolean("walkable")
                         .value_or(terrain.kind != TerrainKind::wall && terrain.kind != TerrainKind::liquid);
  terrain.deadly = fields.boolean("deadly").value_or(terrain.kind == TerrainKind::hazard);
  if (terrain.glyph == '?') fields.error("glyph", "? stands for unseen cells; choose another");
}

template <typename Entry>
void add_entries(Fields& file, std::string_view list, std::vector<Entry>& entries) {
  const Json given = file.array(list);
  for (size_t i = 0; i < given.size(); ++i) {
    Fields fields(given[i], file.place(list, i), file.diagnostics());
    Entry entry;
    read_entry(fields, entry);
    fields.finish();
    const auto same = std::ranges::find(entries, entry.name, &Entry::name);
    (same != entries.end() ? *same : entries.emplace_back()) = std::move(entry);
  }
}

template <typename Entry>
const Entry* named(const std::vector<Entry>& entries, std::string_view name) {
  const auto found = std::ranges::find(entries, name, &Entry::name);
  return found != entries.end() ? &*found : nullptr;
}

template <typename Entry>
const Entry* called(const std::vector<Entry>& entries, std::string_view word) {
  if (const Entry* entry = named(entries, word)) return entry;
  for (const Entry& entry : entries) {
    if (std::ranges::find(entry.synonyms, word) != entry.synonyms.end()) return &entry;
  }
  return nullptr;
}

Catalog& shared_catalog() {
  static Catalog shared = [] {
    Catalog built_in;
    built_in.add(Json::parse(embedded_file("catalog/catalog.json")));
    return built_in;
  }();
  return shared;
}

}  // namespace

std::optional<Components> read_components(Fields& fields) {
  static const std::vector<std::string_view> names = names_in(component_table());
  const Json given = fields.array("components");
  if (!given.present()) return std::nullopt;
  const std::string place = fields.place("components");
  Components components = 0;
  for (const Json name : given) {
    if (const auto index = read_choice(name, place, "component", names, fields.diagnostics())) {
      components |= component_table()[*index].bit;
    }
  }
  return components;
}

Tile TerrainAsset::tile() const { return {glyph, name, name, walkable, deadly, kind == TerrainKind::wall}; }

const ThingAsset* Catalog::thing(std::string_view name) const { return named(things, name); }
const TerrainAsset* Catalog::terrain(std::string_view name) const { return named(terrains, name); }
const ThingAsset* Catalog::thing_called(std::string_view word) const { return called(things, word); }
const TerrainAsset* Catalog::terrain_called(std::string_view word) const { return called(terrains, word); }

void Catalog::add(const Json& file) {
  Diagnostics diagnostics;
  Fields fields(file, "", diagnostics);
  add_entries(fields, "things", things);
  add_entries(fields, "terrains", terrains);
  fields.finish();
  diagnostics.throw_if_errors();
}

const Catalog& catalog() { return shared_catalog(); }

void extend_catalog(const Json& file) { shared_catalog().add(file); }

}  // namespace mcpworld
