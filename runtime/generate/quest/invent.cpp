// Makes up the parts of a quest that the brief leaves open.
#include <algorithm>
#include <utility>

#include "runtime/generate/quest/draft.h"

namespace mcpworld {
namespace {

class Inventor {
 public:
  Inventor(Draft& draft, const Request& request, const Setting& setting, Rng& rng)
      : draft_(draft),
        request_(request),
        brief_(request.brief),
        setting_(setting),
        rng_(rng),
        level_(static_cast<int>(brief_.difficulty.value_or(Difficulty::easy))) {}

  void invent(int extra_gates) {
    const bool only_scenery = std::ranges::all_of(brief_.things, [](const BriefThing& thing) {
      return thing.count == kSeveral && name_of(thing).is(ThingKind::scenery);
    });
    const bool blank = only_scenery && brief_.steps.empty() && brief_.gates.empty() &&
                       setting_.layout != Layout::maze && setting_.layout != Layout::warehouse &&
                       request_.avoided_terrains.empty();
    if (draft_.steps.empty()) use_what_is_there();
    if (draft_.steps.empty()) make_up_steps(blank);
    if (blank) {
      const int usual = brief_.difficulty ? level_ * 3 / 2 + rng_.below(2) : rng_.between(1, 2);
      add_gates(usual + std::min(0, extra_gates), true);
    }
    if (brief_.difficulty == Difficulty::expert) mix_everything_in();
    add_gates(extra_gates, blank);
    give_each_helper_a_switch();
  }

 private:
  bool plain() const { return setting_.theme->plain(); }

  bool allows(Obstacle kind) const {
    const bool doors = !request_.forbids_thing("door");
    const bool levers = !plain() && !request_.forbids_thing("lever") && !request_.forbids_thing("switch");
    switch (kind) {
      case Obstacle::locked_door: return doors && !request_.forbids_thing("key");
      case Obstacle::door: return doors;
      case Obstacle::switch_door: return doors && levers && !request_.forbids_thing("gate");
      case Obstacle::drawbridge: return levers && allows(Obstacle::bridge);
      case Obstacle::bridge:
        return !request_.forbids(catalog().terrain("bridge")) &&
               !request_.forbids(catalog().terrain("water"));
      case Obstacle::boulder: return !request_.forbids_thing("boulder");
      case Obstacle::hazard: return !request_.forbids(catalog().terrain(setting_.theme->hazard));
    }
    return false;
  }

  // A new thing of the theme's, unlike any that the brief has.
  std::string add_themed(ThingKind kind, Components needed, std::string_view otherwise) {
    std::vector<const ThingAsset*> things = setting_.theme->things(kind);
    std::erase_if(things, [&](const ThingAsset* thing) {
      return (thing->components & needed) != needed || !thing->base.empty() || request_.forbids(thing) ||
             draft_.find(thing->name) != nullptr;
    });
    return draft_.add(things.empty() ? otherwise : rng_.pick(things)->name);
  }
  std::string add_container() {
    return add_themed(ThingKind::container, kOpenable, plain() ? "box" : "chest");
  }

  // The first thing of this kind that has no part to play yet.
  std::string idle(ThingKind kind) const {
    for (const DraftThing& thing : draft_.things) {
      const bool holds =
          std::ranges::find(draft_.things, thing.name, &DraftThing::inside) != draft_.things.end();
      const bool avoided = std::ranges::count(request_.avoided_things, thing.name) > 0;
      if (thing.read.is(kind) && !holds && !avoided && !draft_.in_gates(thing.name)) return thing.name;
    }
    return "";
  }

  void use_what_is_there() {
    std::vector<BriefStep>& steps = draft_.steps;
    for (const BriefGate& gate : draft_.gates) {
      if (gate.guards.empty() || draft_.in_gates(gate.guards) || draft_.in_steps(gate.guards)) continue;
      const bool item = draft_.thing(gate.guards).read.is(ThingKind::item);
      steps.push_back({item ? StepVerb::take : StepVerb::go_to, gate.guards});
    }
    if (!steps.empty()) return;
    const std::string pushable = idle(ThingKind::pushable);
    const std::string item = idle(ThingKind::item);
    const std::string container = idle(ThingKind::container);
    const std::string landmark = idle(ThingKind::landmark);
    if (!pushable.empty()) {
      steps.push_back({StepVerb::push_onto, pushable});
    } else if (setting_.layout == Layout::warehouse && !container.empty()) {
      steps.push_back({StepVerb::push_onto, container});
    } else if (!item.empty() && !container.empty()) {
      steps.push_back({StepVerb::put_in, item, container});
    } else {
      if (!item.empty()) steps.push_back({StepVerb::take, item});
      const auto locked = std::ranges::find_if(draft_.things, [&](const DraftThing& thing) {
        return (thing.locked || !thing.key.empty()) && !draft_.in_gates(thing.name);
      });
      if (locked != draft_.things.end()) steps.insert(steps.begin(), {StepVerb::open, locked->name});
      if (!landmark.empty()) steps.push_back({StepVerb::go_to, landmark});
      if (steps.empty() && !idle(ThingKind::key).empty())
        steps.push_back({StepVerb::take, idle(ThingKind::key)});
    }
  }

  void add_puzzle(std::string_view type, int count) {
    const std::string box = draft_.add(type);
    draft_.thing(box).count = count;
    draft_.steps.push_back({StepVerb::push_onto, box});
  }

