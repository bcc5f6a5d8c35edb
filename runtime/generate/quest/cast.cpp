// Makes a piece for each copy of each thing, and gives it the components that its part needs.
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/generate/quest/quest.h"

namespace mcpworld {
namespace {

void make_portable(EntitySpec& entity) {
  entity.components = (entity.components | kPickable) & ~(kStatic | kBlocking | kPushable);
}

Way way_of(Obstacle kind) {
  if (has_door(kind)) return Way::doorway;
  return kind == Obstacle::boulder ? Way::pushway : kind == Obstacle::hazard ? Way::ford : Way::span;
}

class Caster {
 public:
  Caster(Quest& quest, Draft& draft, const QuestContext& context)
      : quest_(quest), draft_(draft), context_(context), brief_(context.request.brief) {}

  void cast() {
    cast_heroes();
    for (const DraftThing& thing : draft_.things) {
      for (int copy = hero_called(thing.name) != kNone ? quest_.heroes : 0; copy < thing.count; ++copy)
        add_copy(thing);
    }
    quest_.zones.emplace_back();
    for (const BriefGate& gate : draft_.gates) cast_gate(gate);
    quest_.last_zone = static_cast<int>(draft_.gates.size());
    for (size_t step = 0; step < draft_.steps.size(); ++step) cast_step(static_cast<int>(step));
    for (const DraftThing& thing : draft_.things) fill_containers(thing);
    for (const DraftThing& thing : draft_.things) lock_and_set_beside(thing);
    for (const std::string& name : context_.request.avoided_things) cast_perils(name);
    fix_places();
  }

 private:
  EntitySpec& entity(int piece) { return quest_.entity(piece); }
  void ignore(std::string part, std::string why) {
    quest_.ignored.push_back({std::move(part), std::move(why)});
  }

  // A name that a step uses is that of a thing, even if a hero has it too.
  int hero_called(const std::string& name) const {
    for (int hero = 0; hero < quest_.heroes && !draft_.in_steps(name); ++hero) {
      if (quest_.pieces[hero].name == name) return hero;
    }
    return kNone;
  }

  void cast_heroes() {
    const std::vector<std::string> unnamed = {std::string(kUnnamedHero)};
    for (const std::string& name : brief_.heroes.empty() ? unnamed : brief_.heroes) {
      DraftThing hero{{.name = name}, read_name(name)};
      if (name == kUnnamedHero) hero.read.asset = nullptr;
      if (const DraftThing* declared = draft_.find(name)) hero.read.color = declared->read.color;
      Piece& piece = quest_.pieces[quest_.add_piece(hero, context_.setting.theme->hero)];
      piece.part = Part::hero;
      piece.entity.components = kTransform | kHolder;
    }
    quest_.heroes = static_cast<int>(quest_.pieces.size());
  }

  // For a noun that the catalog lacks: something that looks right for what is done with it.
  std::string_view usual_asset(const std::string& name) const {
    for (const BriefGate& gate : draft_.gates) {
      if (gate.thing == name) return gate.kind == Obstacle::boulder ? "block" : "door";
      if (gate.opener == name) return has_switch(gate.kind) ? "switch" : "key";
    }
    for (const DraftThing& other : draft_.things) {
      if (other.inside == name) return "crate";
      if (other.key == name) return "key";
    }
    // In the order of StepVerb.
    constexpr std::string_view kThings[] = {"flag",  "star",  "star",   "star", "star",
                                            "chest", "chest", "switch", "block"};
    constexpr std::string_view kTargets[] = {"", "", "basket", "altar", "statue", "", "", "", "target"};
    for (size_t i = draft_.steps.size(); i-- > 0;) {
      const BriefStep& step = draft_.steps[i];
      if (step.thing == name) return kThings[static_cast<int>(step.verb)];
      if (step.target == name) return kTargets[static_cast<int>(step.verb)];
    }
    return std::ranges::count(context_.request.avoided_things, name) > 0 ? "spikes" : "statue";
  }

