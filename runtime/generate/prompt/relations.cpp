#include "runtime/generate/prompt/relations.h"

#include <fmt/format.h>

#include <utility>

#include "runtime/base/text.h"
#include "runtime/generate/prompt/setting.h"

namespace mcpworld::prompt {
namespace {

using Sort = Prop::Sort;

Need need_of(const Part& part) {
  switch (part.link) {
    case Link::behind:
    case Link::across: return Need::barrier;
    case Link::as: return Need::actor;
    case Link::holding: return Need::sought;
    default: return Need::any;
  }
}

bool is_quality(const Part& part) {
  return part.link == Link::none && part.nouns.size() == 1 && part.nouns[0]->head == nullptr &&
         !part.nouns[0]->pronoun && !part.negated;
}

bool is_tool(const Prop& prop) { return prop.is(ThingKind::key) || prop.is(ThingKind::lever); }

}  // namespace

std::vector<PropId> Relations::refer(const Part& part, Need need, PropId other) {
  std::vector<PropId> ids;
  bool denied = part.negated && part.link == Link::none;
  for (const Noun* noun : part.nouns) {
    // "No lava or water", but "no lava and a key".
    denied = noun->denied ||
             (denied && noun->article == Article::none && !noun->count && (part.choice || part.negated));
    if (denied || part.link == Link::without || (part.negated && part.link == Link::holding)) {
      cast_.deny(*noun);
    } else if (need == Need::portable &&
               (noun->pronoun == Pronoun::them || (noun->pronoun && lowercase(noun->source) == "they"))) {
      std::ranges::copy(cast_.recall_several(other), std::back_inserter(ids));
    } else {
      const bool holds = (part.link == Link::in || part.link == Link::from) && noun->pronoun;
      const PropId id = cast_.refer(*noun, holds ? Need::target : need, part.link, other);
      // "Two rooms with a door between; the key is in the first one".
      if (id == kNoProp || (holds && noun->pronoun == Pronoun::one && story_.props[id].is(ThingKind::door)))
        continue;
      ids.push_back(id);
    }
  }
  last_ = ids.empty() ? kNoProp : ids.back();
  if (!ids.empty() && (story_.props[last_].sort != Sort::place || story_.props[last_].is_building())) {
    if (story_.props[last_].is_thing() || part.link == Link::none || part.link == Link::with) {
      anchors_ = {last_};
    }
  } else if (part.link == Link::none) {
    anchors_.clear();
  }
  return ids;
}

std::vector<PropId> Relations::describe(std::span<const Part> parts, Need subject_need) {
  std::vector<PropId> subjects;
  // "[Behind the door] lies a gem".
  std::vector<std::pair<Link, PropId>> fronted;
  for (const Part& part : parts) {
    if (part.link != Link::none) {
      if (subjects.empty() && &part == parts.data() && !part.predicate) anchors_.clear();
      const bool early = subjects.empty() && anchors_.empty();
      describe(part, subjects);
      // "Each room has a gem".
      const bool shared_out =
          part.link == Link::holding && !parts[0].nouns.empty() && parts[0].nouns.back()->each;
      if (shared_out && last_ != kNoProp)
        give_one_each(last_, subjects.empty() ? story_.implied(Sort::place, "") : subjects.back());
      if (early) {
        fronted.emplace_back(
            part.link,
            part.nouns.empty() ? cast_.recall(part.link == Link::in ? Need::target : Need::barrier) : last_);
      }
    } else if (is_quality(part)) {
      describe(part, subjects);
    } else if (!part.nouns.empty()) {
      const bool is_it = part.nouns[0]->pronoun == Pronoun::it || part.nouns[0]->pronoun == Pronoun::one;
      const std::vector<PropId> earlier = std::exchange(
          subjects, refer(part, is_it && subject_need != Need::actor ? Need::any : subject_need));
      if (part.predicate && earlier.size() == 1 && subjects.size() == 1)
        subjects = {equate(earlier[0], subjects[0])};
      for (const PropId id : subjects) story_.props[id].decoy |= part.negated;
      for (const auto& [link, other] : fronted) {
        for (const PropId id : subjects) relate(id, link, other);
      }
      fronted.clear();
    }
  }
  return subjects;
}

void Relations::describe(const Part& part, const std::vector<PropId>& subjects) {
  const std::vector<PropId> anchors = part.predicate && !subjects.empty() ? subjects : anchors_;
  if (is_quality(part)) return set_quality(*part.nouns[0], anchors);
  const PropId first = anchors.empty() ? kNoProp : anchors.back();
  std::vector<PropId> others = refer(part, need_of(part), first);
  if (part.nouns.empty() && part.link == Link::in) others = {cast_.recall(Need::target, first)};
  if (part.nouns.empty() && part.link == Link::behind) others = {cast_.recall(Need::barrier, first)};
  if (part.negated) {
    // "The red button, not the green one".
    for (const PropId other : others) {
      if (other != kNoProp && part.link == Link::none) story_.props[other].decoy = true;
    }
    return;
  }
  if (part.nouns.empty() && part.link == Link::guarding) {
    for (const PropId id : anchors) set_guard(id, kNoProp);
  }
  for (const PropId other : others) {
    if (part.link == Link::as && other != kNoProp &&
        (story_.props[other].is_being() || !story_.props[other].kind)) {
      cast_.make_hero(other);
    }
    // "Rooms, each locked with a key".
    if (anchors.empty() && part.link == Link::needing && other != kNoProp && is_tool(story_.props[other])) {
      set_opener(story_.implied(Sort::thing, "door"), other);
    }
    if (anchors.empty() && part.link == Link::guarding && part.passive) set_guard(other, kNoProp);
    for (const PropId id : anchors) {
      if (!part.nouns.empty() && part.nouns[0]->each && part.link <= Link::behind) give_one_each(id, other);
      part.passive&& part.link != Link::with ? relate(other, part.link, id) : relate(id, part.link, other);
    }
  }
  // "A door blocks [the way] to the exit" is still about the door.
  if (part.link == Link::guarding &&
      (part.passive || others.empty() || !story_.props[others[0]].is_thing())) {
    anchors_ = anchors;
  }
}

// "The goal is a chest", "the gem is the goal": they are one thing.
PropId Relations::equate(PropId subject, PropId predicate) {
  const auto is_aim = [&](PropId id) {
    return has({"goal", "finish", "exit", "way_out"}, story_.props[id].name) && !story_.in_event(id);
  };
  if (is_aim(subject) == is_aim(predicate)) return predicate;
  const PropId id = is_aim(subject) ? predicate : subject;
  Prop& thing = story_.props[id];
  if (!thing.is_thing() || thing.name.size() > kMaxBriefNameBytes / 2) return predicate;
  const PropId aim = is_aim(subject) ? subject : predicate;
  if (thing.is(ThingKind::door)) return predicate;
  thing.name = story_.props[aim].name + '_' + thing.name;
  story_.replace_group(aim, {id});
  thing.wanted = true;
  anchors_ = {last_ = id};
  return id;
}

// "The door is locked", "it is red", "very hard".
void Relations::set_quality(const Noun& noun, const std::vector<PropId>& subjects) {
  const bool of_things = !subjects.empty() && story_.props[subjects.back()].is_thing();
  if (of_things &&
      std::ranges::any_of(noun.modifiers, [](const Word* word) { return word->is(Role::decoy); })) {
    story_.props[subjects.back()].decoy |= !story_.props[subjects.back()].one_of_many;
  }
  if (!of_things || (!noun.locked && noun.color == nullptr)) {
    read_setting(noun, story_);
    if (noun.locked) story_.props[story_.implied(Sort::thing, "door")].locked = true;
    return;
  }
  for (PropId id : subjects) {
    // "Two doors; one is locked".
    if (const Prop& group = story_.props[id]; group.one_of_many && noun.locked && group.name == group.type &&
                                              story_.size() < kMaxBriefItems &&
                                              group.name.size() < kMaxBriefNameBytes / 2) {
      Prop member = group;
      member.name = "locked_" + group.name;
      member.count = 1;
      id = story_.add(std::move(member));
    }
    story_.props[id].locked |= noun.locked;
    if (noun.color != nullptr) story_.props[id].color = noun.color->sense(Role::color)->value;
  }
}

void Relations::relate(PropId id, Link link, PropId other) {
  if (id == kNoProp || other == kNoProp || id == other) return;
  if (link == Link::into) link = Link::in;
  Prop& prop = story_.props[id];
  Prop& place = story_.props[other];
  // In "the gem is locked in a chest" it is the chest that has the lock.
  const bool passes_lock =
      prop.locked && !prop.is(ThingKind::door) && !prop.is(ThingKind::container) && !prop.is_bridge();
  if (passes_lock && (link == Link::in || link == Link::behind)) {
    prop.locked = false;
    if (!place.is_thing()) {
      const PropId door = story_.implied(Sort::thing, "door");
      story_.props[door].locked = true;
      if (story_.props[id].is_thing()) set_guard(door, id);
      return;
    }
    place.locked = true;
  }
  switch (link) {
    case Link::in:
    case Link::from:
    case Link::on:
    case Link::at:
    case Link::near:
    case Link::by:
      if (place.sort == Sort::place) {
        if (place.name == "end") put_at_end(id);
        prop.at_start |= place.name == "start";
        prop.kept |= place.name == "hand";
      } else if (prop.sort == Sort::terrain) {
        if (place.sort == Sort::terrain && prop.is_bridge()) place.obstacle = place.bridged = true;
      } else if (!prop.is_thing() || prop.is(ThingKind::door)) {
        return;
      } else if (place.sort == Sort::hero) {
        prop.at_start |= link == Link::near;
      } else if (place.sort == Sort::terrain) {
        set_on_terrain(id, link, other);
      } else if (place.is(ThingKind::door) && (link == Link::in || link == Link::from)) {
        set_guard(other, id);
      } else if (link == Link::in ||
                 (link == Link::from && (place.is(ThingKind::container) || !place.kind))) {
        prop.inside = other;
      } else {
        prop.near = other;
      }
      return;
    case Link::behind:
    case Link::across:
      if (prop.is_bridge() && place.sort == Sort::terrain) place.obstacle = place.bridged = true;
      if ((prop.is_thing() || (prop.sort == Sort::place && !prop.name.empty() && link == Link::behind)) &&
          (link == Link::behind || !place.is_thing() || place.is(ThingKind::door))) {
        set_guard(other, id);
      }
      return;
    case Link::between:
      return relate(id,
                    prop.is(ThingKind::door) || prop.is(ThingKind::pushable) || prop.is_gap() ? Link::guarding
                                                                                              : Link::near,
                    other);
    case Link::guarding: set_guard(id, other); return;
    case Link::of:
      // "Empty the chest of its coins".
      if (prop.is(ThingKind::container) && place.is(ThingKind::item)) place.inside = id;
      return;
    case Link::as:
      if (prop.is_thing()) equate(id, other);
      return;
    case Link::holding:
    case Link::with:
      if (prop.is(ThingKind::container) && place.is_thing() && !place.is(ThingKind::door) &&
          (link == Link::holding || !is_tool(place) || !prop.locked)) {
        if (link == Link::holding || place.is(ThingKind::item) || place.is(ThingKind::key) || !place.kind) {
          place.inside = id;
        }
      } else if (link == Link::holding && prop.is_thing() && !prop.kind && place.is_thing()) {
        place.inside = id;
      } else if (link == Link::holding && prop.is_thing() && !prop.is(ThingKind::door) &&
                 !prop.is(ThingKind::hero) && place.is_thing()) {
        place.near = id;
      } else if (is_tool(place) && (prop.kind || !prop.is_thing())) {
        set_opener(id, other);
      }
      return;
    case Link::needing:
    case Link::by_using: set_opener(id, other); return;
    case Link::to:
    case Link::about:
      if (is_tool(prop)) set_opener(other, id);
      if (prop.is(ThingKind::door) || prop.sort == Sort::terrain) set_guard(id, other);
      return;
    default: return;
  }
}

void Relations::set_on_terrain(PropId id, Link link, PropId terrain) {
  Prop& prop = story_.props[id];
  const Prop& land = story_.props[terrain];
  if (link != Link::near && link != Link::by && catalog().terrain(land.name)->kind == TerrainKind::ground) {
    prop.ground = terrain;
  } else if (!prop.is_being() && !prop.is_control() && !land.is_bridge()) {
    story_.ignore(land.source,
                  fmt::format("it is on the map, but the seed decides how near the {} is", prop.type));
  }
}

// "A river, and a gem on the other side": it is wanted, and what was named before is in the way.
void Relations::put_at_end(PropId id) {
  story_.props[id].wanted = true;
  const PropId gap = story_.latest([](const Prop& each) { return each.is_gap() && !each.avoided; });
  if (gap != kNoProp && story_.props[id].is_thing() && story_.props[gap].guards == kNoProp &&
      !story_.props[id].is_control() && !story_.props[id].is(ThingKind::door)) {
    set_guard(gap, id);
  }
}

void Relations::set_guard(PropId guard, PropId guarded) {
  Prop& prop = story_.props[guard];
  const bool on_thing = guarded != kNoProp && story_.props[guarded].is_thing();
  if (prop.sort == Sort::place || prop.sort == Sort::hero) return;
  if (on_thing && !story_.props[guarded].is(ThingKind::door)) story_.props[guarded].wanted = true;
  if (prop.is(ThingKind::creature) || prop.is(ThingKind::hazard) || prop.is(ThingKind::hero) ||
      (prop.is_thing() && !prop.kind)) {
    prop.avoided = true;
    if (on_thing && prop.count == 1) prop.near = guarded;
  } else if (prop.is(ThingKind::scenery) || prop.is(ThingKind::key) ||
             (prop.is(ThingKind::item) && !(on_thing && story_.props[guarded].is(ThingKind::door)))) {
    if (on_thing) story_.props[guarded].near = guard;
  } else {
    prop.obstacle = true;
    if (on_thing) prop.guards = guarded;
  }
}

void Relations::set_opener(PropId barrier, PropId tool) {
  if (barrier == kNoProp || tool == kNoProp || barrier == tool) return;
  Prop& prop = story_.props[barrier];
  const Prop& opener = story_.props[tool];
  if (prop.sort == Sort::terrain && opener.is_bridge()) prop.obstacle = prop.bridged = true;
  if (!opener.is_thing() || opener.is(ThingKind::door)) return;
  const bool bridges = prop.sort == Sort::terrain && opener.is(ThingKind::lever);
  if (bridges || prop.is(ThingKind::door) || prop.is(ThingKind::container) ||
      (prop.is_thing() && !prop.kind)) {
    prop.opener = tool;
    prop.obstacle |= bridges;
  }
}

void Relations::give_one_each(PropId id, PropId group) {
  constexpr int kUsualCount = 3;
  if (group == kNoProp || !story_.props[id].is_thing() || story_.props[id].count != 1) return;
  Prop& places = story_.props[group];
  if (places.is_thing() && places.count == kSeveral) places.count = kUsualCount;
  story_.props[id].count =
      places.is_thing() ? places.count : std::min(story_.brief.rooms.value_or(kSeveral), kMaxBriefCount);
}

void Relations::avoid(PropId id) {
  Prop& prop = story_.props[id];
  prop.avoided = prop.is_thing() ||
                 (prop.sort == Sort::terrain && catalog().terrain(prop.name)->kind != TerrainKind::wall);
}

}  // namespace mcpworld::prompt
