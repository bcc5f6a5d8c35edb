#include "runtime/generate/prompt/plot.h"

#include "runtime/generate/prompt/aims.h"
#include "runtime/generate/prompt/gates.h"
#include "runtime/generate/prompt/implications.h"

namespace mcpworld::prompt {
namespace {

using Sort = Prop::Sort;

bool is_gate(const std::vector<PropId>& gates, PropId id) {
  return std::ranges::find(gates, id) != gates.end();
}

// "Put a key in a box, and a locked door before the goal" tells the designer what to do, not the hero.
void read_directions(Story& story) {
  for (auto event = story.events.begin(); event != story.events.end(); ++event) {
    Prop& thing = story.props[event->thing];
    if (event->verb == StepVerb::push_onto && event->target != kNoProp && story.is_opener(event->target)) {
      story.ignore(story.props[event->target].source,
                   "weight does not work a switch, so the hero has to work it too");
    }
    const bool used = std::any_of(story.events.begin(), event, [&](const Event& earlier) {
      return story.props[earlier.thing].opener == event->thing;
    });
    if (event->verb != StepVerb::put_in || !story.is_opener(event->thing) || used || !thing.indefinite) {
      continue;
    }
    if (thing.inside == kNoProp && story.props[event->target].inside == kNoProp &&
        story.props[event->target].opener != event->thing) {
      thing.inside = event->target;
      *event = {.verb = StepVerb::take, .thing = event->thing};
    }
  }
}

// Whether a gate or a later step makes the hero do this anyway.
bool is_implied(const Story& story, const std::vector<PropId>& gates,
                std::vector<Event>::const_iterator event) {
  const PropId id = event->thing;
  const auto later = [&](auto test) { return std::any_of(event + 1, story.events.cend(), test); };
  const bool goes_on = later([](const Event& next) { return next.verb.has_value(); });
  const auto repeats = [&](const Event& next) {
    return next.verb == event->verb && next.thing == id && next.target == event->target;
  };
  const auto is_elsewhere = [&](const Event& next) {
    return next.verb == StepVerb::go_to && next.thing != id;
  };
  if (event->verb != StepVerb::go_to && later(repeats)) return true;
  switch (*event->verb) {
    case StepVerb::take:
      // "Get the chest open".
      if (story.props[id].is(ThingKind::container) && story.props[id].asset != "box" &&
          event + 1 != story.events.cend() && event[1].thing == id && event[1].verb == StepVerb::open)
        return true;
      return story.is_opener(id) ||
             later([&](const Event& next) { return next.thing == id && next.verb && is_put(*next.verb); });
    case StepVerb::toggle: return story.is_opener(id);
    case StepVerb::open:
      return is_gate(gates, id) && (goes_on || story.props[id].count != 1 ||
                                    std::any_of(story.events.cbegin(), event, [&](const Event& earlier) {
                                      return earlier.verb && earlier.thing == story.props[id].guards;
                                    }));
    case StepVerb::go_to:
      // "The well, then the house, then the well again" is two visits.
      return story.is_opener(id) || (is_gate(gates, id) && goes_on) || later([&](const Event& next) {
               return (next.thing == id && (!repeats(next) || std::none_of(&*event, &next, is_elsewhere))) ||
                      next.target == id || story.props[next.thing].inside == id;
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

void write_steps(Story& story, const std::vector<PropId>& gates) {
  for (auto event = story.events.cbegin(); event != story.events.cend(); ++event) {
    if (!event->verb || !story.props[event->thing].is_thing() || is_implied(story, gates, event)) continue;
    if (story.brief.steps.size() == kMaxBriefItems) {
      story.ignore(story.props[event->thing].source, "a brief has no room for more steps");
      continue;
    }
    const bool aimed =
        event->target != kNoProp && story.props[event->target].is_thing() && event->target != event->thing;
    const StepVerb verb = is_put(*event->verb) && !aimed ? StepVerb::take : *event->verb;
    story.brief.steps.push_back(
        {verb, story.props[event->thing].name, aimed ? story.props[event->target].name : ""});
  }
  const size_t alternatives = std::ranges::count_if(story.events, &Event::alternative);
  if (story.brief.steps.size() < 2) return;
  if (alternatives + 1 == story.brief.steps.size()) {
    story.brief.objective = Objective::any;
  } else if (story.ordered) {
    story.brief.objective = Objective::in_order;
  }
  if (alternatives > 0 && story.brief.objective != Objective::any) {
    story.ignore("or", "a choice cannot be mixed with other steps, so every step is required");
  }
}

void write_things(Story& story, const std::vector<PropId>& gates) {
  const auto name_of = [&](PropId id, Sort sort) {
    return id != kNoProp && story.props[id].sort == sort ? story.props[id].name : "";
  };
  const std::string hero = story.brief.heroes.empty() ? std::string(kUnnamedHero) : story.brief.heroes[0];
  for (PropId id = 0; id < story.size(); ++id) {
    const Prop& thing = story.props[id];
    if (thing.avoided && !story.in_event(id)) add_once(story.brief.avoid, thing.name);
    if (!thing.is_thing() || thing.name.empty() || story.brief.things.size() == kMaxBriefItems) continue;
    const bool counted_by_gate = is_gate(gates, id) || std::ranges::any_of(gates, [&](PropId gate) {
                                   return story.props[gate].opener == id;
                                 });
    const bool locked =
        !is_gate(gates, id) &&
        (thing.opener != kNoProp || (thing.locked && (thing.is(ThingKind::container) || !thing.kind)));
    story.brief.things.push_back(
        {.name = thing.name,
         .type = thing.type,
         .color = thing.color,
         .count = counted_by_gate && !(thing.one_of_many && story.is_opener(id)) ? 1 : thing.count,
         .inside = name_of(thing.inside, Sort::thing),
         .near = thing.inside != kNoProp ? ""
                 : thing.at_start        ? hero
                                         : name_of(thing.near, Sort::thing),
         .terrain = name_of(thing.ground, Sort::terrain),
         .locked = locked,
         .key = locked && thing.opener != kNoProp && story.props[thing.opener].is_portable()
                    ? story.props[thing.opener].name
                    : ""});
    std::erase(story.brief.without, thing.asset);
  }
}

void write_setting(Story& story) {
  for (const BriefGate& gate : story.brief.gates) {
    if (!gate.terrain.empty()) std::erase(story.brief.avoid, gate.terrain);
    std::erase(story.brief.without, gate.terrain);
    if (gate.kind == Obstacle::drawbridge) std::erase(story.brief.without, "bridge");
  }
  // "A volcano with no lava".
  std::erase_if(story.brief.terrains,
                [&](const std::string& terrain) { return has(story.brief.without, terrain); });
  std::erase_if(story.brief.avoid, [&](const std::string& name) { return has(story.brief.without, name); });
  if (story.brief.view_cone) story.brief.view_radius.reset();
}

}  // namespace

void write_plot(Story& story) {
  draw_implications(story);
  match_openers(story);
  read_directions(story);
  add_unspoken_aims(story);
  const std::vector<PropId> gates = find_gates(story);
  for (const PropId id : gates) story.brief.gates.push_back(describe_gate(id, story));
  // "Six rooms, joined by doors".
  if (std::vector<BriefGate>& all = story.brief.gates; all.size() == 1 && all[0].count == kSeveral &&
                                                       story.props[gates[0]].is(ThingKind::door) &&
                                                       story.brief.rooms > 1)
    all[0].count = std::min(*story.brief.rooms - 1, kMaxBriefCount);
  write_steps(story, gates);
  write_things(story, gates);
  write_setting(story);
}

}  // namespace mcpworld::prompt