  int add_copy(const DraftThing& thing) {
    return quest_.add_piece(thing, thing.read.asset != nullptr ? "" : usual_asset(thing.name));
  }

  std::vector<int> copies(std::string_view name) const {
    std::vector<int> found;
    for (int piece = quest_.heroes; piece < quest_.pieces.size(); ++piece) {
      if (quest_.pieces[piece].name == name) found.push_back(piece);
    }
    return found;
  }

  // A copy that has no part yet; a new one if there is none.
  int claim(const std::string& name, Part part) {
    int found = kNone;
    for (const int piece : copies(name)) {
      if (found == kNone && quest_.pieces[piece].part == Part::extra) found = piece;
    }
    if (found == kNone) found = add_copy(draft_.thing(name));
    quest_.pieces[found].part = part;
    return found;
  }

  void lock(int piece, int key) {
    make_portable(entity(key));
    entity(piece).locked_by = static_cast<EntityId>(key);
    entity(piece).flags = kLocked;
  }

  void cast_gate(const BriefGate& gate) {
    const int index = static_cast<int>(quest_.zones.size());
    QuestZone zone{.wish = {.parent = index - 1, .way = way_of(gate.kind)}, .gate = gate.kind};
    if (has_terrain(gate.kind)) {
      zone.wish.barrier = material_of(catalog().terrain(gate.terrain), context_.request);
    } else {
      zone.barrier = claim(gate.thing, Part::barrier);
      quest_.pieces[zone.barrier].opens = index;
      entity(zone.barrier).components =
          kTransform | (has_door(gate.kind) ? kOpenable | kBlocking : kPushable);
    }
    if (!gate.opener.empty()) {
      zone.opener = claim(gate.opener, Part::opener);
      quest_.pieces[zone.opener].opens = index;
      if (gate.kind == Obstacle::locked_door) lock(zone.barrier, zone.opener);
      if (has_switch(gate.kind)) entity(zone.opener).components |= kToggleable;
      if (gate.kind == Obstacle::switch_door) {
        entity(zone.opener).controls = {{.entity = static_cast<EntityId>(zone.barrier)}};
      }
    }
    quest_.zones.push_back(zone);
  }

  void cast_push(int index) {
    const BriefStep& step = draft_.steps[index];
    const bool clears_the_way = draft_.in_gates(step.thing);
    std::vector<int> boxes = copies(step.thing);
    std::erase_if(boxes, [&](int box) { return quest_.pieces[box].part != Part::extra; });
    if (clears_the_way && step.target.empty()) return;
    if (boxes.empty()) boxes.push_back(claim(step.thing, Part::pushed));
    const std::string target = step.target.empty() ? draft_.thing("target").name : step.target;
    for (const int box : boxes) {
      quest_.pieces[box].part = Part::pushed;
      entity(box).components = kTransform | kPushable;
      const int spot = claim(target, Part::prop);
      entity(spot).components = kTransform | kStatic;
      quest_.errands.push_back({StepVerb::push_onto, box, spot, index});
    }
  }

  void cast_step(int index) {
    const BriefStep& step = draft_.steps[index];
    if (step.verb == StepVerb::push_onto) return cast_push(index);
    std::vector<int> things = copies(step.thing);
    const auto in_gate = [&](int piece) { return quest_.pieces[piece].opens != kNone; };
    if (std::ranges::any_of(things, in_gate)) std::erase_if(things, std::not_fn(in_gate));
    const std::vector<int> targets = copies(step.target);
    // From one chest into the next.
    const size_t shift = draft_.thing(step.thing).inside == step.target ? 1 : 0;
    for (size_t i = 0; i < things.size(); ++i) {
      Errand errand{step.verb, things[i], targets.empty() ? kNone : targets[(i + shift) % targets.size()],
                    index};
      if (fit_to_barriers(errand)) add_errand(errand);
    }
  }

