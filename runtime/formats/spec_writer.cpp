#include "runtime/formats/spec_writer.h"

#include <algorithm>

#include "runtime/base/digest.h"
#include "runtime/formats/calls.h"
#include "runtime/world/english.h"

namespace mcpworld {
namespace {

void write_terms(JsonWriter& out, const Spec& spec, const std::vector<Term>& terms,
                 const CustomAction* within) {
  for (const Term& term : terms) {
    if (term.kind == TermKind::number) {
      out.value(term.value);
    } else if (term.kind == TermKind::amount) {
      out.value(term.amount);
    } else {
      out.value(spell(spec, term, within));
    }
  }
}

// Leaves out every field that has its default.
class SpecWriter {
 public:
  explicit SpecWriter(const Spec& spec) : spec_(spec) {
    out_.reserve(spec.tiles.size() + 160 * spec.entities.size() + 1024);
  }

  std::string write() {
    out_.begin_object();
    settings();
    terrain();
    objects("entities", spec_.entities, [&](const EntitySpec& one) { entity(one); });
    rules("rules", spec_.rules);
    rules("fail_when", spec_.fail_when);
    declarations();
    return out_.end_object().take();
  }

 private:
  template <typename Item, typename Members>
  void objects(std::string_view name, const std::vector<Item>& items, const Members& members) {
    if (items.empty()) return;
    out_.begin_array(name);
    for (const Item& item : items) {
      out_.begin_object();
      members(item);
      out_.end_object();
    }
    out_.end_array();
  }

  void text(std::string_view name, const std::string& value) {
    if (!value.empty()) out_.field(name, value);
  }
  void texts(std::string_view name, const std::vector<std::string>& values) {
    if (!values.empty()) out_.key(name).array(values);
  }
  template <typename Value>
  void unless(std::string_view name, Value value, Value usual) {
    if (value != usual) out_.field(name, value);
  }
  template <typename Enum>
  void choice(std::string_view name, Enum value, std::span<const std::string_view> names) {
    if (value != Enum{}) out_.field(name, names[static_cast<size_t>(value)]);
  }
  void reference(std::string_view name, EntityId id) {
    if (id != kNoEntity) out_.field(name, spec_.entities[id].id);
  }
  void cells(std::string_view name, const std::vector<Pos>& list) {
    if (list.empty()) return;
    out_.begin_array(name);
    for (const Pos pos : list) write_pos(out_, pos);
    out_.end_array();
  }
  void rules(std::string_view name, const std::vector<Rule>& list, const CustomAction* within = nullptr) {
    objects(name, list, [&](const Rule& rule) { write_rule_members(out_, spec_, rule, within); });
  }
  void effects(const std::vector<Effect>& list, const CustomAction* within = nullptr) {
    objects("effects", list, [&](const Effect& effect) {
      write_terms(out_.field("effect", info(effect.change).name).begin_array("args"), spec_, effect.args,
                  within);
      out_.end_array();
    });
  }
  void rewards(const Rewards& given) {
    out_.begin_object("rewards");
    unless("step", given.step, 0.0);
    if (given.win) out_.field("win", *given.win);
    unless("lose", given.lose, 0.0);
    out_.end_object();
  }

  void settings() {
    text("prompt", spec_.prompt);
    text("mission", spec_.mission);
    if (spec_.seed) out_.field("seed", *spec_.seed);
    out_.begin_array("dimensions").value(spec_.width).value(spec_.height).end_array();
    if (spec_.max_steps) out_.field("max_steps", *spec_.max_steps);
    choice("movement", spec_.movement, kMovementNames);
    if (spec_.sight != Sight{}) write_sight(out_.key("view"), spec_.sight);
    choice("order", spec_.order, kOrderNames);
    choice("ending", spec_.ending, kEndingNames);
    unless("deal_roles", spec_.deal_roles, false);
    if (spec_.earshot) out_.field("earshot", *spec_.earshot);
    if (spec_.round_seconds) out_.field("round_seconds", *spec_.round_seconds);
    if (spec_.rewards != Rewards{}) rewards(spec_.rewards);
  }

  void terrain() {
    std::vector<const Tile*> sorted;
    sorted.reserve(spec_.legend.size());
    for (const Tile& tile : spec_.legend) sorted.push_back(&tile);
    std::ranges::sort(sorted, {}, &Tile::symbol);
    out_.begin_object("terrain").begin_object("legend");
    for (const Tile* tile : sorted) {
      out_.begin_object({&tile->symbol, 1}).field("tile", tile->name).field("walkable", tile->walkable);
      text("sprite", tile->sprite);
      unless("deadly", tile->deadly, false);
      // Its default depends on the catalog, which a later reader may not share.
      if (!tile->walkable || tile->opaque) out_.field("opaque", tile->opaque);
      out_.end_object();
    }
    out_.end_object().begin_array("map");
    std::string row(spec_.width, ' ');
    for (int y = 0; y < spec_.height; ++y) {
      for (int x = 0; x < spec_.width; ++x) row[x] = spec_.tile_at({x, y}).symbol;
      out_.value(row);
    }
    out_.end_array().end_object();
  }

