#include "runtime/generate/quest/request.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

class RequestReader {
 public:
  explicit RequestReader(const Brief& brief) : request_{.brief = brief}, brief_(request_.brief) {}

  Request read() {
    if (brief_.min_steps && brief_.max_steps && *brief_.min_steps > *brief_.max_steps) {
      faults_.error("min_steps", fmt::format("is {}, more than max_steps, {}; lower it", *brief_.min_steps,
                                             *brief_.max_steps));
    }
    for (std::string& hero : brief_.heroes) hero = tidy_name(hero);
    std::erase(brief_.heroes, "");
    read_theme();
    read_things();
    read_gates_and_steps();
    read_avoided();
    for (const std::string& name : brief_.terrains) want_terrain(name);
    read_forbidden();
    note_forbidden_parts();
    faults_.throw_if_errors();
    return std::move(request_);
  }

 private:
  void ignore(std::string_view part, std::string why) {
    Ignored entry{printable(part), std::move(why)};
    if (std::ranges::count(request_.ignored, entry) == 0) request_.ignored.push_back(std::move(entry));
  }

  void read_theme() {
    const std::string name = tidy_name(brief_.theme);
    request_.theme = find_theme(name);
    if (request_.theme != nullptr || name.empty()) return;
    if (find_terrain(name) != nullptr) {
      brief_.terrains.push_back(name);
    } else {
      ignore(brief_.theme, "there is no such theme; the themes are " + join(names_in(themes())));
    }
  }

  // Leaves the catalog's name for it, or nothing if it has none.
  const TerrainAsset* look_up_terrain(std::string& name) {
    if (name.empty()) return nullptr;
    const TerrainAsset* terrain = find_terrain(tidy_name(name));
    if (terrain == nullptr) ignore(name, "the catalog has no such terrain");
    name = terrain != nullptr ? terrain->name : "";
    return terrain;
  }

  void want_terrain(std::string name) {
    const TerrainAsset* terrain = look_up_terrain(name);
    if (terrain != nullptr && std::ranges::find(request_.terrains, terrain) == request_.terrains.end()) {
      request_.terrains.push_back(terrain);
    }
  }

  void read_things() {
    for (BriefThing& thing : std::exchange(brief_.things, {})) {
      thing.name = tidy_name(thing.name);
      thing.type = tidy_name(thing.type);
      thing.color = tidy_name(thing.color);
      look_up_terrain(thing.terrain);
      if (thing.name.empty()) {
        faults_.error("things", "a name has no letter or digit; write a noun, such as \"red_key\"");
      } else if (std::ranges::find(brief_.things, thing.name, &BriefThing::name) != brief_.things.end()) {
        faults_.error("things", fmt::format("{} is declared twice; rename one, or give one a count",
                                            in_quotes(thing.name)));
      } else {
        brief_.things.push_back(std::move(thing));
      }
    }
    declared_ = brief_.things.size();
    for (size_t i = 0; i < declared_; ++i) {
      for (const auto field : {&BriefThing::inside, &BriefThing::near, &BriefThing::key}) {
        std::string name = declare(brief_.things[i].*field);
        brief_.things[i].*field = std::move(name);
      }
    }
  }

  // A bare noun means the declared thing of that type, if there is just one.
  std::string declare(std::string_view text) {
    std::string name = tidy_name(text);
    std::vector<BriefThing>& things = brief_.things;
    if (name.empty() || std::ranges::find(things, name, &BriefThing::name) != things.end()) return name;
    const std::span declared(things.data(), declared_);
    const auto has_noun = [&](const BriefThing& thing) {
      return thing.type == name || thing.name.ends_with("_" + name);
    };
    if (std::ranges::count_if(declared, has_noun) == 1) return std::ranges::find_if(declared, has_noun)->name;
    things.push_back({.name = name});
    return name;
  }

  void drop(std::string& value, std::string_view field, std::string_view kind, std::string_view owner) {
    if (!value.empty())
      ignore(fmt::format("{} {}", field, std::exchange(value, "")),
             fmt::format("a {} {} has no {}", kind, owner, field));
  }

  void drop_what_it_cannot_have(BriefGate& gate) {
    const std::string_view kind = name_of(gate.kind);
    has_terrain(gate.kind) ? drop(gate.thing, "thing", kind, "gate")
                           : drop(gate.terrain, "terrain", kind, "gate");
    if (gate.kind == Obstacle::boulder || gate.kind == Obstacle::hazard)
      drop(gate.opener, "opener", kind, "gate");
  }

  void read_gate_terrain(BriefGate& gate) {
    const TerrainAsset* terrain = look_up_terrain(gate.terrain);
    if (terrain == nullptr || terrain->deadly) return;
    const bool built = terrain->kind == TerrainKind::wall || terrain->kind == TerrainKind::bridge;
    const bool avoided = std::ranges::any_of(
        brief_.avoid, [&](const std::string& name) { return find_terrain(tidy_name(name)) == terrain; });
    if (gate.kind == Obstacle::hazard && !built) {
      if (!avoided) brief_.avoid.push_back(terrain->name);
    } else if (built || (terrain->walkable && !avoided)) {
      ignore("terrain " + std::exchange(gate.terrain, ""),
             fmt::format("it cannot make a {} gate, so the theme's is used", name_of(gate.kind)));
    }
  }