  // Whatever is done to a door means opening it, but for closing it and for ending at one that the
  // brief does not list as a gate. False if nothing is left to do.
  bool fit_to_barriers(Errand& errand) {
    const auto is_barrier = [&](int piece) {
      return piece != kNone && quest_.pieces[piece].part == Part::barrier;
    };
    if (is_barrier(errand.target) && errand.verb != StepVerb::put_next_to) {
      errand = {StepVerb::open, errand.target, kNone, errand.step};
    }
    if (!is_barrier(errand.thing)) return true;
    const Piece& door = quest_.pieces[errand.thing];
    const bool landmark = quest_.zones[door.opens].gate == Obstacle::door &&
                          std::ranges::count(brief_.gates, door.name, &BriefGate::thing) == 0;
    if (landmark && errand.verb == StepVerb::go_to && errand.step + 1 == draft_.steps.size()) return true;
    if (errand.verb != StepVerb::close) errand = {StepVerb::open, errand.thing, kNone, errand.step};
    return entity(errand.thing).is_door();
  }

  void add_errand(Errand errand) {
    for (const int piece : {errand.thing, errand.target}) {
      if (piece != kNone && quest_.pieces[piece].part == Part::extra) quest_.pieces[piece].part = Part::prop;
    }
    EntitySpec& thing = entity(errand.thing);
    const bool opens = errand.verb == StepVerb::open || errand.verb == StepVerb::close;
    if (errand.verb == StepVerb::toggle && thing.has(kOpenable)) errand.verb = StepVerb::open;
    if (opens && thing.has(kToggleable)) errand.verb = StepVerb::toggle;

    if (carries_thing(errand.verb)) make_portable(thing);
    if (errand.verb == StepVerb::put_in) entity(errand.target).components |= kContainer;
    if (errand.verb == StepVerb::put_on) entity(errand.target).components |= kSurface;
    if (errand.verb == StepVerb::toggle) thing.components |= kToggleable;
    if (opens && errand.verb != StepVerb::toggle && !thing.is_door())
      thing.components |= kContainer | kOpenable;
    quest_.errands.push_back(errand);
  }

  bool is_fixed(int piece) const {
    const Part part = quest_.pieces[piece].part;
    return part == Part::barrier || part == Part::pushed ||
           std::ranges::any_of(quest_.errands, [&](const Errand& errand) {
             return errand.verb == StepVerb::push_onto && errand.target == piece;
           });
  }

  void fill_containers(const DraftThing& thing) {
    if (thing.inside.empty()) return;
    const std::vector<int> containers = copies(thing.inside);
    size_t next = 0;
    for (const int piece : copies(thing.name)) {
      const int container = containers.empty() ? kNone : containers[next++ % containers.size()];
      if (container == kNone || is_fixed(piece) || is_fixed(container)) {
        return ignore(fmt::format("{} inside {}", thing.name, thing.inside),
                      "heroes, doors and what is pushed neither hold things nor start inside them");
      }
      if (container == piece || quest_.is_within(container, piece)) {
        throw InputError(
            fmt::format("things: {} is inside itself; change \"inside\"", in_quotes(thing.name)));
      }
      entity(container).components |= kContainer;
      entity(piece).parent = static_cast<EntityId>(container);
    }
  }

  // Whether a gate guards the one, while the other has to be reached before that gate.
  bool are_parted(int guarded, int other) const {
    const auto shares_place = [&](int piece, int with) { return quest_.host(piece) == quest_.host(with); };
    int latest_guard = 0;
    int earliest_opener = quest_.last_zone + 1;
    for (int piece = quest_.heroes; piece < quest_.pieces.size(); ++piece) {
      const Piece& each = quest_.pieces[piece];
      if (each.part == Part::opener && each.opens != kNone && shares_place(piece, other))
        earliest_opener = std::min(earliest_opener, each.opens);
      for (int gate = 1; gate <= quest_.last_zone && shares_place(piece, guarded); ++gate) {
        if (draft_.gates[gate - 1].guards == each.name) latest_guard = std::max(latest_guard, gate);
      }
    }
    return earliest_opener <= latest_guard;
  }

