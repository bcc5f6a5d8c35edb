#include "runtime/generate/prompt/implications.h"

#include <fmt/format.h>

#include <utility>

#include "runtime/generate/prompt/setting.h"

namespace mcpworld::prompt {
namespace {

using Sort = Prop::Sort;

bool is_generic(const Prop& hero) {
  return hero.type == "agent" || hero.type == "player" || hero.type == "character";
}

// With no subject, the hero is the first character to whom nothing is done: "a knight in a maze".
void choose_heroes(Story& story) {
  const bool named = story.latest([](const Prop& each) { return each.sort == Sort::hero; }) != kNoProp;
  bool first = !named;
  // "One player presses the button and the other player walks through".
  story.cooperative |= std::ranges::count_if(story.props, is_generic) > 1;
  for (PropId id = 0; id < story.size(); ++id) {
    Prop& hero = story.props[id];
    const bool generic = is_generic(hero);
    const bool free = hero.is_thing() && !story.in_event(id) && !hero.avoided && !hero.wanted;
    const bool opens_story = id == 0 && hero.count == 1 && !hero.decoy && !story.events.empty() &&
                             std::ranges::count(story.props, id, &Prop::near) == 0;
    const bool candidate =
        hero.is(ThingKind::hero) || ((story.cooperative || opens_story) && hero.is(ThingKind::creature));
    if ((free && candidate && (first || (story.cooperative && !named))) || (generic && hero.is_thing())) {
      hero.sort = Sort::hero;
    }
    if (hero.sort != Sort::hero) continue;
    first = false;
    const int count = hero.count != kSeveral ? hero.count : generic && !story.cooperative ? 1 : 2;
    if (generic && count == 1 && (!story.cooperative || named)) continue;
    const int room = kMaxBriefHeroes - static_cast<int>(story.brief.heroes.size());
    story.brief.heroes.insert(story.brief.heroes.end(), within(count, 0, room, hero.source, story),
                              hero.name);
  }
  if (story.cooperative && story.brief.heroes.size() < 2) {
    story.brief.heroes.resize(2, story.brief.heroes.empty() ? "agent" : std::string(story.brief.heroes[0]));
  }
  std::erase_if(story.events,
                [&](const Event& event) { return story.props[event.thing].sort == Sort::hero; });
}

// "Two doors, a red one and a blue one" are two doors, not four.
void merge_groups(Story& story) {
  for (PropId id = 0; id < story.size(); ++id) {
    if (!story.props[id].is_thing() || story.props[id].count == 1 ||
        story.props[id].name != story.props[id].type) {
      continue;
    }
    std::vector<PropId> members;
    for (PropId other = 0; other < story.size(); ++other) {
      if (other != id && story.props[other].is_thing() && story.props[other].type == story.props[id].type) {
        members.push_back(other);
      }
    }
    const int rest = story.props[id].count - static_cast<int>(members.size());
    if (members.empty() || (story.props[id].count == kSeveral && members.size() < 2)) continue;
    for (const PropId member : members) story.props[member].locked |= story.props[id].locked;
    if (rest > 0) {
      story.props[id].count = rest;
      // "Five keys, and only the blue one fits".
      story.props[id].decoy |=
          (story.props[id].is(ThingKind::key) || story.props[id].is_control()) && !story.is_opener(id) &&
          !story.in_event(id) &&
          std::ranges::any_of(members, [&](PropId member) { return story.is_opener(member); });
    } else {
      story.replace_group(id, members);
    }
  }
}

// "Grab all the things: a coin and a gem".
void spell_out_stuff(Story& story) {
  const PropId stuff = story.latest([](const Prop& prop) {
    return prop.is_thing() && prop.count == kSeveral && has({"thing", "item", "object"}, prop.name);
  });
  std::vector<PropId> members;
  for (PropId id = 0; id < story.size(); ++id) {
    if (story.props[id].is(ThingKind::item)) members.push_back(id);
  }
  if (stuff != kNoProp && members.size() > 1) story.replace_group(stuff, members);
}

// "Three nested boxes": each holds the one before, and what is in them is in the first.
void nest_containers(Story& story) {
  constexpr int kDeepest = 6;
  for (PropId id = story.size(); id-- > 0;) {
    Prop& innermost = story.props[id];
    if (!innermost.is(ThingKind::container) || !innermost.name.starts_with("nested_") ||
        innermost.count == 1 || innermost.count > kDeepest || story.size() + kDeepest > kMaxBriefItems)
      continue;
    const int depth = std::max(2, std::exchange(innermost.count, 1));
    Prop outer = innermost;
    for (int level = 2; level <= depth; ++level) {
      outer.name = fmt::format("{}_{}", innermost.name, level);
      const PropId inner = level == 2 ? id : story.size() - 1;
      story.props[inner].inside = story.add(outer);
    }
  }
}

// "Go into the cave and ..." only sets the scene, but "... and reach the castle" needs something to reach.
void settle_arrivals(Story& story) {
  for (size_t i = story.events.size(); i-- > 0;) {
    if (!story.events[i].vague) continue;
    const bool last = std::none_of(story.events.begin() + i + 1, story.events.end(),
                                   [](const Event& event) { return event.verb; });
    const PropId place = story.events[i].thing;
    const bool stays = std::any_of(story.events.begin() + i + 1, story.events.end(),
                                   [](const Event& event) { return event.verb == StepVerb::go_to; });
    if (!last && !stays && (story.props[place].name == "exit" || story.props[place].is_destination())) {
      // "Escape, using the key": leaving comes last.
      std::rotate(story.events.begin() + i, story.events.begin() + i + 1, story.events.end());
      story.events.back().vague = false;
      if (!story.props[place].is_thing()) story.events.back().thing = story.as_landmark(place);
    } else if (!last) {
      story.events.erase(story.events.begin() + i);
    } else if (!story.props[place].is_thing()) {
      const bool named = story.props[place].sort == Sort::place && !story.props[place].name.empty() &&
                         story.props[place].name != "end" && story.props[place].name != "start" &&
                         story.props[place].name != "hand";
      const std::string name = named ? story.props[place].name : "goal";
      PropId marker = story.latest([](const Prop& each) {
        return !each.carried &&
               (each.is_destination() || (each.is_thing() && each.wanted && !each.is(ThingKind::key)));
      });
      // "Get to the island, where the flag is".
      const bool marks_it = marker > place && !story.in_event(marker) && !story.props[place].is_building();
      if (marker == kNoProp || (named && name != "exit" && !marks_it) ||
          (story.in_event(marker) && !story.props[marker].is_destination())) {
        marker = named ? story.as_landmark(place) : story.implied(Sort::thing, name);
      }
      if (story.props[marker].is(ThingKind::item)) story.events[i].verb = StepVerb::take;
      story.events[i].thing = marker;
    }
  }
}

// What the hero deals with is met in the order of events; the rest keep their place in the text.
void time_props(Story& story) {
  for (size_t i = story.events.size(); i-- > 0;) {
    const int met = story.events[i].time * kMaxBriefItems + static_cast<int>(i);
    for (const PropId id : {story.events[i].thing, story.events[i].target}) {
      if (id != kNoProp) story.props[id].met = met;
    }
  }
}

// "Open the chest and take the gem".
void infer_contents(Story& story) {
  for (size_t i = 0; i + 1 < story.events.size(); ++i) {
    const Event &opening = story.events[i], &taking = story.events[i + 1];
    Prop& content = story.props[taking.thing];
    const bool stored_there =
        std::ranges::any_of(story.events, [&](const Event& event) { return event.target == opening.thing; });
    const bool placed = content.inside != kNoProp || content.near != kNoProp || content.ground != kNoProp;
    if (opening.verb == StepVerb::open && story.props[opening.thing].is(ThingKind::container) &&
        taking.verb == StepVerb::take && !placed && !stored_there &&
        story.props[opening.thing].opener != taking.thing && content.met > story.props[opening.thing].met) {
      content.inside = opening.thing;
    }
  }
  // What is to end in a container does not start there.
  for (const Event& event : story.events) {
    if (event.verb == StepVerb::put_in && event.target != kNoProp &&
        story.props[event.thing].inside == event.target && story.props[event.target].count == 1)
      story.props[event.thing].inside = kNoProp;
  }
  // Nothing can be inside itself.
  for (PropId id = 0; id < story.size(); ++id) {
    PropId outer = story.props[id].inside;
    for (PropId depth = 0; outer != kNoProp && outer != id && depth < story.size(); ++depth) {
      outer = story.props[outer].inside;
    }
    if (outer == id) story.props[id].inside = kNoProp;
  }
}

}  // namespace

void draw_implications(Story& story) {
  choose_heroes(story);
  merge_groups(story);
  spell_out_stuff(story);
  nest_containers(story);
  for (PropId id = 0; id < story.size(); ++id)
    story.props[id].avoided |= story.props[id].is(ThingKind::hazard) && !story.in_event(id);
  settle_arrivals(story);
  time_props(story);
  infer_contents(story);
}

}  // namespace mcpworld::prompt
