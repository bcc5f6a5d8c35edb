#include "runtime/generate/prompt/clauses.h"

#include <algorithm>

namespace mcpworld::prompt {
namespace {

using Kind = Phrase::Kind;

bool is_listing(Joint joint) {
  return joint == Joint::comma || joint == Joint::also || joint == Joint::either;
}

bool is_place_link(Link link) {
  return link == Link::in || link == Link::on || link == Link::at || link == Link::near ||
         link == Link::behind;
}

// Whether the noun names the same kind of thing as the last one of the part.
bool is_like(const Noun& noun, const Part& part) {
  const auto kind = [](const Noun& each) {
    return each.head != nullptr ? each.head->thing_kind() : std::nullopt;
  };
  return !part.nouns.empty() && kind(noun) && kind(noun) == kind(*part.nouns.back());
}
class Splitter {
 public:
  explicit Splitter(std::span<const Phrase> phrases) {
    for (const Phrase& phrase : phrases) {
      if (phrase.kind != Kind::aside) phrases_.push_back(&phrase);
    }
  }

  std::vector<Clause> read() {
    clauses_.emplace_back();
    for (; at_ < phrases_.size(); ++at_) {
      const Phrase& phrase = peek();
      switch (phrase.kind) {
        case Kind::noun: read_noun(phrase.noun); break;
        case Kind::verb: read_verb(phrase); break;
        case Kind::link: read_link(phrase); break;
        case Kind::joint: read_joint(phrase.joint); break;
        case Kind::be: pending_.be = true; break;
        case Kind::modal: read_modal(*phrase.word); break;
        case Kind::negation: pending_.negated = true; break;
        case Kind::aside: break;
      }
    }
    return std::move(clauses_);
  }

 private:
  // What has been said since the last noun, verb or link.
  struct Pending {
    bool be = false;
    bool modal = false;
    bool negated = false;
    bool relative = false;
    std::optional<Joint> listing;
  };

  const Phrase& peek(size_t ahead = 0) const {
    static const Phrase end{.kind = Kind::joint};
    return at_ + ahead < phrases_.size() ? *phrases_[at_ + ahead] : end;
  }
  Clause& clause() { return clauses_.back(); }
  std::vector<Part>& parts() { return clause().verb.has_value() ? clause().back : clause().front; }
  bool blank() { return !clause().verb && clause().front.empty(); }

  bool is_condition() { return clause().joint >= Joint::after; }

  void start(Joint joint) {
    if (!blank()) {
      clauses_.push_back({.joint = joint});
    } else if (!is_listing(joint) && joint != Joint::where) {
      // "Before" opens a sentence differently from how it continues one, so the stop is kept.
      if (clause().joint == Joint::stop && joint != Joint::stop) clauses_.emplace_back();
      clause().joint = joint;
    }
  }

  // Whether the noun at hand is the subject of a verb: "... and [the door] opens".
  bool is_subject() const {
    constexpr size_t kLongestSubject = 7;
    const bool may_be_list = pending_.listing == Joint::comma;
    for (size_t ahead = 1; ahead < kLongestSubject; ahead += 2) {
      const Phrase& next = peek(ahead);
      if (next.kind == Kind::be || next.kind == Kind::modal || next.kind == Kind::negation) return true;
      if (next.kind == Kind::verb || next.kind == Kind::link) {
        if (next.form == Form::s) return true;
        if (next.kind == Kind::verb) {
          return peek().noun.pronoun == Pronoun::self || (ahead > 1 && peek(1).is(Joint::also));
        }
      }
      const bool continues = next.kind == Kind::link || (may_be_list && next.is(Joint::also));
      if (!continues || peek(ahead + 1).kind != Kind::noun) return false;
    }
    return false;
  }

  void read_modal(const Word& word) {
    const bool insists =
        word.text == "make sure" || word.text == "ensure" || word.text.ends_with("sure that");
    if (word.text.ends_with(':') || insists) {
      insisting_ = insists;
      start(Joint::comma);
      pending_ = {};
      headed_ = true;
    }
    pending_.modal = true;
  }

