#include "runtime/generate/prompt/plot.h"

#include <utility>

#include "runtime/generate/prompt/gates.h"
#include "runtime/generate/prompt/setting.h"

namespace mcpworld::prompt {
namespace {

using Sort = Prop::Sort;

class Plot {
 public:
  explicit Plot(Story& story) : story_(story), brief_(story.brief), events_(story.events) {}

  void write() {
    choose_heroes();
    merge_groups();
    settle_arrivals();
    time_props();
    infer_contents();
    match_openers(story_);
    add_unspoken_goals();
    gates_ = find_gates(story_);
    for (const PropId id : gates_) brief_.gates.push_back(describe_gate(id, story_));
    write_steps();
    write_things();
    write_setting();
  }

 private:
  Prop& prop(PropId id) { return story_.props[id]; }
  PropId prop_count() const { return static_cast<PropId>(story_.props.size()); }
  bool is_gate(PropId id) const { return std::ranges::find(gates_, id) != gates_.end(); }
  bool is_opener(PropId id) const {
    return std::ranges::any_of(story_.props, [&](const Prop& other) { return other.opener == id; });
  }
  bool in_event(PropId id) const {
    return std::ranges::any_of(events_,
                               [&](const Event& event) { return event.thing == id || event.target == id; });
  }

  // Whether the quest has no use for a thing yet, and could have.
  bool is_idle(PropId id) {
    const Prop& thing = prop(id);
    const bool emptied = std::ranges::any_of(events_, [&](const Event& event) {
      return prop(event.thing).inside == id && event.verb == StepVerb::take;
    });
    return thing.is_thing() && !thing.is(ThingKind::door) && !in_event(id) && !is_opener(id) && !emptied &&
           !thing.avoided && !thing.decoy && !thing.obstacle;
  }

  // With no subject, the hero is the first character to whom nothing is done: "a knight in a maze".
  void choose_heroes() {
    const bool named = story_.latest([](const Prop& each) { return each.sort == Sort::hero; }) != kNoProp;
    bool first = !named;
    for (PropId id = 0; id < prop_count(); ++id) {
      Prop& hero = prop(id);
      const bool generic = hero.type == "agent" || hero.type == "player" || hero.type == "character";
      const bool free = hero.is_thing() && !in_event(id) && !hero.avoided && !hero.wanted;
      const bool candidate = hero.is(ThingKind::hero) || (story_.cooperative && hero.is(ThingKind::creature));
      if ((free && candidate && (first || (story_.cooperative && !named))) || (generic && hero.is_thing()))
        hero.sort = Sort::hero;
      if (hero.sort != Sort::hero) continue;
      first = false;
      const int count = hero.count != kSeveral ? hero.count : generic && !story_.cooperative ? 1 : 2;
      if (generic && count == 1 && (!story_.cooperative || named)) continue;
      const int room = kMaxBriefHeroes - static_cast<int>(brief_.heroes.size());
      brief_.heroes.insert(brief_.heroes.end(), within(count, 0, room, hero.source, story_), hero.name);
    }
    if (story_.cooperative && brief_.heroes.size() < 2)
      brief_.heroes.resize(2, brief_.heroes.empty() ? "agent" : std::string(brief_.heroes[0]));
    std::erase_if(events_, [&](const Event& event) { return prop(event.thing).sort == Sort::hero; });
  }

  // "Two doors, a red one and a blue one" are two doors, not four.
  void merge_groups() {
    for (PropId id = 0; id < prop_count(); ++id) {
      if (!prop(id).is_thing() || prop(id).count == 1 || prop(id).name != prop(id).type) continue;
      std::vector<PropId> members;
      for (PropId other = 0; other < prop_count(); ++other) {
        if (other != id && prop(other).is_thing() && prop(other).type == prop(id).type)
          members.push_back(other);
      }
      const int rest = prop(id).count - static_cast<int>(members.size());
      if (members.empty() || (prop(id).count == kSeveral && members.size() < 2)) continue;
      for (const PropId member : members) prop(member).locked |= prop(id).locked;
      if (rest > 0) {
        prop(id).count = rest;
      } else {
        story_.replace_group(id, members);
      }
    }
  }

  // "Go into the cave and ..." only sets the scene, but "... and reach the castle" needs something to reach.
  void settle_arrivals() {
    for (size_t i = events_.size(); i-- > 0;) {
      if (!events_[i].vague) continue;
      const bool last =
          std::none_of(events_.begin() + i + 1, events_.end(), [](const Event& event) { return event.verb; });
      const PropId place = events_[i].thing;
      if (!last) {
        events_.erase(events_.begin() + i);
      } else if (!prop(place).is_thing()) {
        const bool named =
            prop(place).sort == Sort::place && !prop(place).name.empty() && prop(place).name != "end";
        const std::string name = named ? prop(place).name : "goal";
        PropId marker = story_.latest([](const Prop& each) {
          return each.is_destination() || (each.is_thing() && each.wanted && !each.is(ThingKind::key));
        });
        if (marker == kNoProp || (named && name != "exit") ||
            (in_event(marker) && !prop(marker).is_destination()))
          marker = story_.implied(Sort::thing, name);
        if (prop(marker).is(ThingKind::item)) events_[i].verb = StepVerb::take;
        events_[i].thing = marker;
      }
    }
  }

