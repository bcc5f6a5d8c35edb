#include "runtime/generate/prompt/deeds.h"

#include <utility>

#include "runtime/base/text.h"

namespace mcpworld::prompt {
using Sort = Prop::Sort;

void Deeds::add(std::optional<StepVerb> verb, PropId thing, PropId target, bool vague) {
  const auto later = std::ranges::upper_bound(story_.events, clause_->time, {}, &Event::time);
  story_.events.insert(later,
                       {verb, thing, target, clause_->time, vague, std::exchange(alternative_, false)});
  story_.usable |= clause_->verb->act != Act::other && (clause_->verb->act != Act::need || cast_.has_hero());
}

void Deeds::perform(Deed deed) {
  clause_ = deed.clause;
  alternative_ = clause_->joint == Joint::either;
  // "Take the gem but leave the coin".
  if (deed.act == Act::leave && !deed.objects.empty() && prop(deed.objects[0]).is(ThingKind::item)) {
    deed.act = Act::ignore;
  }
  if (deed.act == Act::cooperate) story_.cooperative = story_.usable = true;
  if (deed.act == Act::avoid || deed.act == Act::ignore || (clause_->negated && !deed.needs_tool)) {
    return forbid(deed);
  }
  if (deed.act == Act::other) return attempt(deed);
  if (deed.by_bystander) {
    // "The goblin that stole the gem": the hero is to get it back.
    for (const PropId id : deed.objects) prop(id).wanted = true;
    return;
  }
  if (deed.tool != kNoProp && deed.act >= Act::open && deed.act <= Act::need) return work_by_tool(deed);
  if (deed.act == Act::guide && !deed.objects.empty() && !cast_.has_hero()) {
    for (const PropId id : deed.objects) cast_.make_hero(id);
  }
  // "Get the robot to the exit".
  const bool sent =
      (deed.act == Act::take || deed.act == Act::carry) && (!deed.targets.empty() || !deed.route.empty());
  if (sent && deed.objects.size() == 1 && !cast_.has_hero()) {
    const Prop& object = prop(deed.objects[0]);
    if (object.is(ThingKind::hero) || (object.is_being() && deed.targets.empty())) {
      cast_.make_hero(deed.objects[0]);
    }
  }
  const bool had_objects = !deed.objects.empty();
  std::erase_if(deed.objects, [&](PropId id) { return prop(id).sort == Sort::hero; });
  if (deed.act <= Act::leave || deed.act == Act::touch || deed.act == Act::cooperate) return travel(deed);
  if (deed.objects.empty() && !had_objects && !deed.named_object) {
    // "Find the chest and open", "push through the snow".
    if (deed.act == Act::open || deed.act == Act::unlock || deed.act == Act::close) {
      deed.objects = {cast_.recall(Need::openable)};
    }
    const bool walks = says("mov") || says("return");
    if (!clause_->passive && ((deed.act == Act::put && !says("rest")) ||
                              (deed.act == Act::carry && !walks && !deed.targets.empty()) || says("bring"))) {
      deed.objects = {cast_.recall(Need::portable, deed.targets.empty() ? kNoProp : deed.targets[0])};
    }
    std::erase(deed.objects, kNoProp);
    if (deed.objects.empty() && deed.act == Act::unlock) deed.objects = {story_.implied(Sort::thing, "door")};
  }
  // "Put everything in the crate: ...". The things are yet to be named.
  if (deed.objects.empty() && deed.act == Act::put && !deed.targets.empty() &&
      prop(deed.targets[0]).is(ThingKind::container))
    return;
  // "A level about pushing".
  if (deed.act == Act::push && !had_objects && deed.route.empty() && deed.targets.empty() &&
      clause_->verb->form == Form::ing)
    deed.objects = {story_.implied(Sort::thing, "boulder")};
  if (deed.objects.empty()) return travel(deed);
  // "Open the crate and stow the bomb".
  if (deed.act == Act::put && deed.targets.empty() &&
      (says("sto") || says("stash") || says("pack") || says("insert") || says("deposit"))) {
    const PropId store = cast_.recall(Need::openable, deed.objects[0]);
    if (store != kNoProp && prop(store).is(ThingKind::container)) {
      deed.targets = {store};
      deed.link = Link::in;
    }
  }
  for (const PropId id : deed.objects) {
    handle(id, deed);
    alternative_ = deed.choice;
  }
}

void Deeds::handle(PropId id, const Deed& deed) {
  const bool opens = deed.act == Act::open || deed.act == Act::unlock || deed.act == Act::control;
  if (!prop(id).is_thing() && !opens) {
    // "Take the bridge", "find the centre".
    if (prop(id).sort == Sort::terrain) pass(id);
    if (prop(id).sort == Sort::terrain && deed.act == Act::toggle) prop(id).locked = true;
    if (deed.act == Act::find && prop(id).sort == Sort::place && !prop(id).name.empty()) go_to(id);
    for (const PropId target : deed.targets) go_to(target);
    return;
  }
  switch (deed.act) {
    case Act::find:
      prop(id).is_portable() ? take(id) : go_to(id);
      for (const PropId target : deed.targets) relations_.set_opener(target, id);
      return;
    case Act::need:
      if (prop(id).is_portable() || prop(id).is(ThingKind::lever)) use(id, deed);
      return;
    case Act::use: return use(id, deed);
    case Act::fill:
      for (const PropId content : deed.means) {
        if (prop(content).is_thing())
          add(prop(id).asset == "table" ? StepVerb::put_on : StepVerb::put_in, content, id);
      }
      return;
    case Act::close:
      // "The door is closed with a key".
      if (!clause_->passive || deed.means.empty()) return add(StepVerb::close, id);
      return relations_.set_opener(id, deed.means[0]);
    case Act::toggle:
      if (prop(id).is(ThingKind::door) || prop(id).is(ThingKind::container)) return open(id, deed);
      if (prop(id).is(ThingKind::pushable)) return push(id, deed);
      for (const PropId tool : deed.means) take(tool);
      // "Disable the lasers at the console".
      if (!prop(id).is(ThingKind::lever) && prop(id).near != kNoProp &&
          prop(prop(id).near).is(ThingKind::lever)) {
        id = std::exchange(prop(id).near, kNoProp);
      }
      return add(StepVerb::toggle, id);
    case Act::push: return push(id, deed);
    default: return opens ? open(id, deed) : move(id, deed);
  }
}

// "Don't touch the lava", "ignore the red ball".
void Deeds::forbid(const Deed& deed) {
  for (const auto* list : {&deed.objects, &deed.targets, &deed.route}) {
    for (const PropId id : *list) {
      if (deed.act == Act::use || deed.act == Act::need || deed.act == Act::ignore ||
          (deed.act == Act::other && prop(id).is_thing())) {
        prop(id).decoy = true;
      } else if (list == &deed.targets && deed.act == Act::avoid) {
        go_to(id);
      } else {
        relations_.avoid(id);
      }
    }
  }
}

// "The lever opens the gate", "the door needs a key".
void Deeds::work_by_tool(const Deed& deed) {
  for (const PropId id : deed.objects) {
    const Prop& tool = prop(deed.tool);
    const bool has_lock = !tool.is_thing() || !tool.kind || tool.is(ThingKind::door) ||
                          tool.is(ThingKind::container) || tool.is_destination();
    if (deed.act == Act::need && !has_lock && prop(id).is_portable()) {
      // "The generator needs a battery".
      move(id, {.act = Act::carry, .targets = {deed.tool}, .link = Link::to});
    } else if (deed.act == Act::need) {
      prop(id).used = true;
      relations_.set_opener(deed.tool, id);
    } else if (prop(id).sort == Sort::place) {
      relations_.set_opener(story_.implied(Sort::thing, "door"), deed.tool);
    } else {
      relations_.set_opener(id, deed.tool);
      if (prop(id).is(ThingKind::container)) add(StepVerb::open, id);
    }
  }
}

void Deeds::travel(const Deed& deed) {
  for (const PropId id : deed.means) {
    if (prop(id).sort == Sort::terrain) {
      pass(id);
    } else if (prop(id).is(ThingKind::lever) || (prop(id).is(ThingKind::key) && !deed.route.empty())) {
      use(id, deed);
    } else if (prop(id).is_portable() && (deed.act != Act::roam && deed.act != Act::cross)) {
      take(id);
    }
  }
  const bool crosses = deed.act == Act::cross || deed.act == Act::leave || !deed.targets.empty();
  for (const PropId id : deed.route) pass(id);
  if (deed.act == Act::cross && !deed.named_object && deed.route.empty() &&
      clause_->verb->word->text.find("cross") != std::string::npos) {
    const PropId gap = story_.latest([](const Prop& each) { return each.is_gap() || each.is_bridge(); });
    pass(gap != kNoProp ? gap : story_.implied(Sort::terrain, "water"));
  }
  bool arrived = !deed.targets.empty();
  for (const PropId id : deed.objects) {
    if (deed.act == Act::cooperate && !prop(id).is_thing()) continue;
    if (deed.act == Act::roam) {
      if (prop(id).is(ThingKind::container)) add(StepVerb::open, id);
    } else if (prop(id).is_destination() && deed.targets.empty()) {
      go_to(id);
      arrived = true;
    } else if (crosses ||
               (deed.act == Act::enter && !prop(id).is(ThingKind::landmark) && !prop(id).is_building()) ||
               (prop(id).sort == Sort::terrain && !says("reach"))) {
      pass(id);
    } else {
      go_to(id);
    }
    alternative_ = deed.choice;
  }
  for (const PropId id : deed.targets) {
    // "Go back for the gem".
    deed.link == Link::about&& prop(id).is_portable() && !says("head") ? take(id) : go_to(id);
    alternative_ = deed.choice;
  }
  const auto ends_there = [&](PropId id) { return prop(id).is_destination(); };
  if (deed.act == Act::leave && !arrived && std::ranges::none_of(deed.route, ends_there)) {
    const PropId way_out = story_.latest([](const Prop& thing) { return thing.is_destination(); });
    add(StepVerb::go_to, way_out != kNoProp ? way_out : story_.implied(Sort::place, "exit"), kNoProp, true);
  }
}

// A verb that cannot be honoured: the hero does the nearest thing, which is to go there.
void Deeds::attempt(const Deed& deed) {
  const Word& verb = *clause_->verb->word;
  if (!verb.is(Role::feat)) story_.ignore(verb.source, "this verb is not known, so its meaning is guessed");
  if (deed.by_bystander || deed.tool != kNoProp) return;
  for (const PropId id : deed.means) {
    if (prop(id).is_portable()) take(id);
  }
  for (const PropId id : deed.route) pass(id);
  bool moved = false;
  for (const PropId id : deed.objects) {
    if (prop(id).is_portable()) {
      move(id, deed);
      moved = true;
      story_.usable |= !deed.targets.empty() && deed.link != Link::to;
    } else if (prop(id).is(ThingKind::lever)) {
      add(StepVerb::toggle, id);
    } else if (prop(id).is(ThingKind::container)) {
      add(StepVerb::open, id);
    } else if (prop(id).is_thing() && !prop(id).is(ThingKind::door)) {
      go_to(id);
    } else {
      pass(id);
    }
  }
  if (moved) return;
  for (const PropId id : deed.targets) go_to(id);
}

void Deeds::go_to(PropId id) {
  if (prop(id).sort == Sort::hero) return;
  // To "get to the treasure" is to have it.
  if (prop(id).is(ThingKind::item) && says("get")) return take(id);
  if (prop(id).asset == "button" && (says("step") || says("stand"))) {
    return add(StepVerb::toggle, id);
  }
  add(StepVerb::go_to, id, kNoProp, !prop(id).is_thing());
}

void Deeds::pass(PropId id) {
  Prop& passed = prop(id);
  if (passed.sort == Sort::place || passed.sort == Sort::hero) return;
  if (passed.is_destination()) return go_to(id);
  if (passed.is(ThingKind::creature) || passed.is(ThingKind::hazard)) return relations_.avoid(id);
  if (passed.is_thing() && !passed.is(ThingKind::door) && !passed.is(ThingKind::pushable)) return;
  passed.obstacle = true;
  if (passed.opener == kNoProp) relations_.set_opener(id, in_hand_);
  if (passed.opener != kNoProp) in_hand_ = kNoProp;
  add(std::nullopt, id);
}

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
    if (cause.verb == StepVerb::toggle && prop(id).is(ThingKind::door))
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