  void read_noun(const Noun& noun) {
    const bool awaited =
        !parts().empty() && parts().back().nouns.empty() && !pending_.be && !pending_.listing;
    const bool joins_subject =
        !clause().verb && parts().size() == 1 && parts()[0].link == Link::none && !parts()[0].predicate &&
        (pending_.listing == Joint::also ||
         (pending_.listing == Joint::comma && peek(1).is(Joint::also) && is_like(noun, parts()[0])));
    const bool is_object = clause().verb.has_value() && parts().empty() && !pending_.listing;

    // "Fetch [me] a gem".
    if (is_object && noun.pronoun == Pronoun::self && phrases_[at_ - 1]->kind == Kind::verb &&
        (peek(1).noun.article != Article::none || peek(1).noun.count))
      return;
    if (!awaited && !joins_subject && !is_object && is_subject()) {
      start(pending_.listing.value_or(Joint::comma));
      clause().relative = false;
    } else if (clause().verb &&
               ((pending_.be && !pending_.relative) || (pending_.listing && parts().empty()))) {
      start(Joint::comma);
    }
    if (pending_.listing && !parts().empty()) {
      continue_list();
    } else if (!awaited || parts().empty()) {
      parts().push_back({.predicate = pending_.be && !pending_.relative, .negated = pending_.negated});
    }
    parts().back().nouns.push_back(&noun);
    parts().back().choice |= pending_.listing == Joint::either;
    pending_ = {};
  }

  // Chooses the part that a noun after "and" or a comma belongs to.
  void continue_list() {
    const Link last = parts().back().link;
    // "The gem goes in the box, [the coin] on the rock".
    const bool placing = clause().verb.has_value() && !clause().front.empty() &&
                         (clause().verb->act == Act::go || clause().passive) &&
                         (last == Link::in || last == Link::on);
    const bool parallel = clause().verb.has_value() && peek(1).link == Link::with;
    const bool repeats_pattern =
        peek(1).kind == Kind::link && (parts().size() > 1 || placing) && (last != Link::with || parallel);
    const bool located = is_place_link(last) || last == Link::from || last == Link::of;
    if (pending_.negated) {
      parts().push_back({.negated = true});
    } else if (clause().verb.has_value() && repeats_pattern) {
      // "Put the gem in the box and [the key on the table]".
      clauses_.push_back({.joint = *pending_.listing, .verb = clause().verb, .negated = clause().negated});
      parts().emplace_back();
    } else if (parts().back().nouns.empty() || repeats_pattern ||
               (located && pending_.listing != Joint::either)) {
      if (clause().verb.has_value() && (pending_.listing == Joint::comma || clause().verb->act == Act::put)) {
        start(Joint::comma);
      }
      parts().emplace_back();
    } else if (clause().verb.has_value() && pending_.listing == Joint::comma && !list_goes_on()) {
      // "Fetch the gold, [30 rooms]".
      start(Joint::comma);
      parts().emplace_back();
    }
  }

  bool list_goes_on() {
    const bool last = peek(1).is(Joint::stop) && peek().noun.head != nullptr &&
                      (peek().noun.article == Article::the || is_like(peek().noun, parts().back()));
    return last || peek(1).is(Joint::also) || peek(1).is(Joint::either) ||
           (peek(1).is(Joint::comma) && peek(2).kind != Kind::verb);
  }

  // A note with no verb may still ask for a thing to be moved: "wrench into toolbox", "bone to dog",
  // "objective: key in crate".
  bool sends(Link link) {
    if (parts().size() != 1 || parts()[0].link != Link::none || parts()[0].nouns.empty()) return false;
    if (link == Link::into || link == Link::onto) return true;
    const Noun& moved = *parts()[0].nouns.back();
    const Word* place = peek(1).noun.head;
    if ((pending_.be && !(headed_ && insisting_)) || place == nullptr || is_setting(*place)) return false;
    const auto is = [&](auto... kinds) {
      return moved.head != nullptr && (... || (moved.head->thing_kind() == kinds));
    };
    const bool bare = moved.head != nullptr && moved.article == Article::none;
    const bool known =
        (moved.pronoun == Pronoun::it || (moved.article == Article::the && is(ThingKind::item))) &&
        peek(1).noun.article == Article::the;
    if (link != Link::to)
      return headed_ && (bare || known) && (link == Link::in || link == Link::on || link == Link::near);
    if (!bare) return false;
    // A key or a lever to something opens it, and a door or a ladder leads there.
    return is(ThingKind::item, ThingKind::pushable, ThingKind::container, ThingKind::scenery) ||
           moved.head->unknown();
  }