  // What the hero deals with is met in the order of events; the rest keep their place in the text.
  void time_props() {
    for (size_t i = events_.size(); i-- > 0;) {
      const int met = events_[i].time * kMaxBriefItems + static_cast<int>(i);
      for (const PropId id : {events_[i].thing, events_[i].target}) {
        if (id != kNoProp) prop(id).met = met;
      }
    }
  }

  // "Open the chest and take the gem".
  void infer_contents() {
    for (size_t i = 0; i + 1 < events_.size(); ++i) {
      const Event &opening = events_[i], &taking = events_[i + 1];
      Prop& content = prop(taking.thing);
      const bool stored_there =
          std::ranges::any_of(events_, [&](const Event& event) { return event.target == opening.thing; });
      const bool placed = content.inside != kNoProp || content.near != kNoProp || content.ground != kNoProp;
      if (opening.verb == StepVerb::open && prop(opening.thing).is(ThingKind::container) &&
          taking.verb == StepVerb::take && !placed && !stored_there &&
          prop(opening.thing).opener != taking.thing && content.met > prop(opening.thing).met) {
        content.inside = opening.thing;
      }
    }
    // Nothing can be inside itself.
    for (PropId id = 0; id < prop_count(); ++id) {
      PropId outer = prop(id).inside;
      for (PropId depth = 0; outer != kNoProp && outer != id && depth < prop_count(); ++depth)
        outer = prop(outer).inside;
      if (outer == id) prop(id).inside = kNoProp;
    }
  }

  // A prompt that only describes still has a point: "a maze with a gem at the end".
  void add_unspoken_goals() {
    const auto add_each = [&](auto wanted) {
      for (PropId id = 0; id < prop_count(); ++id) {
        const Prop& goal = prop(id);
        if (!is_idle(id) || !wanted(goal)) continue;
        const StepVerb verb = goal.is_portable()              ? StepVerb::take
                              : goal.is(ThingKind::container) ? StepVerb::open
                              : goal.is(ThingKind::lever)     ? StepVerb::toggle
                                                              : StepVerb::go_to;
        // Whatever else there is to do comes before leaving.
        const bool leaving = !events_.empty() && events_.back().verb == StepVerb::go_to &&
                             prop(events_.back().thing).is_destination();
        events_.insert(events_.end() - (leaving ? 1 : 0), {.verb = verb, .thing = id});
      }
    };
    const auto aimless = [&] {
      return std::ranges::none_of(events_, [&](const Event& event) {
        const Prop& thing = prop(event.thing);
        return event.verb && !is_opener(event.thing) && !thing.is(ThingKind::door) && !thing.is_control();
      });
    };
    if (brief_.layout == Layout::warehouse && aimless()) push_stock();
    const bool described = aimless();
    // A lever that nothing refers to is there to be pulled, and before anything else.
    const size_t spoken = events_.size();
    for (PropId id = 0; id < prop_count(); ++id) {
      if (is_idle(id) && prop(id).is_control()) events_.push_back({.verb = StepVerb::toggle, .thing = id});
    }
    std::rotate(events_.begin(), events_.begin() + spoken, events_.end());
    if (described) add_each([](const Prop& goal) { return goal.wanted && !goal.is_destination(); });
    if (aimless())
      add_each([&](const Prop& goal) {
        return goal.is(ThingKind::key) || (goal.is(ThingKind::item) && goal.count != kSeveral) ||
               (goal.is(ThingKind::container) && (goal.locked || goal.opener != kNoProp));
      });
    const bool arrives =
        std::ranges::any_of(events_, [&](const Event& event) { return prop(event.thing).is_destination(); });
    if (!arrives && (described || events_.back().verb != StepVerb::go_to)) {
      bool first = true;
      add_each([&](const Prop& goal) {
        return goal.is_destination() && goal.count == 1 && std::exchange(first, false);
      });
    }
    if (aimless()) add_each([](const Prop& goal) { return goal.is(ThingKind::item); });
  }

  // "Sokoban with three crates".
  void push_stock() {
    const PropId stock = story_.latest(
        [](const Prop& each) { return each.is(ThingKind::pushable) || each.is(ThingKind::container); });
    const PropId target = story_.latest([](const Prop& each) {
      return each.is_thing() && (each.asset == "target" || each.asset == "goal" || each.asset == "button");
    });
    if (stock == kNoProp) return;
    prop(stock).obstacle = false;
    std::erase_if(events_, [&](const Event& event) { return event.thing == stock; });
    events_.push_back({.verb = StepVerb::push_onto, .thing = stock, .target = target});
  }

