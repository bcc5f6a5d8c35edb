#include "runtime/generate/prompt/narrator.h"

#include <utility>

#include "runtime/base/text.h"
#include "runtime/generate/prompt/deeds.h"
#include "runtime/generate/prompt/relations.h"

namespace mcpworld::prompt {
namespace {

using Sort = Prop::Sort;

Need object_need(Act act) {
  switch (act) {
    case Act::take:
    case Act::carry:
    case Act::put:
    case Act::use:
    case Act::need: return Need::portable;
    case Act::other:
    case Act::find: return Need::sought;
    case Act::open:
    case Act::unlock:
    case Act::close:
    case Act::control: return Need::openable;
    case Act::toggle:
    case Act::push: return Need::control;
    case Act::cross:
    case Act::avoid:
    case Act::touch: return Need::barrier;
    case Act::go:
    case Act::fill: return Need::target;
    default: return Need::any;
  }
}

bool moves_things(Act act) {
  return act == Act::put || act == Act::carry || act == Act::push || act == Act::guide;
}
bool travels(Act act) { return act <= Act::leave || act == Act::other; }
bool is_direction(Link link) { return link == Link::to || link == Link::into || link == Link::onto; }
bool is_position(Link link) {
  return link == Link::in || link == Link::on || link == Link::at || link == Link::near ||
         link == Link::between || link == Link::by || link == Link::behind;
}

bool is_adverb(const Part& part) {
  return part.link == Link::none && !part.nouns.empty() &&
         ((part.nouns[0]->head != nullptr && part.nouns[0]->head->text == "home") ||
          part.nouns[0]->pronoun == Pronoun::there);
}

// The part that says where the object, or the hero, ends up. Other prepositions say where things start.
const Part* find_destination(const Clause& clause, Act act, bool has_object) {
  if (act == Act::use || act == Act::fill || (act >= Act::open && act <= Act::control)) return nullptr;
  const auto first = [&](auto test) {
    const auto found = std::ranges::find_if(
        clause.back, [&](const Part& part) { return test(part.link) && !part.predicate; });
    return found != clause.back.end() ? &*found : nullptr;
  };
  const Part* direction = first(is_direction);
  const Part* position =
      first([&](Link link) { return is_position(link) && (link != Link::by || !clause.passive); });
  if (direction != nullptr && (act != Act::put || position == nullptr || direction->link != Link::to)) {
    return direction;
  }
  const bool arrives = (act == Act::go || act == Act::touch || act == Act::enter) && !has_object;
  // Of the verbs that are not known, most of those that take a place put something there.
  const bool files = act == Act::other && has_object && !clause.verb->word->is(Role::feat) &&
                     position != nullptr && position->link != Link::behind && !position->nouns.empty() &&
                     position->nouns[0]->head != nullptr &&
                     (position->nouns[0]->head->is(Role::thing) || !is_setting(*position->nouns[0]->head));
  if ((moves_things(act) || arrives || files) && position != nullptr) return position;
  // "Head for the flag", "bring it home".
  if (arrives) return first([](Link link) { return link == Link::about; });
  // "A gem to bring home".
  if (act == Act::carry && clause.back.size() == 1 && is_adverb(clause.back[0])) return clause.back.data();
  // "Drop it down the well".
  const bool drops = act == Act::put && clause.back.size() > 1 && clause.back[1].link == Link::none &&
                     !clause.back[1].nouns.empty() && clause.back[1].nouns[0]->article == Article::the;
  if (has_object && clause.back.size() > 1 && (drops || is_adverb(clause.back[1]))) return &clause.back[1];
  return act == Act::other && !has_object
             ? first([](Link link) { return link == Link::with || link == Link::at; })
             : nullptr;
}

// "Socks go in the drawer", unlike "an emu goes to the barn".
bool belongs(const Clause& clause, size_t part = 0) {
  const std::string& verb = clause.verb->word->text;
  return (verb == "go" || verb == "goes" || verb.starts_with("belong")) && part < clause.back.size() &&
         (clause.back[part].link == Link::in || clause.back[part].link == Link::on);
}

// Whether the object of a verb of going is taken along, rather than gone to.
bool is_cargo(const Noun& noun, const Clause& clause) {
  if (clause.verb->word->text.starts_with("reach") || clause.verb->word->text.starts_with("follow") ||
      clause.verb->word->text.starts_with("make"))
    return false;
  return noun.head != nullptr
             ? noun.head->thing_kind() == ThingKind::item || noun.head->thing_kind() == ThingKind::key
             : noun.pronoun <= Pronoun::them && noun.pronoun;
}

bool names_switch(const Part& part) {
  const Word* head = part.nouns.empty() ? nullptr : part.nouns[0]->head;
  return head != nullptr && head->thing_kind() == ThingKind::lever;
}

// The preposition after the object may change what the verb means.
Act refine(Act act, const Clause& clause) {
  const Part& part = clause.back[1];
  const std::string& verb = clause.verb->word->text;
  const Noun* place = part.nouns.empty() ? nullptr : part.nouns[0];
  // "Pull the sword out of the stone".
  if (act == Act::toggle && part.link == Link::from &&
      (verb.starts_with("pull") || verb.starts_with("yank") || verb.starts_with("tug")) &&
      !names_switch(clause.back[0]))
    return Act::take;
  if (place == nullptr || place->head == nullptr || is_setting(*place->head)) return act;
  // "Gather berries in her basket".
  const std::string owner = lowercase(place->source.substr(0, place->source.find(' ')));
  const bool own = owner == "his" || owner == "her" || owner == "its" || owner == "my" || owner == "your" ||
                   owner == "their";
  const Sense* thing = place->head->sense(Role::thing);
  const bool for_gathering =
      thing != nullptr && (thing->value == "basket" || thing->value == "bucket") && !verb.starts_with("get");
  const bool gathers = verb.starts_with("get") || verb.starts_with("gather") || verb.starts_with("collect");
  return act == Act::take && part.link == Link::in && (own || for_gathering) && gathers ? Act::put : act;
}

// Whether the verb means nothing without a thing to do it to.
bool is_order(Act act) {
  return act >= Act::take && act <= Act::push && act != Act::need && act != Act::find;
}

class Narrator {
 public:
  explicit Narrator(Story& story)
      : story_(story), cast_(story), relations_(story, cast_), deeds_(story, cast_, relations_) {}

