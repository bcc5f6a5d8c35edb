// A brief need not spell its gates out. A door is always in the way, a key always fits something,
// and a lever that is pulled before the end always works something.
#include <algorithm>

#include "runtime/generate/quest/draft.h"

namespace mcpworld {
namespace {

// Torches and bells can be toggled too, but nobody expects them to open a gate.
bool is_control(const DraftThing& thing) {
  return thing.read.is(ThingKind::lever) && thing.read.asset->name != "torch" &&
         thing.read.asset->name != "bell";
}
bool is_key(const DraftThing& thing) { return thing.read.is(ThingKind::key); }

// A key or switch that no gate has yet: of that colour if there is one, else of none.
std::string spare(const Draft& draft, bool (*fits)(const DraftThing&), std::string_view color,
                  std::string_view behind = "") {
  std::string found;
  for (const DraftThing& thing : draft.things) {
    const bool fits_container = std::ranges::count(draft.things, thing.name, &DraftThing::key) > 0;
    if (!fits(thing) || thing.name == behind || fits_container || draft.in_gates(thing.name)) continue;
    if (thing.read.color == color) return thing.name;
    if (found.empty() && (color.empty() || thing.read.color.empty())) found = thing.name;
  }
  return found;
}

void gate_the_doors(Draft& draft, const Request& request) {
  for (const DraftThing& door : draft.things) {
    const bool shunned =
        std::ranges::count(request.avoided_things, door.name) > 0 && !draft.in_steps(door.name);
    if (!door.read.is(ThingKind::door) || draft.in_gates(door.name) || shunned) continue;
    const auto unnamed = std::ranges::find_if(
        draft.gates, [](const BriefGate& gate) { return has_door(gate.kind) && gate.thing.empty(); });
    if (unnamed != draft.gates.end()) {
      unnamed->thing = door.name;
    } else if (std::string key = spare(draft, is_key, door.read.color); !key.empty() || door.locked) {
      draft.gates.push_back({.kind = Obstacle::locked_door, .thing = door.name, .opener = std::move(key)});
    } else {
      const bool worked = !spare(draft, is_control, door.read.color).empty();
      draft.gates.push_back({.kind = worked ? Obstacle::switch_door : Obstacle::door, .thing = door.name});
    }
  }
}

void gate_the_boulders(Draft& draft) {
  for (const DraftThing& thing : draft.things) {
    if (!thing.read.is(ThingKind::pushable) || draft.in_gates(thing.name) || !thing.inside.empty()) continue;
    const bool has_target = std::ranges::any_of(
        draft.steps, [&](const BriefStep& step) { return step.thing == thing.name && !step.target.empty(); });
    const auto unnamed = std::ranges::find_if(draft.gates, [](const BriefGate& gate) {
      return gate.kind == Obstacle::boulder && gate.thing.empty();
    });
    if (unnamed != draft.gates.end() && !has_target) {
      unnamed->thing = thing.name;
    } else if (!draft.steps.empty() && !draft.in_steps(thing.name) && thing.count == 1) {
      draft.gates.push_back({.kind = Obstacle::boulder, .thing = thing.name});
    }
  }
}

void adopt_openers(Draft& draft) {
  for (BriefGate& gate : draft.gates) {
    const DraftThing* opener = draft.find(gate.opener);
    const bool unworked = gate.kind == Obstacle::door || gate.kind == Obstacle::locked_door;
    if (opener != nullptr && unworked) {
      gate.kind = opener->read.is(ThingKind::lever) ? Obstacle::switch_door : Obstacle::locked_door;
    }
    if (opener != nullptr && gate.kind == Obstacle::bridge) gate.kind = Obstacle::drawbridge;
    if (opener != nullptr || (!has_switch(gate.kind) && gate.kind != Obstacle::locked_door)) continue;
    const DraftThing* door = draft.find(gate.thing);
    gate.opener =
        spare(draft, has_switch(gate.kind) ? is_control : is_key, door ? door->read.color : "", gate.guards);
  }
}

void gate_the_levers(Draft& draft) {
  const std::vector<BriefStep>& steps = draft.steps;
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    const DraftThing& lever = draft.thing(step->thing);
    if (step->verb != StepVerb::toggle || !is_control(lever) || draft.in_gates(lever.name)) continue;
    const bool leads_on =
        std::any_of(step, steps.end(), [](const BriefStep& later) { return later.verb != StepVerb::toggle; });
    if (!leads_on) continue;
    const auto bridge = std::ranges::find(draft.gates, Obstacle::bridge, &BriefGate::kind);
    if (bridge != draft.gates.end()) {
      bridge->kind = Obstacle::drawbridge;
      bridge->opener = lever.name;
    } else {
      draft.gates.push_back({.kind = Obstacle::switch_door, .count = lever.count, .opener = lever.name});
    }
  }
}

void gate_the_terrain(Draft& draft, const Request& request, const Setting& setting) {
  const auto add_first = [&](Obstacle kind, const TerrainAsset* terrain) {
    draft.gates.insert(draft.gates.begin(), {.kind = kind, .terrain = terrain->name});
  };
  const TerrainAsset* filler = &catalog().terrains[setting.palette.filler.terrain];
  const bool watery = setting.layout == Layout::river || setting.layout == Layout::islands;
  const bool wants_bridge = std::ranges::any_of(
      request.terrains, [](const TerrainAsset* terrain) { return terrain->kind == TerrainKind::bridge; });
  const TerrainAsset* spanned = setting.palette.filler.liquid ? filler : setting.liquid;
  for (BriefGate& gate : draft.gates) {
    if (has_terrain(gate.kind) && gate.kind != Obstacle::hazard && gate.terrain.empty())
      gate.terrain = spanned->name;
  }
  if ((watery || wants_bridge) && !draft.has(Obstacle::bridge) && !draft.has(Obstacle::drawbridge)) {
    add_first(Obstacle::bridge, spanned);
  }
  for (const TerrainAsset* terrain : request.avoided_terrains) {
    if (terrain == filler && setting.layout == Layout::maze) continue;
    const auto gate = std::ranges::find_if(draft.gates, [&](const BriefGate& other) {
      return other.terrain == terrain->name || (other.kind == Obstacle::hazard && other.terrain.empty());
    });
    if (gate == draft.gates.end()) {
      add_first(Obstacle::hazard, terrain);
    } else {
      gate->terrain = terrain->name;
    }
  }
}

}  // namespace

void add_implied_gates(Draft& draft, const Request& request, const Setting& setting) {
  gate_the_terrain(draft, request, setting);
  adopt_openers(draft);
  gate_the_doors(draft, request);
  gate_the_boulders(draft);
  adopt_openers(draft);
  if (request.brief.objective != Objective::any) gate_the_levers(draft);
}

}  // namespace mcpworld