  void lock_and_set_beside(const DraftThing& thing) {
    if (!thing.locked && thing.key.empty() && thing.near.empty()) return;
    const std::vector<int> neighbours = copies(thing.near);
    for (const int piece : copies(thing.name)) {
      if (is_fixed(piece)) continue;
      if (thing.locked || !thing.key.empty()) lock_container(piece, thing.key);
      if (thing.near.empty()) continue;
      const int neighbour = !neighbours.empty()            ? neighbours[piece % neighbours.size()]
                            : hero_called(thing.near) == 0 ? 0
                                                           : kNone;
      if (neighbour != kNone && !is_fixed(neighbour) && quest_.host(neighbour) != piece &&
          entity(piece).parent == kNoEntity && !are_parted(piece, neighbour) &&
          !are_parted(neighbour, piece)) {
        quest_.pieces[piece].near = neighbour;
      } else {
        ignore(fmt::format("{} near {}", thing.name, thing.near), "the quest decides where one of them goes");
      }
    }
  }

  // With the key named; else with a spare one of the brief's, or a new one.
  void lock_container(int container, const std::string& named) {
    int key = kNone;
    for (int piece = quest_.heroes; piece < quest_.pieces.size() && key == kNone; ++piece) {
      const Piece& other = quest_.pieces[piece];
      const bool spare = piece != container && (other.part == Part::extra || other.part == Part::prop);
      if (spare && (named.empty() ? other.kind == ThingKind::key && !quest_.is_within(piece, container)
                                  : other.name == named)) {
        key = piece;
      }
    }
    if (key == kNone) key = quest_.add_piece({{.name = "key"}, read_name("key")}, "");
    if (quest_.is_within(key, container)) {
      throw InputError(fmt::format("things: {} is locked in the container that it opens; put it elsewhere",
                                   in_quotes(named)));
    }
    quest_.pieces[key].part = Part::opener;
    entity(container).components |= kContainer | kOpenable;
    lock(container, key);
  }

  void cast_perils(const std::string& name) {
    for (const int piece : copies(name)) {
      const bool holds = std::ranges::count(draft_.things, name, &DraftThing::inside) > 0;
      if (quest_.pieces[piece].part != Part::extra || holds || entity(piece).parent != kNoEntity) {
        return ignore("avoid " + name, "the quest needs it");
      }
      quest_.pieces[piece].part = Part::peril;
      // What can be taken, opened or switched stays so: that is the temptation.
      if ((entity(piece).components & (kPickable | kOpenable | kToggleable)) == 0)
        entity(piece).components = kTransform | kStatic;
    }
  }

  // Where a step starts and ends stays put; else the box could be brought to the gem.
  void fix_places() {
    for (const Errand& errand : quest_.errands) {
      if (errand.target != kNone) fix_place(errand.target);
      if (errand.verb == StepVerb::close) fix_place(errand.thing);
      // A scene's box has to stay portable, and gives nothing away by it.
      if (!is_put(errand.verb) && brief_.facing) continue;
      for (int outer = entity(errand.thing).parent; outer != kNoEntity; outer = entity(outer).parent)
        fix_place(outer);
    }
  }

  void fix_place(int piece) {
    EntitySpec& place = entity(piece);
    if (!place.has(kPickable)) return;
    const bool carried = quest_.pieces[piece].part == Part::opener ||
                         std::ranges::any_of(quest_.errands, [&](const Errand& errand) {
                           return errand.thing == piece && carries_thing(errand.verb);
                         });
    if (!carried)
      place.components = (place.components & ~kPickable) | (place.has(kContainer) ? kBlocking : 0);
    // With facing movement, a box that can be carried falls apart when it is opened.
    if (carried && brief_.facing && place.flags != kLocked) place.components &= ~kOpenable;
  }

  Quest& quest_;
  Draft& draft_;
  const QuestContext& context_;
  const Brief& brief_;
};

}  // namespace

void cast_pieces(Quest& quest, Draft& draft, const QuestContext& context) {
  Caster(quest, draft, context).cast();
}

}  // namespace mcpworld