  void read(const Clause& clause) {
    const size_t known = story_.props.size();
    if (!clause.verb) {
      if (clause.joint == Joint::stop) deeds_.end_sentence();
      relations_.describe(clause.front, Need::any);
    } else {
      read_action(clause);
    }
    for (size_t id = known; id < story_.props.size(); ++id) {
      story_.props[id].met = clause.time * kMaxBriefItems + static_cast<int>(id);
    }
  }

 private:
  Prop& prop(PropId id) { return story_.props[id]; }

  void read_action(const Clause& clause) {
    if (clause.joint == Joint::stop) deeds_.end_sentence();
    Deed deed{.clause = &clause, .act = clause.verb->act};
    const Brief setting = story_.brief;
    const auto object = std::ranges::find_if(
        clause.back, [](const Part& part) { return part.link == Link::none && !part.nouns.empty(); });
    const bool leads = object != clause.back.end() && object == clause.back.begin();
    const bool says_where = leads && clause.relative && deed.act == Act::carry && is_adverb(*object);
    const bool has_object = leads && !says_where;
    // "Leave it on the table", but "leave the maze".
    if (deed.act == Act::leave && has_object && clause.back.size() > 1 && is_position(clause.back[1].link) &&
        (clause.back[1].link != Link::by || is_cargo(*object->nouns[0], clause)) &&
        (object->nouns[0]->head == nullptr || !is_setting(*object->nouns[0]->head))) {
      deed.act = Act::put;
    }
    // "It must be picked and then left near the bush".
    if (deed.act == Act::leave && clause.verb->form == Form::past && !clause.back.empty() &&
        is_position(clause.back[0].link) && clause.back[0].link != Link::by)
      deed.act = Act::put;
    // "Load the cart with apples".
    if (deed.act == Act::put && has_object && clause.back.size() == 2 && clause.back[1].link == Link::with &&
        object->nouns[0]->article == Article::the)
      deed.act = Act::fill;
    // "Walk it over to the chest", "the gem goes in the box and [the coin on the table]".
    if (deed.act == Act::go && has_object && clause.back.size() > 1 && is_cargo(*object->nouns[0], clause) &&
        (is_direction(clause.back[1].link) || (belongs(clause, 1) && clause.front.empty())))
      deed.act = Act::carry;
    // "Lift the lid".
    if (deed.act == Act::take && has_object && object->nouns[0]->pronoun == Pronoun::lid)
      deed.act = Act::open;
    if (has_object && clause.back.size() > 1) deed.act = refine(deed.act, clause);
    // "Lock the gold in the safe".
    const bool stows = deed.act == Act::close && has_object && clause.back.size() > 1 &&
                       clause.back[1].link == Link::in && object->nouns[0]->head != nullptr &&
                       object->nouns[0]->head->thing_kind() < ThingKind::container;
    if (stows) deed.act = Act::put;
    read_subjects(deed, has_object);
    if (clause.front.empty() && !clause.relative) relations_.change_subject();

    const Part* destination = find_destination(clause, deed.act, has_object || !deed.objects.empty());
    for (const Part& part : clause.back) {
      if (has_object && &part == &*object) {
        deed.objects = relations_.refer(part, object_need(deed.act), deed.tool);
        deed.choice = part.choice;
        deed.named_object = true;
      } else if (&part == destination) {
        read_destination(part, deed);
      } else {
        read_complement(part, deed);
      }
    }
    if (clause.supposed) return;
    const std::deque<Prop> props = story_.props;
    const size_t events = story_.events.size();
    deeds_.perform(deed);
    if (stows) deeds_.perform({.clause = &clause, .act = Act::close, .objects = deed.targets});
    const bool inherited = std::exchange(last_verb_, clause.verb->word) == clause.verb->word;
    if (is_order(deed.act) && has_object && object->nouns[0]->article == Article::the && !inherited &&
        clause.verb->form <= Form::s && !clause.negated && story_.events.size() == events &&
        story_.props == props && story_.brief == setting && !story_.cooperative &&
        std::ranges::all_of(deed.objects, [&](PropId id) { return prop(id).sort == Sort::place; }) &&
        deed.targets.empty()) {
      story_.ignore(clause.verb->word->source, "it is not clear what this is done to");
    }
  }