  void read_link(const Phrase& phrase) {
    const bool finite = pending_.be || phrase.form == Form::s;
    const bool negated = pending_.negated;
    // "The gem must be in the box" and "until the gem is in the box" ask for it to be put there.
    const bool demanded = pending_.modal || (is_condition() && clause().joint != Joint::so);
    const bool placed = pending_.be && demanded && is_place_link(phrase.link) && phrase.link != Link::behind;
    if ((placed || sends(phrase.link)) && !pending_.relative && !negated && !clause().verb && !blank()) {
      // "When the switch is on".
      const bool switched = phrase.link == Link::on && peek(1).kind != Kind::noun;
      clause().verb = {.kind = Kind::verb, .word = phrase.word, .act = switched ? Act::toggle : Act::put};
      clause().passive = true;
      pending_.be = false;
      if (!switched) read_link(phrase);
      pending_ = {};
      return;
    }
    // ", behind it is a key".
    const bool inverted =
        is_place_link(phrase.link) && peek(1).kind == Kind::noun && peek(3).kind == Kind::noun &&
        (peek(2).kind == Kind::be || (peek(2).kind == Kind::link && peek(2).form == Form::s));
    if (pending_.listing && clause().verb.has_value() && (finite || inverted)) start(*pending_.listing);
    Part* open =
        !parts().empty() && parts().back().nouns.empty() && !pending_.listing ? &parts().back() : nullptr;
    if (open != nullptr && open->link != Link::none && phrase.link == Link::by) {
      open->passive = true;  // "guarded [by]"
    } else if (open != nullptr &&
               (open->link == Link::none ||
                (open->link == Link::guarding && phrase.link != Link::from && (phrase.link != Link::none)))) {
      open->link = phrase.link;  // "hidden [in]", "sealed [in]"

    } else if (open == nullptr || phrase.link != Link::none) {
      parts().push_back({.link = phrase.link, .predicate = finite && !pending_.relative, .negated = negated});
    }
    pending_ = {};
  }

  void read_verb(const Phrase& verb) {
    const bool after_noun = !pending_.listing && !parts().empty() && !parts().back().nouns.empty();
    const bool has_object = peek(1).kind == Kind::noun;
    const bool bare_participle = after_noun && !pending_.be && !pending_.modal &&
                                 (verb.form == Form::ing || (verb.form == Form::past && !has_object));
    const bool passive =
        !has_object && verb.form != Form::ing && verb.form != Form::s &&
        (pending_.be || (bare_participle && peek(1).kind == Kind::link && verb.act >= Act::take));
    const bool afterthought =
        pending_.listing == Joint::comma && verb.form == Form::past;  // ", kept in a vase"
    if ((passive || afterthought) && describes(verb)) {
      read_link({.kind = Kind::link});
      return;
    }
    // "Without touching": the link was a negation.
    const bool without =
        !parts().empty() && parts().back().link == Link::without && parts().back().nouns.empty();
    const bool relative = pending_.relative || (bare_participle && (passive || !clause().verb));
    if (clause().verb.has_value() || pending_.listing || relative || without) {
      const Clause previous = {.verb = clause().verb, .negated = clause().negated};
      if (without) parts().pop_back();
      start(without && previous.negated ? Joint::until : pending_.listing.value_or(Joint::comma));
      pending_.negated |= without ? !previous.negated : previous.negated && pending_.listing == Joint::either;
    }
    clause().verb = verb;
    clause().relative |= relative;
    clause().passive = passive;
    clause().required = pending_.modal;
    clause().negated = pending_.negated;
    pending_ = {};
  }

  // "A key placed on the table" and "it can be found in a box" say where a thing starts.
  bool describes(const Phrase& verb) {
    // "The door is shut".
    if (peek(1).kind != Kind::link) {
      return (verb.act == Act::open || verb.act == Act::close) && peek(1).kind != Kind::noun &&
             !pending_.modal && !is_condition() && verb.word->text != "opened";
    }
    if (!is_place_link(peek(1).link) && peek(1).link != Link::into) return false;
    return verb.act == Act::find || verb.act == Act::leave ||
           (verb.act == Act::put && !pending_.modal && !is_condition());
  }