  // Whether a gate or a later step makes the hero do this anyway.
  bool is_implied(std::vector<Event>::const_iterator event) {
    const PropId id = event->thing;
    const auto later = [&](auto test) { return std::any_of(event + 1, events_.cend(), test); };
    const bool goes_on = later([](const Event& next) { return next.verb.has_value(); });
    if (later([&](const Event& next) {
          return next.verb == event->verb && next.thing == id && next.target == event->target;
        }))
      return true;
    switch (*event->verb) {
      case StepVerb::take:
        return is_opener(id) ||
               later([&](const Event& next) { return next.thing == id && next.verb && is_put(*next.verb); });
      case StepVerb::toggle: return is_opener(id);
      case StepVerb::open: return is_gate(id) && (goes_on || prop(id).count != 1);
      case StepVerb::go_to:
        return is_opener(id) || (is_gate(id) && goes_on) || later([&](const Event& next) {
                 return next.thing == id || next.target == id || prop(next.thing).inside == id;
               });
      case StepVerb::close:
      case StepVerb::push_onto: return false;
      default:
        // "Carry it to the crate and put it inside".
        return later([&](const Event& next) {
          return next.thing == id && next.verb && is_put(*next.verb) && next.target == event->target;
        });
    }
  }

  void write_steps() {
    size_t alternatives = 0;
    for (auto event = events_.cbegin(); event != events_.cend(); ++event) {
      if (!event->verb || !prop(event->thing).is_thing() || is_implied(event)) continue;
      if (brief_.steps.size() == kMaxBriefItems) {
        story_.ignore(prop(event->thing).source, "a brief has no room for more steps");
        continue;
      }
      const bool aimed =
          event->target != kNoProp && prop(event->target).is_thing() && event->target != event->thing;
      const StepVerb verb = is_put(*event->verb) && !aimed ? StepVerb::take : *event->verb;
      brief_.steps.push_back({verb, prop(event->thing).name, aimed ? prop(event->target).name : ""});
    }
    alternatives = std::ranges::count_if(events_, &Event::alternative);
    if (brief_.steps.size() < 2) return;
    if (alternatives + 1 == brief_.steps.size()) {
      brief_.objective = Objective::any;
    } else if (story_.ordered) {
      brief_.objective = Objective::in_order;
    }
    if (alternatives > 0 && brief_.objective != Objective::any)
      story_.ignore("or", "a choice cannot be mixed with other steps, so every step is required");
  }

  void write_things() {
    const auto name_of = [&](PropId id, Sort sort) {
      return id != kNoProp && prop(id).sort == sort ? prop(id).name : "";
    };
    for (PropId id = 0; id < prop_count(); ++id) {
      const Prop& thing = prop(id);
      if (thing.avoided && !in_event(id)) add_once(brief_.avoid, thing.name);
      if (!thing.is_thing() || thing.name.empty() || brief_.things.size() == kMaxBriefItems) continue;
      const bool counted_by_gate =
          is_gate(id) || std::ranges::any_of(gates_, [&](PropId gate) { return prop(gate).opener == id; });
      const bool locked = !is_gate(id) && (thing.opener != kNoProp ||
                                           (thing.locked && (thing.is(ThingKind::container) || !thing.kind)));
      brief_.things.push_back({.name = thing.name,
                               .type = thing.type,
                               .color = thing.color,
                               .count = counted_by_gate ? 1 : thing.count,
                               .inside = name_of(thing.inside, Sort::thing),
                               .near = thing.inside == kNoProp ? name_of(thing.near, Sort::thing) : "",
                               .terrain = name_of(thing.ground, Sort::terrain),
                               .locked = locked,
                               .key = locked && thing.opener != kNoProp && prop(thing.opener).is_portable()
                                          ? prop(thing.opener).name
                                          : ""});
      std::erase(brief_.without, thing.asset);
    }
  }

  void write_setting() {
    for (const BriefGate& gate : brief_.gates) {
      if (!gate.terrain.empty()) std::erase(brief_.avoid, gate.terrain);
      std::erase(brief_.without, gate.terrain);
    }
    // "A volcano with no lava".
    std::erase_if(brief_.terrains, [&](const std::string& terrain) { return has(brief_.without, terrain); });
    std::erase_if(brief_.avoid, [&](const std::string& name) { return has(brief_.without, name); });
    if (brief_.view_cone) brief_.view_radius.reset();
  }

  Story& story_;
  Brief& brief_;
  std::vector<Event>& events_;
  std::vector<PropId> gates_;
};

}  // namespace

void write_plot(Story& story) { Plot(story).write(); }

}  // namespace mcpworld::prompt