  void entity(const EntitySpec& one) {
    out_.field("id", one.id).field("type", one.type).field("asset", one.asset);
    out_.key("components").array(component_names(one.components));
    if (one.pos != kNowhere && one.parent == kNoEntity) out_.field("x", one.pos.x).field("y", one.pos.y);
    reference((one.flags & kHeld) != 0 ? "held_by" : "inside", one.parent);
    unless("absent", (one.flags & kGone) != 0, false);
    unless("dir", static_cast<int>(one.dir), 0);
    text("color", one.color);
    flags(one.locked_by != kNoEntity ? one.flags | kLocked : one.flags);
    reference("locked_by", one.locked_by);
    objects("controls", one.controls, [&](const Control& control) {
      reference("entity", control.entity);
      cells("cells", control.cells);
      if (!control.cells.empty()) out_.field("tile", std::string_view(&spec_.legend[control.tile].symbol, 1));
    });
    unless("capacity", one.capacity, 1);
    texts("tags", one.tags);
    texts("takes", one.takes);
    texts("blocks", one.blocks);
    unless("health", one.health, 0);
    unless("damage", one.damage, 0);
    if (one.script) script(*one.script);
    text("team", one.team);
    text("role", one.role);
    text("briefing", one.briefing);
    if (one.sight) write_sight(out_.key("view"), *one.sight);
    rules("rules", one.rules);
    rules("fail_when", one.fail_when);
    if (one.rewards) rewards(*one.rewards);
  }

  void flags(int bits) {
    if ((bits & ((1 << kFlagNames.size()) - 1)) == 0) return;
    out_.begin_object("flags");
    for (size_t bit = 0; bit < kFlagNames.size(); ++bit)
      unless(kFlagNames[bit], (bits >> bit & 1) != 0, false);
    out_.end_object();
  }

  void script(const Script& given) {
    out_.begin_object("script");
    choice("kind", given.kind, kScriptNames);
    objects("actions", given.actions, [&](const Action& action) { write_call_members(out_, spec_, action); });
    unless("loop", given.loop, true);
    cells("route", given.route);
    reference("target", given.target);
    unless("range", given.range, Script{}.range);
    texts("lines", given.lines);
    unless("every", given.every, 0);
    out_.end_object();
  }

  void declarations() {
    objects("counters", spec_.counters, [&](const Counter& counter) {
      out_.field("name", counter.name);
      unless("start", counter.start, 0);
      unless("per_agent", counter.per_agent, false);
      unless("shown", counter.shown, false);
    });
    objects("actions", spec_.actions, [&](const CustomAction& action) {
      out_.field("name", action.name);
      text("description", action.description);
      texts("for", action.users);
      out_.begin_array("arguments");
      for (const Parameter& parameter : action.parameters) write_parameter(out_, parameter);
      out_.end_array();
      rules("when", action.when, &action);
      effects(action.effects, &action);
    });
    objects("triggers", spec_.triggers, [&](const Trigger& trigger) {
      rules("when", trigger.when);
      effects(trigger.effects);
      unless("once", trigger.once, false);
    });
  }

  const Spec& spec_;
  JsonWriter out_;
};

}  // namespace

std::string write_spec(const Spec& spec) { return SpecWriter(spec).write(); }

std::string world_id(std::string_view spec_text) { return sha256_hex(spec_text).substr(0, 16); }

void write_rule_members(JsonWriter& out, const Spec& spec, const Rule& rule, const CustomAction* within) {
  out.field("check", info(rule.check).name).begin_array("args");
  write_terms(out, spec, rule.args, within);
  for (const Rule& part : rule.rules) {
    write_rule_members(out.begin_object(), spec, part, within);
    out.end_object();
  }
  out.end_array();
}

void write_parameter(JsonWriter& out, const Parameter& parameter) {
  out.begin_object()
      .field("name", parameter.name)
      .field("type", kParameterNames[static_cast<size_t>(parameter.kind)]);
  if (parameter.min != Parameter{}.min) out.field("min", parameter.min);
  if (parameter.max != Parameter{}.max) out.field("max", parameter.max);
  if (!parameter.choices.empty()) out.key("choices").array(parameter.choices);
  out.end_object();
}

void write_sight(JsonWriter& out, Sight sight) {
  out.begin_object().field("kind", kSightNames[static_cast<size_t>(sight.kind)]);
  if (sight.kind != SightKind::everything)
    out.field(sight.kind == SightKind::cone ? "size" : "radius", sight.extent);
  out.end_object();
}

}  // namespace mcpworld