  void read_joint(Joint joint) {
    if (joint == Joint::stop) insisting_ = false;
    // "Tidy the room: books on the shelf".
    headed_ |= peek().word->text == ":" && clause().verb && clause().verb->act == Act::put;
    headed_ &= joint != Joint::stop;
    if (is_listing(joint)) {
      if (!pending_.listing || joint != Joint::comma) pending_.listing = joint;
    } else if (joint == Joint::which) {
      pending_ = {.relative = true};
      // "The gem that [the dragon guards]".
      if (peek(1).kind == Kind::noun) start(Joint::where);
    } else if (joint == Joint::before && clause().verb && clause().verb->act == Act::put &&
               parts().size() == 1 && peek(1).noun.head != nullptr && peek(2).kind == Kind::joint) {
      // "Lay the sword before the throne".
      read_link({.kind = Kind::link, .link = Link::near});
    } else if (joint == Joint::until && clause().verb && clause().verb->act <= Act::carry &&
               !clause().negated && peek(1).noun.head != nullptr && peek(1).noun.article == Article::the &&
               peek(2).is(Joint::stop)) {
      // "Carry it until the tent".
      read_link({.kind = Kind::link, .link = Link::to});
    } else if (joint == Joint::first && !pending_.listing && !blank()) {
      // "You must first ...", "get the key first".
      if (clause().joint != Joint::before) clause().joint = Joint::first;
    } else if (joint == Joint::so && !clause().verb && !blank() && !pending_.listing &&
               peek(1).kind == Kind::verb) {
      // "A lever to open the gate", "a gem to collect".
      pending_.relative = pending_.modal = true;
    } else {
      const std::optional<Phrase> verb = clause().verb;
      const bool inherits = verb.has_value() && joint != Joint::stop && joint != Joint::where &&
                            joint != Joint::so && peek(1).kind != Kind::verb &&
                            (peek(1).kind == Kind::link || peek(1).kind == Kind::noun);
      start(joint);
      pending_ = {.modal = pending_.modal};
      ++at_;
      // "Visit the well, then [the house]".
      if (inherits && (peek().kind != Kind::noun || !is_subject())) clause().verb = verb;
      --at_;
    }
  }

  std::vector<const Phrase*> phrases_;
  size_t at_ = 0;
  Pending pending_;
  bool insisting_ = false;  // the heading is "make sure that"
  bool headed_ = false;     // the sentence follows "objective:"
  std::vector<Clause> clauses_;
};

// A sentence or a "then" starts a new moment. Within one, "A after B" and "before A, B" turn the order round.
void set_times(std::vector<Clause>& clauses) {
  constexpr int kMoment = 4;
  int moment = 0;
  int shift = 0;
  bool acted = false;  // in this moment
  for (size_t i = 0; i < clauses.size(); ++i) {
    Clause& clause = clauses[i];
    switch (clause.joint) {
      case Joint::stop:
      case Joint::then:
        moment += kMoment;
        shift = 0;
        acted = false;
        break;
      case Joint::before:
      case Joint::so: shift = acted ? shift : 1; break;
      case Joint::after:
      case Joint::until: shift = acted ? -1 : 0; break;
      case Joint::first: shift = acted ? -1 : -kMoment - 1; break;
      case Joint::also:
      case Joint::either: break;
      default: shift = std::min(shift, 0);
    }
    // "You cannot leave until ..." says when, and forbids nothing.
    const bool condition = clause.joint == Joint::until || clause.joint == Joint::before;
    if (condition && i > 0 && clauses[i - 1].negated && clauses[i - 1].verb->act != Act::touch) {
      clauses[i - 1].negated = false;
      shift = -1;
    }
    clause.time = moment + shift;
    clause.supposed =
        clause.joint == Joint::otherwise || (i > 0 && clauses[i - 1].supposed && is_listing(clause.joint));
    acted |= clause.verb.has_value();
  }
}

}  // namespace

std::vector<Clause> read_clauses(std::span<const Phrase> phrases) {
  std::vector<Clause> clauses = Splitter(phrases).read();
  set_times(clauses);
  return clauses;
}

}  // namespace mcpworld::prompt
