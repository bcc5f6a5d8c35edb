#include "runtime/generate/prompt/gates.h"

#include <tuple>

#include "runtime/base/text.h"

namespace mcpworld::prompt {
namespace {

using Sort = Prop::Sort;

bool happens(const Story& story, StepVerb verb, PropId id) {
  return std::ranges::any_of(story.events,
                             [&](const Event& event) { return event.verb == verb && event.thing == id; });
}

// Whether `id` is `other`, or starts inside it.
bool lies_in(const Story& story, PropId id, PropId other) {
  for (size_t depth = 0; id != kNoProp && depth < story.props.size(); ++depth, id = story.props[id].inside) {
    if (id == other) return true;
  }
  return false;
}

// A bridge and what it spans are one gate, which is kept with the terrain.
void merge_bridge(Story& story) {
  if (!has(story.brief.terrains, "bridge")) return;
  const PropId bridge = story.implied(Sort::terrain, "bridge");
  PropId span = story.latest([](const Prop& prop) { return prop.is_gap() && prop.bridged; });
  if (span == kNoProp) span = story.latest([](const Prop& prop) { return prop.is_gap() && prop.obstacle; });
  if (span == kNoProp) span = story.latest([](const Prop& prop) { return prop.is_gap() && !prop.avoided; });
  if (span == kNoProp) span = story.latest([](const Prop& prop) { return prop.is_gap(); });
  if (span == kNoProp) {
    span = story.implied(Sort::terrain, has(story.brief.without, "water") ? "chasm" : "water");
  }
  const Prop& deck = story.props[bridge];
  Prop& gap = story.props[span];
  gap.obstacle = gap.bridged = true;
  gap.locked |= deck.locked;
  gap.count = std::max(gap.count, deck.count);
  gap.met = deck.met;
  if (gap.opener == kNoProp) gap.opener = deck.opener;
  if (gap.guards == kNoProp) gap.guards = deck.guards;
  story.props[bridge].opener = kNoProp;
  for (Event& event : story.events) {
    if (event.thing == bridge) event.thing = span;
  }
}

// "The exit is locked": it stands behind a door that is.
void lock_away(Story& story) {
  for (PropId id = 0; id < story.size(); ++id) {
    const Prop& held = story.props[id];
    if (!held.locked || !held.is_thing() || !held.kind || held.is(ThingKind::door) ||
        held.is(ThingKind::container)) {
      continue;
    }
    Prop& door = story.props[story.implied(Sort::thing, "door")];
    door.locked = true;
    door.guards = id;
  }
}

// "A button opens the chest": it opens a gate before the chest, since a brief's switches work no lids.
void gate_containers(Story& story) {
  for (PropId id = 0; id < story.size(); ++id) {
    Prop& chest = story.props[id];
    if (!chest.is(ThingKind::container) || chest.opener == kNoProp || !story.props[chest.opener].is_control())
      continue;
    Prop& gate = story.props[story.implied(Sort::thing, "gate")];
    if (gate.opener == kNoProp) gate.opener = chest.opener;
    if (gate.opener == chest.opener) gate.guards = id;
    story.ignore(chest.source, "a switch works no lid, so it opens a gate on the way there");
    chest.opener = kNoProp;
    chest.locked = false;
  }
}

// "Red and blue keys open matching doors": there is a door of each colour. Likewise for keys.
void match_colors(Story& story, ThingKind kind, ThingKind partner) {
  const PropId group = story.latest([&](const Prop& prop) {
    return prop.is(kind) && (prop.count != 1 || prop.one_each) && prop.color.empty();
  });
  std::vector<std::string> colors;
  for (const Prop& prop : story.props) {
    if (prop.is(partner) && !prop.color.empty()) add_once(colors, prop.color);
  }
  if (group == kNoProp || colors.size() < 2 || story.props[group].count > static_cast<int>(colors.size())) {
    return;
  }
  std::vector<PropId> members;
  for (const std::string& color : colors) {
    Prop member = story.props[group];
    member.name = color + '_' + member.type.substr(0, kMaxBriefNameBytes / 2);
    member.color = color;
    member.count = 1;
    member.opener = kNoProp;
    members.push_back(story.latest([&](const Prop& prop) { return prop.name == member.name; }));
    if (members.back() == kNoProp) members.back() = story.add(std::move(member));
  }
  story.replace_group(group, members);
}

// How unlikely it is that the tool opens the barrier; nothing if it cannot.
std::optional<int> mismatch(const Story& story, PropId barrier_id, PropId tool_id) {
  constexpr int kStep = 1 << 20;  // outweighs any distance
  const Prop &barrier = story.props[barrier_id], &tool = story.props[tool_id];
  const bool key = tool.is(ThingKind::key);
  if ((!key && !tool.is(ThingKind::lever)) || tool.avoided || tool.decoy || barrier.avoided ||
      (barrier.count == 1 && lies_in(story, tool_id, barrier.guards))) {
    return std::nullopt;
  }
  if (!barrier.color.empty() && !tool.color.empty()) {
    if (barrier.color != tool.color) return std::nullopt;
    if (barrier.is(ThingKind::door)) return -8 * kStep;
    // A red box beside a red key need have no lock.
    const bool has_lock =
        barrier.locked || barrier.asset == "chest" || happens(story, StepVerb::open, barrier_id);
    return barrier.is(ThingKind::container) && has_lock && !lies_in(story, tool_id, barrier_id)
               ? std::optional(-7 * kStep)
               : std::nullopt;
  }
  if (!key && !tool.is_control() && (!happens(story, StepVerb::toggle, tool_id) || tool.met > barrier.met)) {
    return std::nullopt;
  }
  int cost = std::abs(barrier.met - tool.met) + (tool.met > barrier.met ? kStep : 0);
  // "Key B" opens "door B", and what lies behind one gate is for another.
  const bool labelled = tool.name.size() > 2 && tool.name.end()[-2] == '_' &&
                        barrier.name.ends_with(tool.name.substr(tool.name.size() - 2));
  if (labelled || std::ranges::count(story.props, tool_id, &Prop::guards) > 0) cost -= 5 * kStep;
  const bool stored = std::ranges::any_of(
      story.events, [&](const Event& event) { return event.thing == tool_id && event.target != kNoProp; });
  // "Put the cheese on the plate".
  const bool holds = std::ranges::any_of(story.events, [&](const Event& event) {
    return event.target == tool_id && event.verb && is_put(*event.verb);
  });
  if (holds && !barrier.opens_by_deed) return std::nullopt;
  if (barrier.is(ThingKind::door)) {
    // "Go to the door and pick up the key", "open the door, then put a key in the box".
    const bool landmark = !barrier.obstacle && !happens(story, StepVerb::open, barrier_id);
    const bool done_with = !barrier.locked && story.in_event(barrier_id) && tool.met > barrier.met &&
                           (tool_id > barrier_id || story.in_event(tool_id));
    if (key && done_with && (landmark || stored)) return std::nullopt;
    // A switch can find something else to work, and a key cannot.
    if (key && barrier.asset == "door" && tool.met < barrier.met) return cost + 2 * kStep;
    return cost + (barrier.locked == key ? 2 : 4) * kStep;
  }
  if (barrier.is_gap() && barrier.obstacle && !key) return cost + (barrier.locked ? 2 : 4) * kStep;
  // A lever with nothing else to work bridges the river.
  if (barrier.is_gap() && tool.is_control() && !catalog().terrain(barrier.name)->deadly)
    return cost + 6 * kStep;
  if (!barrier.is(ThingKind::container) || !key || lies_in(story, tool_id, barrier_id)) return std::nullopt;
  if (barrier.locked) return cost + 2 * kStep;
  // "A key and a chest".
  if (story.events.empty() && barrier.asset == "chest") return cost + 7 * kStep;
  return happens(story, StepVerb::open, barrier_id) && tool.met < barrier.met && !stored
             ? std::optional(cost + 6 * kStep)
             : std::nullopt;
}

// What the hero first needs after passing the gate, unless the prompt says what is behind it.
PropId find_guarded(const Story& story, PropId gate) {
  const Prop& barrier = story.props[gate];
  if (barrier.guards != kNoProp && !lies_in(story, barrier.opener, barrier.guards)) return barrier.guards;
  const auto passing = std::ranges::find(story.events, gate, &Event::thing);
  const auto needed_earlier = [&](PropId id) {
    return lies_in(story, barrier.opener, id) || lies_in(story, id, barrier.opener) ||
           std::any_of(story.events.begin(), passing, [&](const Event& event) {
             return lies_in(story, event.thing, id) || event.target == id;
           });
  };
  for (auto event = passing; event != story.events.end(); ++event) {
    for (const PropId id : {event->thing, event->target}) {
      if (id == kNoProp || id == gate || !event->verb || needed_earlier(id)) continue;
      if (story.props[id].is_thing() && !story.props[id].is(ThingKind::door)) return id;
    }
  }
  return kNoProp;
}

}  // namespace

void match_openers(Story& story) {
  merge_bridge(story);
  lock_away(story);
  gate_containers(story);
  match_colors(story, ThingKind::door, ThingKind::key);
  match_colors(story, ThingKind::key, ThingKind::door);
  const auto count = story.size();
  // "A locked chest with a key" holds the key, which therefore opens something else.
  for (PropId id = 0; id < count; ++id) {
    if (lies_in(story, story.props[id].opener, id)) story.props[id].opener = kNoProp;
  }
  std::vector<std::tuple<int, PropId, PropId>> pairs;
  for (PropId barrier = 0; barrier < count; ++barrier) {
    for (PropId tool = 0; tool < count; ++tool) {
      if (const auto cost = mismatch(story, barrier, tool)) pairs.emplace_back(*cost, barrier, tool);
    }
  }
  std::ranges::sort(pairs);
  for (const auto& [cost, barrier, tool] : pairs) {
    if (story.props[barrier].opener != kNoProp || story.is_opener(tool)) continue;
    story.props[barrier].opener = tool;
    story.props[barrier].obstacle |= story.props[barrier].is_gap();
  }
  // "A locked door, a locked chest and two keys": the chest's key is one of the two.
  for (const Prop& lock : story.props) {
    const PropId keys = story.latest(
        [](const Prop& prop) { return prop.is(ThingKind::key) && prop.count > 1 && !prop.one_of_many; });
    if (keys != kNoProp && story.is_opener(keys) && lock.is(ThingKind::container) && lock.locked &&
        lock.opener == kNoProp && lock.count == 1)
      --story.props[keys].count;
  }
  // "You need the key to get out", "escape; the key is in a barrel": there is a lock for it.
  const bool escapes = std::ranges::any_of(
      story.events, [&](const Event& event) { return story.props[event.thing].name == "exit"; });
  const PropId key = story.latest([&](const Prop& prop) {
    return prop.is(ThingKind::key) &&
           (prop.used || (escapes && !prop.carried && !prop.decoy && !prop.avoided));
  });
  if (key != kNoProp && !story.is_opener(key) && !has(story.brief.without, "door") &&
      story.latest([](const Prop& prop) { return prop.is(ThingKind::door); }) == kNoProp) {
    const PropId door = story.implied(Sort::thing, "door");
    story.props[door].opener = key;
    story.props[door].met = std::ranges::max(story.props, {}, &Prop::met).met + 1;
  }
}

std::vector<PropId> find_gates(const Story& story) {
  std::vector<PropId> gates;
  for (PropId id = 0; id < story.size(); ++id) {
    const Prop& prop = story.props[id];
    const bool pushed = happens(story, StepVerb::push_onto, id);
    const bool door = prop.is(ThingKind::door) ||
                      (prop.is_thing() && !prop.kind && prop.opener != kNoProp && prop.obstacle);
    const bool boulder = prop.is_thing() && !pushed &&
                         (prop.obstacle || (prop.is(ThingKind::pushable) && prop.count == 1 &&
                                            !happens(story, StepVerb::take, id)));
    // "Go to the green door" leaves it shut.
    const bool landmark = door && !prop.obstacle && !prop.locked && prop.opener == kNoProp &&
                          !story.events.empty() && story.events.back().thing == id &&
                          story.events.back().verb == StepVerb::go_to && !happens(story, StepVerb::open, id);
    if ((door || boulder || (prop.is_gap() && prop.obstacle)) && !prop.decoy && !landmark &&
        !(prop.avoided && prop.is_thing())) {
      gates.push_back(id);
    }
  }
  std::ranges::sort(gates, {}, [&](PropId id) { return std::pair(story.props[id].met, id); });
  // A gate comes before the one whose key it guards.
  for (auto gate = gates.begin(); gate != gates.end(); ++gate) {
    const PropId guarded = story.props[*gate].guards;
    const auto later = std::find_if(gates.begin(), gate, [&](PropId id) {
      return guarded != kNoProp && (id == guarded || lies_in(story, story.props[id].opener, guarded));
    });
    std::rotate(later, gate, gate + 1);
  }
  return gates;
}

BriefGate describe_gate(PropId id, Story& story) {
  const Prop& barrier = story.props[id];
  const Prop* opener = barrier.opener != kNoProp ? &story.props[barrier.opener] : nullptr;
  BriefGate gate{.count = barrier.count};
  if (barrier.sort == Sort::terrain) {
    const bool hazard = catalog().terrain(barrier.name)->deadly && !barrier.bridged;
    gate.kind = opener != nullptr || barrier.locked ? Obstacle::drawbridge
                : hazard                            ? Obstacle::hazard
                                                    : Obstacle::bridge;
    gate.terrain = barrier.name;
  } else if (opener != nullptr) {
    gate.kind = opener->is(ThingKind::lever) ? Obstacle::switch_door : Obstacle::locked_door;
  } else {
    gate.kind = !barrier.is(ThingKind::door) ? Obstacle::boulder
                : barrier.locked             ? Obstacle::locked_door
                                             : Obstacle::door;
  }
  if (barrier.is_thing()) gate.thing = barrier.name;
  if (barrier.opens_by_deed && opener == nullptr)
    story.ignore(barrier.source, "only a key or a switch can work a door, so it is opened by hand");
  if (opener != nullptr) gate.opener = opener->name;
  if (opener != nullptr && !opener->one_of_many) {
    const std::string said = lowercase(opener->source);
    const bool master = said.starts_with("one ") || said.starts_with("a single") ||
                        said.starts_with("the same") || has_word(opener->name, "master");
    if (master && gate.count != 1)
      story.ignore(opener->source, "a key or switch works one gate, so each gate gets a copy of its own");
    if (opener->count != 1 && gate.count == 1) {
      story.ignore(opener->source, "a gate has one key or switch, so each gets a gate of its own");
    }
    if (opener->count > 1 || gate.count == 1) {
      gate.count = opener->count == kSeveral ? kSeveral : std::max(gate.count, opener->count);
    }
  }
  const PropId guarded = find_guarded(story, id);
  if (guarded != kNoProp && !story.props[guarded].is(ThingKind::door) && story.props[guarded].is_thing()) {
    gate.guards = story.props[guarded].name;
  }
  return gate;
}

}  // namespace mcpworld::prompt
