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
    } else if (prop(id).is_destination()) {
      // "The key unlocks the exit": a door stands before it, and not one that has another use.
      PropId door = story_.implied(Sort::thing, "door");
      const auto other = [](PropId found, PropId meant) { return found != kNoProp && found != meant; };
      if (other(prop(door).opener, deed.tool) || other(prop(door).guards, id))
        door = story_.implied(Sort::thing, "gate");
      relations_.set_opener(door, deed.tool);
      prop(door).guards = id;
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

}  // namespace mcpworld::prompt
