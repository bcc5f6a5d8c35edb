// The verbs that handle a thing: take, move, open, use and push.
#include <utility>

#include "runtime/base/text.h"
#include "runtime/generate/prompt/deeds.h"

namespace mcpworld::prompt {
using Sort = Prop::Sort;

void Deeds::take(PropId id) {
  if (!prop(id).is_thing()) return;
  // "Take the stairs", "get home".
  const bool goes = prop(id).is_destination() && prop(id).asset != "flag";
  if (goes || prop(id).asset == "house" || prop(id).asset == "boat" || prop(id).asset == "throne" ||
      prop(id).asset == "spaceship") {
    return go_to(id);
  }
  if (prop(id).is(ThingKind::door)) return pass(id);
  prop(id).carried = true;
  add(StepVerb::take, id);
}

// Take, carry and put: "take" with somewhere to go is "carry", and "put" with nowhere is "take".
void Deeds::move(PropId id, const Deed& deed) {
  // A block that goes in a bin or on a table has to be lifted.
  const bool lifted = !deed.targets.empty() &&
                      (prop(deed.targets[0]).is(ThingKind::container) || prop(deed.targets[0]).is_surface());
  if ((prop(id).is(ThingKind::pushable) || prop(id).obstacle) && !lifted &&
      (deed.act != Act::take || !deed.targets.empty())) {
    return push(id, deed);
  }
  // "Move the crate onto the switch".
  const bool heavy = prop(id).asset == "crate" || prop(id).asset == "barrel";
  const bool weighs = prop(id).is(ThingKind::container) && !deed.targets.empty() &&
                      (deed.act == Act::carry || heavy) &&
                      (prop(deed.targets[0]).is_control() || prop(deed.targets[0]).asset == "target");
  // "Move the rock to reach the chest".
  const bool clears = says("mov") && deed.targets.empty() && (heavy || prop(id).asset == "rock");
  if (deed.link == Link::aside || weighs || clears) return push(id, deed);
  // "Get rid of the bomb by dumping it in the barrel" says where only once.
  const auto puts_it = [&](const Event& event) {
    return event.thing == id && event.verb && is_put(*event.verb);
  };
  if (deed.act == Act::put && deed.targets.empty() && std::ranges::any_of(story_.events, puts_it)) return;
  // "Place an apple and a table" is said to the designer.
  if (deed.act == Act::put && deed.targets.empty() && prop(id).indefinite && !prop(id).carried) return;
  if (prop(id).is(ThingKind::lever) && deed.targets.empty() && deed.act == Act::put) {
    return add(StepVerb::toggle, id);
  }
  // "She left her notes in a locker" is how things stand.
  const std::string& verb = clause_->verb->word->text;
  if ((verb == "left" || verb == "hid" || verb == "hidden") && !deed.targets.empty() &&
      (deed.link == Link::in || !prop(id).carried)) {
    relations_.relate(id, deed.link, deed.targets[0]);
    prop(id).wanted = true;
    return;
  }
  for (const PropId tool : deed.means) {
    if (prop(tool).is_portable() || prop(tool).is(ThingKind::lever)) use(tool, deed);
  }
  take(id);
  for (const PropId way : deed.route) pass(way);
  if (deed.targets.empty()) return;
  const PropId target = deed.targets.front();
  const Prop& place = prop(target);
  const bool delivers = deed.link == Link::to;
  if (!prop(id).carried) return go_to(target);
  if (place.sort == Sort::terrain) {
    story_.ignore(place.source, "things are put on other things, not on terrain; a marker stands for it");
    const std::string noun = lowercase(place.source.substr(place.source.rfind(' ') + 1));
    const bool plain = noun.size() < kMaxBriefNameBytes / 2 &&
                       std::ranges::all_of(noun, [](char c) { return c >= 'a' && c <= 'z'; });
    const PropId marker = story_.implied(Sort::thing, (plain ? noun : place.name) + "_marker");
    if (catalog().terrain(prop(target).name)->kind == TerrainKind::ground) prop(marker).ground = target;
    add(StepVerb::put_on, id, marker);
  } else if (place.is(ThingKind::door) &&
             ((prop(id).is(ThingKind::key) && deed.link != Link::near && deed.link != Link::by) ||
              deed.link == Link::in || deed.link == Link::into)) {
    relations_.set_opener(target, id);
    add(StepVerb::open, target);
  } else if (place.sort == Sort::place && deed.act == Act::put && !place.name.empty() &&
             place.name != "end" && place.name != "hand" && deed.link == Link::into) {
    // "Toss the ring into the volcano".
    add(StepVerb::put_in, id, story_.as_landmark(target));
  } else if (place.sort == Sort::place && place.is_building()) {
    add(StepVerb::put_next_to, id, story_.as_landmark(target));
  } else if (!place.is_thing() || (delivers && place.is_destination() && place.asset != "flag")) {
    go_to(target);
  } else if (deed.link == Link::in || deed.link == Link::into ||
             (delivers && place.is(ThingKind::container))) {
    if (prop(id).is(ThingKind::key) && place.locked) relations_.set_opener(target, id);
    add(StepVerb::put_in, id, target);
  } else {
    const bool on = deed.link == Link::on || deed.link == Link::onto ||
                    (place.is_surface() && (delivers || deed.link == Link::at));
    add(on ? StepVerb::put_on : StepVerb::put_next_to, id, target);
  }
}

void Deeds::open(PropId id, const Deed& deed) {
  // "Open the way", "unlock the tower".
  if (prop(id).sort == Sort::place) id = story_.implied(Sort::thing, "door");
  if (prop(id).is(ThingKind::lever) || (prop(id).is_destination() && deed.act == Act::control)) {
    return add(StepVerb::toggle, id);
  }
  if (prop(id).is_destination()) {
    // "Unlock the exit": a door stands before it.
    const PropId way_out = id;
    id = story_.implied(Sort::thing, "door");
    prop(id).guards = way_out;
  }
  prop(id).locked |= deed.act == Act::unlock || prop(id).sort == Sort::terrain;
  for (const PropId tool : deed.means) relations_.set_opener(id, tool);
  if (prop(id).opener == kNoProp) relations_.set_opener(id, std::exchange(in_hand_, kNoProp));
  // "Pull the lever to open the door".
  if (prop(id).opener == kNoProp && clause_->joint == Joint::so && !story_.events.empty()) {
    const Event& cause = story_.events.back();
    if (cause.verb == StepVerb::toggle && (prop(id).is(ThingKind::door) || prop(cause.thing).is_control()))
      relations_.set_opener(id, cause.thing);
    prop(id).opens_by_deed = cause.verb && is_put(*cause.verb);
  }
  prop(id).sort == Sort::terrain ? pass(id) : add(StepVerb::open, id);
}

void Deeds::use(PropId id, const Deed& deed) {
  if (prop(id).is(ThingKind::lever) && !prop(id).is_portable()) {
    add(StepVerb::toggle, id);
  } else if (prop(id).is_portable() || prop(id).is(ThingKind::door)) {
    take(id);
  } else {
    return go_to(id);
  }
  in_hand_ = id;
  prop(id).used = true;
  if (deed.act != Act::use) return;
  for (const PropId target : deed.targets) {
    if (prop(target).is(ThingKind::door) || prop(target).is(ThingKind::container)) {
      open(target, {});
    } else {
      prop(target).is(ThingKind::lever) ? add(StepVerb::toggle, target) : go_to(target);
    }
  }
}

void Deeds::push(PropId id, const Deed& deed) {
  if (prop(id).is(ThingKind::lever)) return add(StepVerb::toggle, id);
  if (prop(id).is(ThingKind::door)) return open(id, deed);
  const PropId target = deed.targets.empty() ? kNoProp : deed.targets.front();
  if (target != kNoProp && prop(target).is_thing()) {
    prop(id).obstacle = false;
    return add(StepVerb::push_onto, id, target);
  }
  if (target != kNoProp && prop(target).sort == Sort::terrain) {
    story_.ignore(prop(target).source, "things are pushed onto other things, not into terrain");
  }
  const bool parks = deed.link != Link::aside && ((target != kNoProp && prop(target).sort == Sort::place) ||
                                                  story_.brief.layout == Layout::warehouse);
  prop(id).obstacle = !parks;
  add(parks ? std::optional(StepVerb::push_onto) : std::nullopt, id);
}

}  // namespace mcpworld::prompt
