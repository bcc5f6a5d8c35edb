#include "runtime/generate/prompt/aims.h"

namespace mcpworld::prompt {
namespace {

// Whether the quest has no use for a thing yet, and could have.
bool is_idle(const Story& story, PropId id) {
  const Prop& thing = story.props[id];
  const bool emptied = std::ranges::any_of(story.events, [&](const Event& event) {
    return story.props[event.thing].inside == id && event.verb == StepVerb::take;
  });
  const bool holds_key = std::ranges::any_of(story.props, [&](const Prop& other) {
    return other.opener != kNoProp && story.props[other.opener].inside == id;
  });
  return thing.is_thing() && !holds_key && !thing.is(ThingKind::door) && !story.in_event(id) &&
         !story.is_opener(id) && !emptied && !thing.avoided && !thing.decoy && !thing.obstacle;
}

// Whether nothing is asked for but the opening of gates.
bool is_aimless(const Story& story) {
  return std::ranges::none_of(story.events, [&](const Event& event) {
    const Prop& thing = story.props[event.thing];
    return event.verb && !story.is_opener(event.thing) && !thing.is(ThingKind::door) && !thing.is_control();
  });
}

StepVerb natural_verb(const Prop& thing) {
  if (thing.is(ThingKind::lever)) return StepVerb::toggle;
  if (thing.is(ThingKind::container)) return StepVerb::open;
  return thing.is_portable() ? StepVerb::take : StepVerb::go_to;
}

void aim_at(Story& story, PropId id) {
  if (id == kNoProp || !is_idle(story, id)) return;
  std::vector<Event>& events = story.events;
  // A lever is pulled before anything else, and leaving comes last.
  const bool leaving = !events.empty() && events.back().verb == StepVerb::go_to &&
                       story.props[events.back().thing].is_destination();
  const auto follows = [&](const Event& event) {
    return event.thing > id || !story.props[event.thing].is_control();
  };
  const auto at =
      story.props[id].is_control() ? std::ranges::find_if(events, follows) : events.end() - (leaving ? 1 : 0);
  events.insert(at, {.verb = natural_verb(story.props[id]), .thing = id});
}

template <typename Test>
void aim_at_each(Story& story, Test test) {
  for (PropId id = 0; id < story.size(); ++id) {
    if (test(story.props[id])) aim_at(story, id);
  }
}

bool is_prize(const Prop& thing) {
  if (thing.is(ThingKind::container)) return thing.locked || thing.opener != kNoProp;
  return thing.is(ThingKind::key) || (thing.is(ThingKind::item) && thing.count != kSeveral);
}

bool is_sight(const Prop& thing) {
  return thing.count == 1 && (thing.is(ThingKind::container) || thing.is(ThingKind::landmark));
}

// "A coin and a chest": what is listed beside an empty container, or a bare altar, belongs there.
void stow_prizes(Story& story) {
  for (PropId id = 0; id < story.size(); ++id) {
    const Prop& store = story.props[id];
    const bool stand =
        store.is_thing() && store.asset == "altar" && std::ranges::count(story.props, id, &Prop::near) == 0;
    if (!(store.is(ThingKind::container) || stand) || store.count != 1 || is_prize(store) ||
        !is_idle(story, id) || std::ranges::count(story.props, id, &Prop::inside) > 0) {
      continue;
    }
    for (Event& event : story.events) {
      const Prop& prize = story.props[event.thing];
      const bool spare_key =
          prize.is(ThingKind::key) && !story.is_opener(event.thing) && story.events.size() > 1;
      if (event.verb != StepVerb::take || !(prize.is(ThingKind::item) || spare_key)) continue;
      event.verb = stand ? StepVerb::put_on : StepVerb::put_in;
      event.target = id;
    }
  }
}

// "Sokoban with three crates".
void push_stock(Story& story) {
  const PropId stock = story.latest(
      [](const Prop& each) { return each.is(ThingKind::pushable) || each.is(ThingKind::container); });
  const PropId target = story.latest([](const Prop& each) {
    return each.is_thing() && (each.asset == "target" || each.asset == "goal" || each.asset == "button");
  });
  if (stock == kNoProp) return;
  story.props[stock].obstacle = false;
  std::erase_if(story.events, [&](const Event& event) { return event.thing == stock; });
  story.events.push_back({.verb = StepVerb::push_onto, .thing = stock, .target = target});
}

}  // namespace

void add_unspoken_aims(Story& story) {
  const std::vector<Event>& events = story.events;
  if (story.brief.layout == Layout::warehouse && is_aimless(story)) push_stock(story);
  const bool described = is_aimless(story);
  aim_at_each(story, [](const Prop& thing) { return thing.is_control(); });
  aim_at_each(story, [](const Prop& thing) { return thing.kept; });
  if (described) {
    aim_at_each(story, [](const Prop& thing) { return thing.wanted && !thing.is_destination(); });
  }
  if (is_aimless(story)) aim_at_each(story, is_prize);

  const bool arrives = std::ranges::any_of(
      events, [&](const Event& event) { return story.props[event.thing].is_destination(); });
  if (!arrives && (described || events.back().verb != StepVerb::go_to)) {
    aim_at(story, story.latest([](const Prop& thing) { return thing.is_destination() && thing.count == 1; }));
  }
  if (is_aimless(story)) {
    aim_at_each(story, [](const Prop& thing) {
      return thing.is_portable() && thing.kind && !thing.is(ThingKind::lever);
    });
  }
  const bool only_switches = std::ranges::none_of(events, [&](const Event& event) {
    return event.verb && (event.target != kNoProp || !story.props[event.thing].is(ThingKind::lever));
  });
  if (only_switches) aim_at_each(story, is_sight);
  if (events.empty())
    aim_at(story,
           story.latest([](const Prop& thing) { return thing.is(ThingKind::scenery) && thing.count == 1; }));
  if (described) stow_prizes(story);

  // A chest is opened for what is in it.
  if (events.empty() || events.back().verb != StepVerb::open) return;
  const PropId opened = events.back().thing;
  aim_at_each(story, [&](const Prop& thing) { return thing.inside == opened && thing.is_portable(); });
}

}  // namespace mcpworld::prompt