  void make_up_steps(bool blank) {
    std::vector<BriefStep>& steps = draft_.steps;
    if (setting_.layout == Layout::warehouse)
      return add_puzzle("crate", (brief_.difficulty ? 1 + level_ : 2) + rng_.below(2));
    if (blank && level_ >= 2 && !plain() && allows(Obstacle::boulder) && rng_.percent(25 * level_ - 25)) {
      add_puzzle("block", level_ - 1);
    }
    const int plot = blank && !plain() && brief_.heroes.size() < 2 ? rng_.below(4) : 0;
    const std::string item = plot > 0 ? add_themed(ThingKind::item, kPickable, "gem") : "";
    if (plot >= 2) {
      steps.push_back({StepVerb::put_in, item, add_container()});
      return;
    }
    if (plot == 1) steps.push_back({StepVerb::take, item});
    steps.push_back({StepVerb::go_to, draft_.add(setting_.theme->goal)});
  }

  // Before any gate that guards something, since that one has to stay last.
  void add_gate(Obstacle kind) {
    std::vector<BriefGate>& gates = draft_.gates;
    const int latest =
        static_cast<int>(gates.size()) - (gates.empty() || gates.back().guards.empty() ? 0 : 1);
    gates.insert(gates.begin() + rng_.between(0, latest), {.kind = kind});
  }

  // More of what the brief has, so that a world about levers stays one about levers.
  void add_gates(int count, bool any_kind) {
    if (count <= 0) return;
    std::vector<Obstacle> kinds;
    for (const BriefGate& gate : draft_.gates) {
      if (!any_kind && gate.kind != Obstacle::door && gate.kind != Obstacle::bridge)
        kinds.push_back(gate.kind);
    }
    if (kinds.empty()) {
      kinds = {Obstacle::locked_door, Obstacle::locked_door, Obstacle::switch_door, Obstacle::drawbridge};
      if (level_ > 0 && !plain()) kinds.push_back(Obstacle::boulder);
      // No river runs through a house unasked.
      const bool dry = !setting_.theme->suits(*setting_.liquid);
      std::erase_if(kinds,
                    [&](Obstacle kind) { return !allows(kind) || (dry && kind == Obstacle::drawbridge); });
    }
    for (; count > 0 && !kinds.empty(); --count) add_gate(rng_.pick(kinds));
  }

  // Gives the first of a row of doors a key with a name of its own.
  void split_off_first(size_t index) {
    BriefGate& rest = draft_.gates[index];
    --rest.count;
    BriefGate first{.kind = rest.kind, .thing = rest.thing};
    if (DraftThing* keys = draft_.find(rest.opener)) {
      keys->count = std::max(1, keys->count - 1);
      const Name read = keys->read;
      first.opener = draft_.add(rest.opener);
      draft_.thing(first.opener).read = read;
    }
    draft_.gates.insert(draft_.gates.begin() + static_cast<ptrdiff_t>(index), std::move(first));
  }

  void mix_everything_in() {
    const auto add_if_missing = [&](Obstacle kind, bool present) {
      if (!present && !draft_.has(kind) && allows(kind)) add_gate(kind);
    };
    add_if_missing(Obstacle::locked_door, false);
    add_if_missing(Obstacle::switch_door, draft_.has(Obstacle::drawbridge));
    add_if_missing(Obstacle::boulder, draft_.has(StepVerb::push_onto));
    const bool nested = std::ranges::any_of(draft_.things, [&](const DraftThing& thing) {
      return !thing.inside.empty() && !draft_.find(thing.inside)->inside.empty();
    });
    if (nested || request_.forbids_thing("chest") || request_.forbids_thing("box")) return;
    for (size_t index = 0; index < draft_.gates.size(); ++index) {
      if (draft_.gates[index].kind != Obstacle::locked_door) continue;
      const DraftThing* key = draft_.find(draft_.gates[index].opener);
      if (key != nullptr && !key->inside.empty()) continue;
      if (draft_.gates[index].count > 1) split_off_first(index);
      BriefGate& gate = draft_.gates[index];
      if (gate.opener.empty()) gate.opener = draft_.add("key");
      std::string outermost = gate.opener;
      for (const std::string& container : {draft_.add("box"), add_container()}) {
        draft_.thing(std::exchange(outermost, container)).inside = container;
      }
      return;
    }
  }

  void give_each_helper_a_switch() {
    int missing = static_cast<int>(brief_.heroes.size()) - 1;
    for (const BriefGate& gate : draft_.gates) missing -= draft_.suits_helper(gate) ? gate.count : 0;
    for (BriefGate& gate : draft_.gates) {
      if (missing <= 0 || (gate.kind != Obstacle::door && gate.kind != Obstacle::bridge)) continue;
      gate.kind = gate.kind == Obstacle::door ? Obstacle::switch_door : Obstacle::drawbridge;
      missing -= gate.count;
    }
    for (; missing > 0; --missing) add_gate(Obstacle::switch_door);
  }

  Draft& draft_;
  const Request& request_;
  const Brief& brief_;
  const Setting& setting_;
  Rng& rng_;
  int level_;
};

}  // namespace

void invent(Draft& draft, const Request& request, const Setting& setting, int extra_gates, Rng& rng) {
  Inventor(draft, request, setting, rng).invent(extra_gates);
}

}  // namespace mcpworld