  void note_shared_openers() {
    for (const BriefThing& thing : brief_.things) {
      if (thing.count == 1 && std::ranges::count(brief_.gates, thing.name, &BriefGate::opener) > 1) {
        ignore(thing.name, "a key or switch works one gate, so each gate gets a copy of its own");
      }
    }
  }

  // A gate comes with its parts, whatever `without` says.
  void note_forbidden_parts() {
    for (const BriefGate& gate : brief_.gates) {
      const auto note = [&](bool needed, const Asset* part) {
        if (needed && request_.forbids(part))
          ignore("without " + part->name, fmt::format("a {} gate needs one", name_of(gate.kind)));
      };
      note(has_door(gate.kind) && gate.thing.empty(), catalog().thing("door"));
      note(gate.kind == Obstacle::locked_door && gate.opener.empty(), catalog().thing("key"));
      note(has_switch(gate.kind) && gate.opener.empty(), catalog().thing("lever"));
      note(gate.kind == Obstacle::boulder && gate.thing.empty(), catalog().thing("boulder"));
    }
  }

  void read_gates_and_steps() {
    for (BriefGate& gate : brief_.gates) {
      drop_what_it_cannot_have(gate);
      for (std::string* name : {&gate.thing, &gate.opener, &gate.guards}) *name = declare(*name);
      read_gate_terrain(gate);
    }
    note_shared_openers();
    for (BriefStep& step : brief_.steps) {
      if (!is_put(step.verb) && step.verb != StepVerb::push_onto)
        drop(step.target, "target", name_of(step.verb), "step");
      step.thing = declare(step.thing);
      step.target = declare(step.target);
      if (step.thing.empty() || (is_put(step.verb) && step.target.empty())) {
        faults_.error("steps", fmt::format("a {} step lacks a name; write a noun", name_of(step.verb)));
      } else if (step.thing == step.target) {
        faults_.error("steps", fmt::format("{} is its own target; name another", in_quotes(step.thing)));
      }
    }
  }

  // A word that could be either is a terrain, unless the brief has a thing of that name.
  const TerrainAsset* as_terrain(const std::string& name) const {
    const bool declared = std::ranges::find(brief_.things, name, &BriefThing::name) != brief_.things.end();
    if (declared || catalog().thing_called(name) != nullptr) return nullptr;
    return find_terrain(name);
  }

  void read_avoided() {
    for (const std::string& text : brief_.avoid) {
      if (const TerrainAsset* terrain = as_terrain(tidy_name(text))) {
        if (terrain->kind == TerrainKind::bridge || terrain->kind == TerrainKind::wall) {
          ignore("avoid " + text, "walls and bridges are never deadly");
        } else {
          request_.avoided_terrains.push_back(terrain);
        }
      } else if (std::string name = declare(text); !name.empty()) {
        request_.avoided_things.push_back(std::move(name));
      }
    }
  }

  void read_forbidden() {
    for (const std::string& text : brief_.without) {
      const std::string name = tidy_name(text);
      const TerrainAsset* terrain = as_terrain(name);
      const Asset* asset = terrain != nullptr ? static_cast<const Asset*>(terrain) : read_name(name).asset;
      const bool wanted =
          std::ranges::find(request_.terrains, terrain) != request_.terrains.end() ||
          std::ranges::any_of(brief_.gates, [&](const BriefGate& gate) { return gate.terrain == name; }) ||
          std::ranges::any_of(brief_.things, [&](const BriefThing& thing) { return thing.name == name; });
      if (wanted && !name.empty()) {
        faults_.error("without", fmt::format("{} is also asked for; keep one or the other", in_quotes(name)));
      }
      if (asset != nullptr) request_.forbidden.push_back(asset);
    }
  }

  Request request_;
  Brief& brief_;
  size_t declared_ = 0;
  Diagnostics faults_;
};

}  // namespace

bool Request::forbids(const Asset* asset) const {
  return std::ranges::find(forbidden, asset) != forbidden.end();
}

bool Request::avoids(const TerrainAsset* terrain) const {
  return std::ranges::find(avoided_terrains, terrain) != avoided_terrains.end();
}

Request read_request(const Brief& brief) { return RequestReader(brief).read(); }

Name name_of(const BriefThing& thing) {
  Name name = read_name(thing.name);
  if (!thing.type.empty()) {
    const Name typed = read_name(thing.type);
    name.noun = thing.type;
    if (typed.asset != nullptr) name.asset = typed.asset;
  }
  if (!thing.color.empty()) name.color = thing.color;
  return name;
}

}  // namespace mcpworld