  // A subject is the hero, or a tool ("the lever opens ..."), or the object ("the door opens").
  void read_subjects(Deed& deed, bool has_object) {
    const Clause& clause = *deed.clause;
    const PropId antecedent = relations_.last();
    const Need need = clause.passive ? object_need(deed.act) : Need::actor;
    std::vector<PropId> subjects = relations_.describe(clause.front, need);
    if (clause.relative && subjects.empty() && antecedent != kNoProp) subjects = {antecedent};
    const bool opens = (deed.act >= Act::open && deed.act <= Act::control) || deed.act == Act::need;
    for (const PropId id : subjects) {
      const Prop& subject = prop(id);
      const bool alive = subject.is_being() || (subject.is_thing() && !subject.kind && !clause.relative);
      if (subject.sort == Sort::place) continue;
      if (clause.verb->act == Act::go &&
          (!clause.relative ||
           (!clause.back.empty() && is_position(clause.back[0].link) && !clause.back[0].nouns.empty())) &&
          (subject.is(ThingKind::item) || subject.is(ThingKind::key) || subject.is(ThingKind::pushable) ||
           (clause.required && (subject.is(ThingKind::scenery) || subject.is(ThingKind::container)) &&
            !subject.indefinite) ||
           (subject.is_thing() && !subject.is_being() && belongs(clause)))) {
        // "The gem goes in the box".
        deed.act = Act::put;
        deed.objects.push_back(id);
      } else if (clause.passive ||
                 (!alive && !has_object && (clause.relative || opens || deed.act == Act::take))) {
        deed.objects.push_back(id);
      } else if (!alive) {
        deed.tool = id;
      } else if (subject.sort != Sort::hero && is_bystander(clause, subject)) {
        deed.by_bystander = prop(id).decoy = true;
      } else {
        cast_.make_hero(id);
      }
    }
  }

  // "Goblins chase you", "a goblin stole the crown": the subject is not the hero.
  bool is_bystander(const Clause& clause, const Prop& subject) const {
    if (clause.verb->act != Act::other) {
      const bool backstory =
          clause.relative || clause.verb->form == Form::past || clause.verb->act == Act::need;
      return subject.is(ThingKind::creature) &&
             ((backstory && cast_.has_hero()) || clause.verb->word->text.starts_with("stole"));
    }
    const bool goes = std::ranges::any_of(clause.back, [&](const Part& part) {
      const bool wants = part.link == Link::none && !part.nouns.empty() && !part.nouns[0]->pronoun &&
                         (part.nouns[0]->head == nullptr || !is_setting(*part.nouns[0]->head));
      return is_direction(part.link) || part.link == Link::across || wants;
    });
    return !subject.is(ThingKind::hero) && !clause.required && (cast_.has_hero() || clause.relative || !goes);
  }

  void read_destination(const Part& part, Deed& deed) {
    const PropId object = deed.objects.empty() ? kNoProp : deed.objects.back();
    deed.link = part.link != Link::none ? part.link : deed.act == Act::put ? Link::in : Link::to;
    deed.targets = relations_.refer(part, Need::target, object);
    deed.choice |= part.choice;
    // "Place it inside", "a bucket to put them in".
    if (part.nouns.empty() && !travels(deed.act))
      deed.targets = {deed.tool != kNoProp ? deed.tool : cast_.recall(Need::target, object)};
    std::erase(deed.targets, kNoProp);
    if (object == kNoProp || deed.targets.empty() || part.nouns.empty()) return;
    // "Deliver pizzas to three houses", "push two crates onto the targets".
    int &objects = prop(object).count, &places = prop(deed.targets[0]).count;
    if (prop(deed.targets[0]).is_thing() && std::min(objects, places) == kSeveral &&
        std::max(objects, places) > 1)
      objects = places = std::max(objects, places);
    if (part.nouns[0]->each) relations_.give_one_each(object, deed.targets[0]);
  }

