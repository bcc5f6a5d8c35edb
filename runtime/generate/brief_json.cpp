#include "runtime/generate/brief_json.h"

#include <fmt/format.h>

#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"
#include "runtime/world/limits.h"

namespace mcpworld {
namespace {

std::optional<int> read_int(Fields& fields, std::string_view name, int low, int high) {
  const std::optional<int64_t> value = fields.integer(name, low, high);
  return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::string read_optional_name(Fields& fields, std::string_view name) {
  return std::string(trim(fields.text(name, kMaxBriefNameBytes).value_or("")));
}

std::string read_needed_name(Fields& fields, std::string_view name) {
  const std::optional<std::string> text = fields.text(name, kMaxBriefNameBytes);
  if (text && trim(*text).empty()) fields.error(name, "is empty; write a noun, such as \"red_key\"");
  return std::string(trim(text.value_or("")));
}

bool fits(Fields& fields, std::string_view name, size_t size, int most) {
  if (size > most) fields.error(name, fmt::format("has {} entries; the limit is {}", size, most));
  return size <= most;
}

std::vector<std::string> read_names(Fields& fields, std::string_view name, int most = kMaxBriefItems) {
  std::vector<std::string> names = fields.texts(name, kMaxBriefNameBytes);
  if (!fits(fields, name, names.size(), most)) names.clear();
  return names;
}

template <typename Item>
std::vector<Item> read_list(Fields& fields, std::string_view name, Item (*read_item)(Fields&)) {
  std::vector<Item> items;
  const Json list = fields.array(name);
  if (!fits(fields, name, list.size(), kMaxBriefItems)) return items;
  for (const Json entry : list) {
    Fields item(entry, fields.place(name, items.size()), fields.diagnostics());
    items.push_back(read_item(item));
    item.finish();
  }
  return items;
}

BriefThing read_thing(Fields& fields) {
  fields.require({"name"});
  return {.name = read_needed_name(fields, "name"),
          .type = read_optional_name(fields, "type"),
          .color = read_optional_name(fields, "color"),
          .count = read_int(fields, "count", kSeveral, kMaxBriefCount).value_or(1),
          .inside = read_optional_name(fields, "inside"),
          .near = read_optional_name(fields, "near"),
          .terrain = read_optional_name(fields, "terrain"),
          .locked = fields.boolean("locked").value_or(false),
          .key = read_optional_name(fields, "key")};
}

BriefGate read_gate(Fields& fields) {
  fields.require({"kind"});
  return {.kind = fields.choice<Obstacle>("kind", kObstacleNames).value_or(Obstacle::locked_door),
          .count = read_int(fields, "count", kSeveral, kMaxBriefCount).value_or(1),
          .thing = read_optional_name(fields, "thing"),
          .opener = read_optional_name(fields, "opener"),
          .terrain = read_optional_name(fields, "terrain"),
          .guards = read_optional_name(fields, "guards")};
}

BriefStep read_step(Fields& fields) {
  fields.require({"verb", "thing"});
  BriefStep step{.verb = fields.choice<StepVerb>("verb", kStepVerbNames).value_or(StepVerb::go_to),
                 .thing = read_needed_name(fields, "thing"),
                 .target = read_optional_name(fields, "target")};
  if (is_put(step.verb) && step.target.empty()) {
    fields.error("target", "is missing; name where the thing is put");
  }
  return step;
}

// Writes a field unless it has its default value.
class SparseWriter {
 public:
  JsonWriter json;

  void field(std::string_view name, const std::string& text) {
    if (!text.empty()) json.field(name, text);
  }
  void field(std::string_view name, const std::vector<std::string>& texts) {
    if (!texts.empty()) json.key(name).array(texts);
  }
  void field(std::string_view name, std::optional<int> number) {
    if (number) json.field(name, *number);
  }
  void flag(std::string_view name, bool set) {
    if (set) json.field(name, true);
  }
  void count(int count) {
    if (count != 1) json.field("count", count);
  }

  template <typename Item>
  void list(std::string_view name, const std::vector<Item>& items) {
    if (items.empty()) return;
    json.begin_array(name);
    for (const Item& item : items) {
      json.begin_object();
      write(item);
      json.end_object();
    }
    json.end_array();
  }

 private:
  void write(const BriefThing& thing) {
    field("name", thing.name);
    field("type", thing.type);
    field("color", thing.color);
    count(thing.count);
    field("inside", thing.inside);
    field("near", thing.near);
    field("terrain", thing.terrain);
    flag("locked", thing.locked);
    field("key", thing.key);
  }
  void write(const BriefGate& gate) {
    json.field("kind", name_of(gate.kind));
    count(gate.count);
    field("thing", gate.thing);
    field("opener", gate.opener);
    field("terrain", gate.terrain);
    field("guards", gate.guards);
  }
  void write(const BriefStep& step) {
    json.field("verb", name_of(step.verb));
    field("thing", step.thing);
    field("target", step.target);
  }
};

}  // namespace

Brief read_brief(const Json& json, Diagnostics& diagnostics) {
  Fields fields(json, "brief", diagnostics);
  Brief brief{.theme = read_optional_name(fields, "theme"),
              .layout = fields.choice<Layout>("layout", kLayoutNames),
              .terrains = read_names(fields, "terrains"),
              .without = read_names(fields, "without"),
              .width = read_int(fields, "width", kMinBriefSide, kMaxBriefSide),
              .height = read_int(fields, "height", kMinBriefSide, kMaxBriefSide),
              .rooms = read_int(fields, "rooms", 1, kMaxBriefRooms),
              .difficulty = fields.choice<Difficulty>("difficulty", kDifficultyNames),
              .min_steps = read_int(fields, "min_steps", 1, kMaxBriefSteps),
              .max_steps = read_int(fields, "max_steps", 1, kMaxBriefSteps),
              .heroes = read_names(fields, "heroes", kMaxBriefHeroes),
              .things = read_list(fields, "things", read_thing),
              .gates = read_list(fields, "gates", read_gate),
              .steps = read_list(fields, "steps", read_step),
              .objective = fields.choice<Objective>("objective", kObjectiveNames).value_or(Objective::all),
              .avoid = read_names(fields, "avoid"),
              .facing = fields.boolean("facing").value_or(false),
              .view_radius = read_int(fields, "view_radius", 1, kMaxBriefSide),
              .view_cone = read_int(fields, "view_cone", 3, kMaxConeSize)};
  if (brief.view_cone.value_or(1) % 2 == 0)
    fields.error("view_cone", "is even; write an odd size, such as 7");
  if (brief.view_cone && brief.view_radius) fields.error("view_cone", "cannot go with view_radius; keep one");
  fields.finish();
  return brief;
}

Brief read_brief(const Json& json, std::vector<Ignored>& ignored) {
  Diagnostics diagnostics;
  Brief brief = read_brief(json, diagnostics);
  diagnostics.throw_if_errors();
  for (const std::string& note : diagnostics.notes) {
    const size_t quote = note.find('"');
    const std::string field = note.substr(quote + 1, note.rfind('"') - quote - 1);
    ignored.push_back(
        {fmt::format("{}.{}", note.substr(0, note.find(": ")), field), "a brief has no such field"});
  }
  return brief;
}

std::string brief_json(const Brief& brief) {
  SparseWriter out;
  out.json.begin_object();
  out.field("theme", brief.theme);
  if (brief.layout) out.json.field("layout", name_of(*brief.layout));
  out.field("terrains", brief.terrains);
  out.field("without", brief.without);
  out.field("width", brief.width);
  out.field("height", brief.height);
  out.field("rooms", brief.rooms);
  if (brief.difficulty) out.json.field("difficulty", name_of(*brief.difficulty));
  out.field("min_steps", brief.min_steps);
  out.field("max_steps", brief.max_steps);
  out.field("heroes", brief.heroes);
  out.list("things", brief.things);
  out.list("gates", brief.gates);
  out.list("steps", brief.steps);
  if (brief.objective != Objective::all) out.json.field("objective", name_of(brief.objective));
  out.field("avoid", brief.avoid);
  out.flag("facing", brief.facing);
  out.field("view_radius", brief.view_radius);
  out.field("view_cone", brief.view_cone);
  return out.json.end_object().take();
}

std::string ignored_json(const std::vector<Ignored>& ignored) {
  JsonWriter out;
  out.begin_array();
  for (const Ignored& item : ignored)
    out.begin_object().field("part", item.part).field("why", item.why).end_object();
  return out.end_array().take();
}

}  // namespace mcpworld
