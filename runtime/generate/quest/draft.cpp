#include "runtime/generate/quest/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace mcpworld {
namespace {

int several(const Request& request, const DraftThing* thing, Rng& rng) {
  if (thing != nullptr && (thing->read.is(ThingKind::scenery) || thing->read.is(ThingKind::hazard)))
    return rng.between(4, 7);
  const int least = 2 + static_cast<int>(request.brief.difficulty.value_or(Difficulty::easy)) * 2 / 3;
  return rng.between(least, least + (request.brief.difficulty ? 1 : 2));
}

// One gate with "several doors" or "three keys" is as many gates as there are of those.
void settle_counts(Draft& draft, const Request& request, Rng& rng) {
  for (BriefGate& gate : draft.gates) {
    for (const std::string* name : {&gate.thing, &gate.opener}) {
      DraftThing* thing = draft.find(*name);
      if (thing == nullptr || thing->count == 1) continue;
      const bool alone = std::ranges::count_if(draft.gates, [&](const BriefGate& other) {
                           return other.thing == *name || other.opener == *name;
                         }) == 1;
      const bool follows = name == &gate.thing ? gate.count <= 1 : gate.count == kSeveral;
      if (alone && follows) gate.count = thing->count;
      if (thing->count == kSeveral) thing->count = 1;
    }
    if (gate.count == kSeveral) gate.count = several(request, nullptr, rng);
  }
  for (DraftThing& thing : draft.things) {
    if (thing.count == kSeveral) thing.count = several(request, &thing, rng);
  }
}

void fill_in(BriefGate& gate, Draft& draft, const Request& request, const Setting& setting) {
  const Theme& theme = *setting.theme;
  const std::string_view door = gate.kind == Obstacle::switch_door ? theme.gate : "door";
  if (has_terrain(gate.kind)) {
    gate.thing.clear();
    const TerrainAsset* given = catalog().terrain(gate.terrain);
    if (given == nullptr || request.is_safe(given)) {
      gate.terrain = (gate.kind == Obstacle::hazard ? setting.hazard : setting.liquid)->name;
    }
  } else if (gate.thing.empty()) {
    gate.thing = draft.add(gate.kind == Obstacle::boulder ? "boulder" : door);
  }
  if (!has_switch(gate.kind) && gate.kind != Obstacle::locked_door) {
    gate.opener.clear();
  } else if (gate.opener.empty()) {
    gate.opener = draft.add(has_switch(gate.kind) ? theme.lever : "key");
  }
}

}  // namespace

DraftThing* Draft::find(std::string_view name) {
  const auto found = std::ranges::find(things, name, &DraftThing::name);
  return found != things.end() ? &*found : nullptr;
}

DraftThing& Draft::thing(std::string_view name) {
  if (DraftThing* known = find(name)) return *known;
  return things.emplace_back(DraftThing{{.name = std::string(name)}, read_name(name)});
}

std::string Draft::add(std::string_view type) {
  std::string name(type);
  for (int number = 2; find(name) != nullptr; ++number) name = fmt::format("{}#{}", type, number);
  things.push_back({{.name = name}, read_name(type)});
  return name;
}

bool Draft::in_gates(std::string_view name) const {
  return std::ranges::any_of(
      gates, [&](const BriefGate& gate) { return gate.thing == name || gate.opener == name; });
}

bool Draft::in_steps(std::string_view name) const {
  return std::ranges::any_of(
      steps, [&](const BriefStep& step) { return step.thing == name || step.target == name; });
}

bool Draft::has(Obstacle kind) const {
  return std::ranges::find(gates, kind, &BriefGate::kind) != gates.end();
}

bool Draft::has(StepVerb verb) const {
  return std::ranges::find(steps, verb, &BriefStep::verb) != steps.end();
}

bool Draft::suits_helper(const BriefGate& gate) const {
  if (!has_switch(gate.kind) || gate.opener.empty()) return has_switch(gate.kind);
  const auto handles = [&](const BriefStep& step) {
    return step.target == gate.opener || (step.thing == gate.opener && step.verb != StepVerb::toggle);
  };
  const auto is_stowed = [&](const DraftThing& thing) {
    return thing.name == gate.opener && !thing.inside.empty();
  };
  return std::ranges::none_of(steps, handles) && std::ranges::none_of(things, is_stowed);
}

Draft make_draft(const Request& request, const Setting& setting, int extra_gates, Rng& rng) {
  Draft draft{.gates = request.brief.gates, .steps = request.brief.steps};
  for (const BriefThing& thing : request.brief.things) draft.things.push_back({thing, name_of(thing)});
  add_implied_gates(draft, request, setting);
  settle_counts(draft, request, rng);
  invent(draft, request, setting, extra_gates, rng);

  for (BriefGate& gate : std::exchange(draft.gates, {})) {
    fill_in(gate, draft, request, setting);
    const std::string guards = std::exchange(gate.guards, "");
    const int copies = std::exchange(gate.count, 1);
    draft.gates.insert(draft.gates.end(), copies, gate);
    draft.gates.back().guards = guards;
  }
  return draft;
}

}  // namespace mcpworld