  void read_complement(const Part& part, Deed& deed) {
    const Link link = part.link;
    const bool opens = deed.act >= Act::open && deed.act <= Act::control;
    const auto append = [&](std::vector<PropId>& list, Need need) {
      std::ranges::copy(relations_.refer(part, need, deed.objects.empty() ? kNoProp : deed.objects.back()),
                        std::back_inserter(list));
    };
    const bool means =
        link == Link::with || (link == Link::holding && deed.act == Act::go && !part.predicate) ||
        link == Link::by_using || link == Link::needing || (link == Link::without && deed.clause->negated);
    const bool quality = link == Link::none && !part.nouns.empty() && part.nouns[0]->head == nullptr &&
                         !part.nouns[0]->pronoun;
    if (part.predicate || quality) return relations_.describe(part, deed.objects);
    if (link == Link::aside) {
      deed.link = deed.targets.empty() ? link : deed.link;
    } else if ((link == Link::across && !opens && deed.act != Act::take && deed.act != Act::find) ||
               (link == Link::by && deed.act == Act::leave)) {
      append(deed.route, Need::barrier);
    } else if (link == Link::around && travels(deed.act) && deed.act != Act::roam) {
      for (const PropId id : relations_.refer(part, Need::barrier)) relations_.avoid(id);
    } else if (link == Link::by_using || (means && (opens || travels(deed.act) || deed.act == Act::fill)) ||
               (link == Link::by &&
                (deed.clause->passive || (deed.act == Act::cross && names_switch(part))))) {
      read_means(part, deed);
    } else if (deed.act == Act::use && (link == Link::on || link == Link::in || link == Link::about)) {
      append(deed.targets, Need::openable);
    } else if (deed.act == Act::roam && link == Link::about) {
      deed.act = Act::find;
      const PropId searched = deed.objects.empty() ? kNoProp : deed.objects.back();
      deed.objects = relations_.refer(part, Need::sought);
      if (searched == kNoProp || !prop(searched).is(ThingKind::container)) return;
      for (const PropId id : deed.objects) prop(id).inside = searched;
    } else if (deed.act == Act::other && link == Link::about && deed.objects.empty()) {
      // "Dig for gold".
      append(deed.objects, Need::sought);
    } else if (deed.act == Act::take && link == Link::about && deed.targets.empty()) {
      // "Gather mushrooms for the cauldron".
      deed.link = Link::to;
      append(deed.targets, Need::any);
      std::erase_if(deed.targets, [&](PropId id) {
        return !prop(id).is(ThingKind::container) && !prop(id).is(ThingKind::creature);
      });
    } else if (link == Link::none && moves_things(deed.act) && deed.targets.empty() &&
               deed.objects.size() == 1 && prop(deed.objects[0]).is_being()) {
      // "Give the cow an apple".
      std::swap(deed.targets, deed.objects);
      deed.link = Link::to;
      append(deed.objects, Need::portable);
      const std::vector<const Noun*>& receivers = deed.clause->back[0].nouns;
      if (!receivers.empty() && receivers[0]->each && !deed.objects.empty())
        relations_.give_one_each(deed.objects[0], deed.targets[0]);
    } else if (link == Link::none && !part.negated && !deed.objects.empty() && !moves_things(deed.act)) {
      append(deed.objects, Need::any);
    } else {
      relations_.describe(part, deed.objects);
    }
  }

  // "With the key", "by the knight".
  void read_means(const Part& part, Deed& deed) {
    Part plain = part;
    plain.link = Link::with;
    deed.needs_tool = part.link == Link::without;
    const Need need = part.link == Link::by    ? Need::actor
                      : deed.act == Act::other ? Need::sought
                                               : Need::portable;
    for (const PropId id :
         relations_.refer(plain, need, deed.objects.empty() ? kNoProp : deed.objects.back())) {
      if (part.link == Link::by && prop(id).is_being()) {
        cast_.make_hero(id);
      } else {
        deed.means.push_back(id);
      }
    }
  }

  Story& story_;
  Cast cast_;
  Relations relations_;
  Deeds deeds_;
  const Word* last_verb_ = nullptr;
};

}  // namespace

void narrate(std::span<const Clause> clauses, Story& story) {
  Narrator narrator(story);
  for (const Clause& clause : clauses) narrator.read(clause);
  const bool sequenced = std::ranges::any_of(clauses, [](const Clause& clause) {
    return clause.joint >= Joint::then && clause.joint <= Joint::until;
  });
  story.ordered |= sequenced;
}

}  // namespace mcpworld::prompt
