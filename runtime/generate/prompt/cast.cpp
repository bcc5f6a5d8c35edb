#include "runtime/generate/prompt/cast.h"

#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/generate/prompt/setting.h"
#include "runtime/generate/prompt/spelling.h"

namespace mcpworld::prompt {
namespace {

using Sort = Prop::Sort;

// Leaves room in a brief's lists for the props that a prompt implies.
constexpr size_t kMostProps = kMaxBriefItems - 8;

}  // namespace

bool Cast::fits(const Prop& prop, Need need) const {
  const auto is_any = [&](auto... kinds) {
    return (... || prop.is(kinds)) || (prop.is_thing() && !prop.kind);
  };
  switch (need) {
    case Need::sought:
    case Need::portable: return prop.is_portable() || (prop.is_thing() && prop.carried);
    case Need::target: return is_any(ThingKind::container, ThingKind::landmark);
    case Need::openable: return prop.is(ThingKind::door) || prop.is(ThingKind::container) || prop.is_bridge();
    case Need::control: return prop.is(ThingKind::lever) || prop.is(ThingKind::pushable);
    case Need::barrier:
      return prop.is(ThingKind::door) || prop.is(ThingKind::pushable) ||
             (prop.sort == Sort::terrain && catalog().terrain(prop.name)->kind != TerrainKind::ground);
    case Need::actor: return prop.sort == Sort::hero || prop.is(ThingKind::key) || prop.is_control();
    case Need::any: return prop.is_thing();
  }
  return false;
}

PropId Cast::recall(Need need, PropId other) const {
  for (const Need wanted : {need, Need::any}) {
    const auto found = std::find_if(recent_.rbegin(), recent_.rend(),
                                    [&](PropId id) { return id != other && fits(story_.props[id], wanted); });
    if (found != recent_.rend()) return *found;
  }
  return kNoProp;
}

std::vector<PropId> Cast::recall_several(PropId other) const {
  const PropId last = recall(Need::portable, other);
  if (last == kNoProp) return {};
  if (story_.props[last].count != 1) return {last};
  std::vector<PropId> group;
  for (const PropId id : recent_) {
    if (id == last || (id != other && fits(story_.props[id], Need::portable) &&
                       story_.props[id].is(ThingKind::key) == story_.props[last].is(ThingKind::key))) {
      group.push_back(id);
    }
  }
  return group;
}

PropId Cast::refer(const Noun& noun, Need need, Link link, PropId other) {
  if (noun.denied) {
    deny(noun);
    return kNoProp;
  }
  if (noun.pronoun == Pronoun::self || (noun.pronoun == Pronoun::there && need != Need::target)) {
    return kNoProp;
  }
  if (noun.pronoun == Pronoun::lid) return mention(recall(Need::openable));
  // "A really hard one".
  const auto is_of_world = [](const Word* word) { return word->is(Role::difficulty); };
  if (noun.pronoun && std::ranges::any_of(noun.modifiers, is_of_world)) {
    read_setting(noun, story_);
    return kNoProp;
  }
  // "Pick flowers until you have five".
  if (noun.head == nullptr && noun.modifiers.empty() && noun.count > 1) {
    const PropId some =
        story_.latest([](const Prop& prop) { return prop.is_thing() && prop.count == kSeveral; });
    if (some != kNoProp)
      story_.props[some].count = within(*noun.count, 1, kMaxBriefCount, noun.source, story_);
  }
  if (noun.pronoun == Pronoun::one && !noun.each) {
    const PropId group = single_out(noun, need);
    // "A key on one island and a chest on the other".
    if (link != Link::none && need != Need::target) return mention(group);
  }
  if (noun.pronoun == Pronoun::them) {
    const PropId group = story_.latest([](const Prop& prop) { return prop.is_thing() && prop.count != 1; });
    if (group != kNoProp) return mention(group);
  }
  if (noun.pronoun) return need == Need::actor && has_hero() ? kNoProp : mention(recall(need, other));
  if (read_measure(noun, link, story_)) return kNoProp;
  if (noun.head == nullptr) {
    read_setting(noun, story_);
    // "Two rooms, one locked".
    if (noun.locked) {
      const PropId last = story_.latest([&](const Prop& prop) { return fits(prop, Need::openable); });
      story_.props[last != kNoProp ? last : story_.implied(Sort::thing, "door")].locked = true;
    }
    return kNoProp;
  }
  if (story_.props.size() >= kMostProps) {
    story_.ignore(noun.source, fmt::format("a prompt can name {} things", kMostProps));
    return kNoProp;
  }
  if (noun.head->means(Role::place, Place::start) && need == Need::target) {
    const PropId start = story_.implied(Sort::thing, "start");
    story_.props[start] = {
        .name = "start", .type = "marker", .asset = "target", .kind = ThingKind::landmark, .at_start = true};
    return start;
  }
  if (is_landmark(noun, link, story_.brief) || names_thing(noun, need))
    return mention(refer_to_thing(noun, other));
  const bool in_setting = std::ranges::any_of(
      noun.modifiers, [](const Word* word) { return !word->unknown() && !word->is(Role::quality); });
  if (noun.head->unknown()) story_.ignore(in_setting ? noun.head->source : noun.source, "not understood");
  return noun.head->unknown() && !in_setting ? kNoProp : mention(refer_to_setting(noun, need));
}

// "[One] opens the door", "[the other] crosses". Returns the things that it is one of.
PropId Cast::single_out(const Noun& noun, Need need) {
  const PropId id =
      story_.latest([](const Prop& prop) { return prop.is_being() || (prop.is_thing() && prop.count != 1); });
  if (id == kNoProp) return id;
  Prop& group = story_.props[id];
  group.one_of_many = group.is_thing();
  story_.cooperative |= group.sort == Sort::hero && need == Need::actor &&
                        lowercase(noun.source).find("other") != std::string::npos;
  return group.is_being() ? kNoProp : id;
}

PropId Cast::refer_to_thing(const Noun& noun, PropId other) {
  Prop described = describe_thing(noun, story_);
  story_.usable |= described.kind.has_value();
  // "Two keys; the first key opens ...".
  const PropId group = story_.latest(
      [&](const Prop& prop) { return prop.is_thing() && prop.name == described.name && prop.count > 1; });
  const int rank = group != kNoProp && described.count == 1 ? ordinal_of(noun, story_.props[group].count) : 0;
  if (rank > 0) described.name += fmt::format("_{}", rank);
  const bool bare = described.name == described.type;
  const bool definite = noun.article == Article::the || (noun.article != Article::a && !noun.count);
  const auto find = [&](auto test) {
    const auto found = std::find_if(recent_.rbegin(), recent_.rend(), [&](PropId id) {
      const Prop& prop = story_.props[id];
      return (id != other || definite) && (prop.is_thing() || prop.sort == Sort::hero) && test(prop);
    });
    // "The second key" is a new one, unless there are several already.
    return found != recent_.rend() &&
                   (noun.article != Article::another || rank > 0 || story_.props[*found].count != 1)
               ? *found
               : kNoProp;
  };
  PropId id = find([&](const Prop& prop) { return prop.name == described.name; });
  if (id == kNoProp && bare && (definite || described.count != 1)) {
    id = find(
        [&](const Prop& prop) { return has_word(prop.name, described.type) && prop.kind == described.kind; });
  }
  if (id == kNoProp && bare && noun.article == Article::the && described.type == described.asset) {
    id = find([&](const Prop& prop) { return prop.asset == described.asset; });
  }
  if (id == kNoProp && noun.article == Article::the && described.color.empty() && !bare &&
      noun.head->label.empty() && rank == 0) {
    id = find([&](const Prop& prop) { return prop.name == described.type && prop.count == 1; });
    if (id != kNoProp) story_.props[id].name = described.name;
  }
  if (id == kNoProp) {
    const auto namesakes = std::ranges::count_if(
        story_.props, [&](const Prop& prop) { return prop.name.starts_with(described.name); });
    if (story_.latest([&](const Prop& prop) { return prop.name == described.name; }) != kNoProp) {
      described.name += fmt::format("_{}", namesakes + 1);
    }
    // "One robot opens the gate for the other robot".
    const auto is_teammate = [&](const Prop& prop) {
      return prop.sort == Sort::hero && prop.type == described.type;
    };
    if (noun.article == Article::another && story_.latest(is_teammate) != kNoProp) {
      described.sort = Sort::hero;
      story_.cooperative = true;
    }
    id = story_.add(std::move(described));
  } else if ((described.count > 1 && story_.props[id].name == described.name) ||
             (described.indefinite && story_.props[id].count == kSeveral && story_.props[id].is_being())) {
    // "Coins, three coins", "she likes unicorns, so let a unicorn ...".
    story_.props[id].count = described.count;
  }
  story_.props[id].locked |= noun.locked;
  return id;
}

PropId Cast::refer_to_setting(const Noun& noun, Need need) {
  const std::string terrain = read_setting(noun, story_);
  const bool bridge = terrain == "bridge";
  PropId feature = kNoProp;
  // "A mushroom forest", "a key door puzzle".
  for (const Word* word : noun.modifiers) {
    // "A lava bridge".
    if (const Sense* below = word->sense(Role::terrain); below != nullptr && bridge) {
      Prop& gap = story_.props[story_.implied(Sort::terrain, below->value)];
      gap.bridged = gap.is_gap();
    }
    if (!word->is(Role::thing) || is_setting(*word) || bridge ||
        (word->is(Role::color, Role::quality) && word->text != "gold")) {
      continue;
    }
    feature = mention(refer_to_thing({.source = word->source, .head = word}, kNoProp));
    Prop& prop = story_.props[feature];
    if (noun.head->is(Role::theme) && prop.kind != ThingKind::hero && prop.kind != ThingKind::creature) {
      prop.count = kSeveral;
    }
  }
  if (noun.locked) {
    const PropId door = story_.implied(Sort::thing, "door");
    story_.props[door].locked = true;
    // What is in a locked room is behind its door.
    if (terrain.empty() && !noun.head->is(Role::locked) && noun.head->means(Role::place, Place::room)) {
      if (noun.plural) story_.props[door].count = std::min(noun.count.value_or(kSeveral), kMaxBriefCount);
      return door;
    }
  }
  if (noun.head->text.starts_with("drawbridge"))
    story_.props[story_.implied(Sort::terrain, "bridge")].locked = true;
  // To go to "the storage area" or "the throne room" is to go to that thing.
  if (feature != kNoProp && terrain.empty() && need == Need::target && noun.head->is(Role::place))
    return feature;
  if (!terrain.empty() && (!noun.head->is(Role::theme) || noun.head->text == terrain) &&
      !noun.head->means(Role::layout, Layout::islands)) {
    const PropId id = story_.implied(Sort::terrain, terrain);
    Prop& land = story_.props[id];
    land.source = noun.source;
    if (noun.count > 1) {
      land.count = within(*noun.count, 1, kMaxBriefCount, noun.source, story_);
      land.obstacle |= land.is_gap();
    } else if (noun.plural && bridge) {
      land.count = std::max(land.count, 2);
    }
    return id;
  }
  const bool landmark = noun.head->is(Role::theme) || noun.head->means(Role::layout, Layout::islands);
  return story_.implied(Sort::place, landmark ? as_name(singular(noun.head->text))
                                     : noun.head->means(Role::place, Place::end)   ? "end"
                                     : noun.head->means(Role::place, Place::start) ? "start"
                                     : noun.head->means(Role::place, Place::hand)  ? "hand"
                                                                                   : "");
}

void Cast::deny(const Noun& noun) {
  if (noun.head != nullptr && names_thing(noun, Need::any)) {
    const Prop prop = describe_thing(noun, story_);
    // "No locked doors" and "no red keys" leave room for other doors and keys.
    if (noun.locked) {
      add_once(story_.brief.without, "key");
    } else if (prop.color.empty()) {
      add_once(story_.brief.without, prop.asset.empty() ? prop.type : prop.asset);
    } else if (noun.article == Article::the) {
      // "All the balls except the red one".
      story_.props[refer_to_thing(noun, kNoProp)].decoy = true;
    }
    story_.usable |= prop.kind.has_value();
  } else {
    deny_setting(noun, story_);
  }
}

void Cast::make_hero(PropId id) {
  Prop& prop = story_.props[id];
  if (prop.is_thing()) prop.sort = Sort::hero;
}

bool Cast::has_hero() const {
  return story_.latest([](const Prop& prop) { return prop.sort == Sort::hero; }) != kNoProp;
}

PropId Cast::mention(PropId id) {
  if (id == kNoProp) return id;
  std::erase(recent_, id);
  recent_.push_back(id);
  return id;
}

}  // namespace mcpworld::prompt
