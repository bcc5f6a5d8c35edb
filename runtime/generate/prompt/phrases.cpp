#include "runtime/generate/prompt/phrases.h"

#include <algorithm>

#include "runtime/generate/brief.h"
#include "runtime/generate/prompt/ellipsis.h"
#include "runtime/generate/prompt/spelling.h"

namespace mcpworld::prompt {
namespace {

using Kind = Phrase::Kind;

bool is_noun(const Word& word) { return is_setting(word) || word.is(Role::thing, Role::measure); }
bool is_adjective(const Word& word) {
  return word.is(Role::color, Role::quality, Role::locked, Role::decoy, Role::size, Role::difficulty,
                 Role::sight);
}
bool is_verb(const Word& word) { return word.is(Role::verb, Role::feat, Role::relation); }
bool is_content(const Word& word) { return is_noun(word) || is_adjective(word) || word.unknown(); }
bool opens_noun(const Word& word) {
  return (word.is(Role::article, Role::pronoun) && !word.is(Role::joint)) || (word.number && !word.by);
}

Form guess_form(const std::string& word) {
  if (word.size() > 5 && word.ends_with("ing")) return Form::ing;
  if (word.size() > 4 && word.ends_with("ed")) return Form::past;
  return singular(word) != word ? Form::s : Form::base;
}

Form verb_form(const Word& word) {
  for (const Role role : {Role::verb, Role::relation, Role::feat}) {
    if (const Sense* sense = word.sense(role)) return sense->form;
  }
  return guess_form(word.text);
}

bool is_plural(const Word& word) {
  for (const Role role : {Role::thing, Role::place, Role::terrain, Role::layout, Role::theme}) {
    if (const Sense* sense = word.sense(role)) return sense->form == Form::s;
  }
  return guess_form(word.text) == Form::s;
}

class Chunker {
 public:
  explicit Chunker(std::span<const Word> words) : words_(words) {}

  std::vector<Phrase> read() {
    while (at_ < words_.size()) {
      if (!read_grammar_word() && !read_verb()) read_noun();
    }
    complete_nouns(phrases_);
    return std::move(phrases_);
  }

 private:
  const Word& peek(size_t ahead = 0) const {
    static const Word end{.text = ".", .entry = look_up(".")};
    return at_ + ahead < words_.size() ? words_[at_ + ahead] : end;
  }
  bool after(Kind kind) const {
    return phrases_.empty() ? kind == Kind::joint : phrases_.back().kind == kind;
  }
  bool verb_is_due() const { return after(Kind::joint) || after(Kind::modal) || after(Kind::negation); }
  // Whether a verb here would have a character for its subject.
  bool after_actor() const {
    if (!after(Kind::noun)) return !phrases_.empty() && phrases_.back().is(Joint::also);
    const Noun& noun = phrases_.back().noun;
    const std::optional<ThingKind> kind = noun.head != nullptr ? noun.head->thing_kind() : std::nullopt;
    return noun.pronoun == Pronoun::self || (kind && kind <= ThingKind::creature);
  }
  bool clause_has_verb() const {
    const auto last = std::find_if(phrases_.rbegin(), phrases_.rend(), [](const Phrase& phrase) {
      return phrase.kind != Kind::noun && phrase.kind != Kind::link;
    });
    return last != phrases_.rend() && last->kind == Kind::verb;
  }

  bool emit(Phrase phrase) {
    phrase.word = &words_[at_++];
    phrases_.push_back(std::move(phrase));
    return true;
  }

  // Whether the word `ahead`, where a verb may stand, is one. Many are nouns or adjectives too.
  bool acts_as_verb(size_t ahead) const {
    const Word &word = peek(ahead), &next = peek(ahead + 1);
    if (!is_verb(word)) return word.unknown() && opens_noun(next);
    if (word.is(Role::locked)) return false;
    if (opens_noun(next)) return true;
    // "Open water", "switch gate goal".
    const bool on_terrain = next.is(Role::terrain) && !next.is(Role::thing) && !next.text.ends_with("bridge");
    if (word.is(Role::quality) && on_terrain) return false;
    const bool works = next.thing_kind() < ThingKind::container || next.thing_kind() == ThingKind::lever;
    if (word.thing_kind() == ThingKind::lever && (!works || next.is(Role::terrain))) return false;
    if (is_adjective(word) && verb_form(word) != Form::base) return !is_content(next);
    if (!word.is(Role::thing, Role::terrain, Role::layout, Role::theme)) return true;
    const bool travels =
        word.is(Role::feat) && (next.means(Role::link, Link::to) || next.means(Role::link, Link::across));
    // "Pass through the gate", "exits by a door".
    const bool walks = word.is(Role::verb) && word.sense(Role::verb)->as<Act>() <= Act::leave;
    if (walks && (next.means(Role::link, Link::across) || next.means(Role::link, Link::by))) return true;
    return verb_form(word) != Form::s && (travels || (word.is(Role::verb) && is_content(next)));
  }

  // After "a slime", a plural noun can only be a verb: "oozes across the floor".
  bool is_verb_by_agreement(const Noun& subject) const {
    return subject.article == Article::a && !subject.count && subject.head != nullptr &&
           subject.head->is(Role::thing) && !is_verb(peek()) && is_noun(peek()) && is_plural(peek()) &&
           (peek(1).is(Role::link) || opens_noun(peek(1))) && !clause_has_verb();
  }

  bool read_grammar_word() {
    const Word &word = peek(), &next = peek(1);
    // "The robots each carry a battery".
    if ((word.text == "each" || word.text == "both") && after(Kind::noun) &&
        (next.is(Role::modal) || (is_verb(next) && !is_content(next)))) {
      ++at_;
      return true;
    }
    // "Have a knight and a wizard fetch the gem".
    if (word.text == "have" && (phrases_.empty() || phrases_.back().is(Joint::stop)) &&
        next.is(Role::article)) {
      ++at_;
      return true;
    }
    if (word.by || word.is(Role::order)) return emit({.kind = Kind::aside});
    if (word.is(Role::lack) && !(is_verb(word) && opens_noun(next))) return emit({.kind = Kind::aside});
    if (word.is(Role::be)) return emit({.kind = Kind::be});
    if (word.is(Role::modal)) return emit({.kind = Kind::modal});
    if (word.is(Role::negation)) return emit({.kind = Kind::negation});
    if (word.text == "to" && (acts_as_verb(1) || next.is(Role::be, Role::negation))) {
      return emit({.kind = Kind::joint, .joint = Joint::so});
    }
    // "A key for opening the door", "stones for pushing".
    if (word.text == "for" && next.is(Role::verb) &&
        (opens_noun(peek(2)) || (verb_form(next) == Form::ing && peek(2).is(Role::joint)))) {
      return emit({.kind = Kind::joint, .joint = Joint::so});
    }
    // "No touching the lava"; with no object, as in "no pulling", it asks for nothing.
    if (word.is(Role::no) && is_verb(next) && verb_form(next) == Form::ing &&
        !next.is(Role::lack, Role::quality)) {
      if (!peek(2).is(Role::joint)) return emit({.kind = Kind::negation});
      at_ += 2;
      return true;
    }
    if (word.text == "by" && is_verb(next) && verb_form(next) == Form::ing) {
      return emit({.kind = Kind::joint, .joint = Joint::after});
    }
    if (const Sense* link = word.sense(Role::link);
        link != nullptr && !(word.text == "as" && next.is(Role::pronoun))) {
      return emit({.kind = Kind::link, .link = link->as<Link>()});
    }
    const Sense* joint = word.sense(Role::joint);
    if (joint == nullptr) return false;
    // "that" in "open that door" and in "open that".
    if (word.is(Role::article) && !after(Kind::noun) && !after(Kind::joint)) return false;
    if (word.is(Role::article) && is_content(next) && !is_verb(next)) return false;
    // "Light the lamp and after reach the stairs".
    if (word.text == "after" && !phrases_.empty() && phrases_.back().is(Joint::also) && next.is(Role::verb) &&
        verb_form(next) == Form::base)
      return emit({.kind = Kind::joint, .joint = Joint::then});
    // "There is no bridge until ..." promises one.
    if (joint->as<Joint>() == Joint::until && after(Kind::noun)) phrases_.back().noun.denied = false;
    return emit({.kind = Kind::joint, .joint = joint->as<Joint>()});
  }

  bool read_verb() {
    const Word &word = peek(), &next = peek(1);
    const Form form = verb_form(word);
    if (word.unknown()) {
      const bool has_subject = after(Kind::noun) && !clause_has_verb() &&
                               (form != Form::base || (after_actor() && next.is(Role::link)));
      const bool has_object = (verb_is_due() || after(Kind::noun)) && opens_noun(next);
      if (!has_subject && !has_object && !after(Kind::modal)) return false;
      // A participle only describes: "a gem [glinting] in the sand".
      if (form != Form::base && form != Form::s && !opens_noun(next)) {
        return emit({.kind = Kind::link, .form = form});
      }
      return emit({.kind = Kind::verb, .form = form});
    }
    if (after(Kind::noun) && is_verb_by_agreement(phrases_.back().noun))
      return emit({.kind = Kind::verb, .form = form});
    // "Bank them in the chest".
    const bool coined = verb_is_due() && is_noun(word) && (next.text == "it" || next.text == "them") &&
                        peek(2).is(Role::link);
    if (!is_verb(word)) return coined && emit({.kind = Kind::verb});
    const bool object_is_due = after(Kind::verb) || (after(Kind::link) && phrases_.back().link != Link::none);
    if (object_is_due && (is_noun(word) || is_adjective(word)) && !opens_noun(next)) return false;
    const bool terse = word.is(Role::relation) && form == Form::s && is_content(next);  // "door guards goal"
    const bool follows_subject = after(Kind::noun) && (next.is(Role::link) || terse) && !is_adjective(word);
    if (!acts_as_verb(0) && !follows_subject) return false;

    const Sense *verb = word.sense(Role::verb), *relation = word.sense(Role::relation);
    // "Hold the key" is an order and "the box holds a key" a fact; "hidden in" and "found in" say where.
    const bool meanwhile = form == Form::ing && !phrases_.empty() && phrases_.back().word->text == "while";
    const bool states = !after_actor() && !meanwhile ? form != Form::base || after(Kind::noun)
                                                     : form == Form::past && !opens_noun(next);
    if (relation != nullptr &&
        (verb == nullptr || states || (form == Form::s && verb->as<Act>() != Act::put))) {
      const bool says_where =
          next.is(Role::link) && next.text != "by" && relation->as<Link>() == Link::holding;
      return emit({.kind = Kind::link, .form = form, .link = says_where ? Link::none : relation->as<Link>()});
    }
    return emit({.kind = Kind::verb, .act = verb != nullptr ? verb->as<Act>() : Act::other, .form = form});
  }

  // Whether the next word belongs to a noun phrase that already has a head.
  bool extends(const Noun& noun) const {
    const Word &word = peek(), &next = peek(1), &head = *noun.head;
    if (!is_content(word) || word.is(Role::link, Role::joint, Role::lack) ||
        (noun.plural && !head.unknown()) || is_verb_by_agreement(noun)) {
      return false;
    }
    // "Bring the gold home".
    if (word.text == "home" && head.is(Role::thing)) return false;
    const bool modifies = is_adjective(head) || head.unknown();
    if (is_verb(word) && (opens_noun(next) || !is_noun(word) ||
                          (!modifies && word.is(Role::verb) && acts_as_verb(0) && !is_setting(word)))) {
      return false;
    }
    // "A bee flies to the flower".
    if (is_verb(word) && verb_form(word) == Form::s && !is_adjective(head) &&
        (noun.article == Article::a || (next.is(Role::link) && head.is(Role::thing) && !clause_has_verb()))) {
      return false;
    }
    if (word.unknown()) {
      // "Make the robot recharge at the socket".
      const bool acts =
          head.thing_kind() == ThingKind::hero && !head.owns && next.is(Role::link) && !clause_has_verb();
      if (opens_noun(next) || acts) return false;
      const Form form = guess_form(word.text);
      if (form == Form::s) {
        return is_adjective(head) || ((head.unknown() || is_setting(head)) && clause_has_verb());
      }
      return form == Form::base ? noun.article != Article::none || modifies || head.owns ||
                                      (is_verb(next) && verb_form(next) == Form::s)
                                : modifies && is_content(next);
    }
    if (!is_noun(word)) return (modifies || is_setting(head)) && !word.is(Role::locked) && is_content(next);
    // With no article, a row of nouns is a list: "key door goal".
    if (modifies || head.owns || noun.article != Article::none || noun.count) return true;
    if (is_setting(word)) return is_setting(head) || word.is(Role::place);
    // "Find water bottle", "collect rock samples".
    return (head.is(Role::terrain) || is_plural(word)) && word.thing_kind() == ThingKind::item &&
           after(Kind::verb);
  }

  // Takes the next word if it can come before the head.
  bool read_determiner(Noun& noun) {
    const Word& word = peek();
    const bool stands_alone =
        word.is(Role::pronoun) &&
        (!is_content(peek(1)) || (is_verb(peek(1)) && !is_noun(peek(1)) && !is_adjective(peek(1))));
    if (stands_alone || word.by) return false;
    if (word.is(Role::no)) {
      noun.denied = true;
    } else if (const Sense* article = word.sense(Role::article)) {
      if (!noun.modifiers.empty()) return false;
      noun.article = article->as<Article>();
    } else if (word.number) {
      // "One red [one] blue".
      if (noun.color != nullptr && noun.count) return false;
      if (*word.number != kSeveral || !noun.count) noun.count = word.number;
      noun.denied |= word.text == "0";
    } else if (word.text == "each") {
      noun.count = kSeveral;
    } else {
      return word.text == "of" && noun.count && noun.modifiers.empty();
    }
    return true;
  }

  static void add_modifier(Noun& noun, const Word& word) {
    if (word.is(Role::locked)) {
      noun.locked = true;
      return;
    }
    if (word.is(Role::color)) noun.color = &word;
    noun.modifiers.push_back(&word);
  }

  static void set_head(Noun& noun, const Word& word) {
    if (noun.head != nullptr) add_modifier(noun, *noun.head);
    noun.head = &word;
    noun.plural = is_plural(word);
    noun.locked |= word.is(Role::locked);
  }

  void read_opening(Noun& noun) {
    for (const size_t start = at_; at_ < words_.size(); ++at_) {
      const Word &word = peek(), &next = peek(1);
      if (read_determiner(noun)) continue;
      const bool participle =
          is_verb(word) && verb_form(word) != Form::base && !is_noun(word) && is_content(next);
      const bool measures = word.is(Role::measure) && noun.count && !is_noun(next);
      if ((is_adjective(word) && !measures &&
           (!is_noun(word) ||
            (is_content(next) && !is_verb(next) && !next.is(Role::joint) && next.text != "home"))) ||
          (participle && at_ > start)) {
        if (word.is(Role::verb) && at_ > start && opens_noun(next)) return;
        add_modifier(noun, word);
        continue;
      }
      // The comma of "a small, rusty key".
      const bool between_adjectives = word.text == "," && noun.article != Article::none &&
                                      !noun.modifiers.empty() && noun.color == nullptr && is_adjective(next);
      if (!between_adjectives) return;
    }
  }

  void read_noun() {
    const size_t start = at_;
    Noun noun;
    read_opening(noun);
    const Word& word = peek();
    if (const Sense* pronoun = word.sense(Role::pronoun)) {
      noun.pronoun = pronoun->as<Pronoun>();
      ++at_;
    } else if ((is_content(word) && !word.is(Role::lack)) ||
               (is_verb(word) && noun.article != Article::none &&
                (noun.modifiers.empty() || verb_form(word) == Form::ing))) {
      do {
        set_head(noun, words_[at_++]);
      } while (extends(noun));
      read_of(noun);
      // "Both the sword and the shield".
      if (words_[start].text == "both" && !noun.plural) noun.count.reset();
    }
    if (at_ == start) {
      if (!word.is(Role::filler)) phrases_.push_back({.kind = Kind::aside, .word = &word});
      ++at_;
      return;
    }
    if (noun.head != nullptr && noun.head->is(Role::measure) && !noun.count) read_value(noun);
    // "Collect both".
    if (at_ == start + 1 && (words_[start].text == "both" || words_[start].text == "all") &&
        after(Kind::verb))
      noun = {.pronoun = Pronoun::them};
    noun.source = spanning(words_[start].source, words_[at_ - 1].source);
    noun.each = words_[start].text.starts_with("each") || words_[start].text == "every";
    phrases_.push_back({.kind = Kind::noun, .word = &words_[start], .noun = std::move(noun)});
  }

  // "A river of lava" is a lava river, "a pile of coins" is coins, and "a bag of gold" is one thing.
  void read_of(Noun& noun) {
    const Word& material = peek(1);
    const bool novel = material.unknown() && noun.head->is(Role::thing);  // "a ball of yarn"
    if (!peek().means(Role::link, Link::of) || !(is_noun(material) || novel) || is_content(peek(2))) return;
    if (noun.head->unknown()) {
      noun.head = nullptr;
      noun.article = is_plural(material) ? Article::none : noun.article;
      set_head(noun, material);
    } else if (noun.head->is(Role::thing) || material.is(Role::terrain)) {
      add_modifier(noun, material);
    } else {
      return;
    }
    at_ += 2;
  }

  // "Width 20", "a radius of 3".
  void read_value(Noun& noun) {
    const size_t ahead = peek().text == "of" || peek().text == ":" || peek().is(Role::be) ? 1 : 0;
    if (!peek(ahead).number || peek(ahead).by) return;
    noun.count = peek(ahead).number;
    at_ += ahead + 1;
  }

  std::span<const Word> words_;
  size_t at_ = 0;
  std::vector<Phrase> phrases_;
};

}  // namespace

bool is_setting(const Word& word) { return word.is(Role::terrain, Role::theme, Role::layout, Role::place); }

std::vector<Phrase> read_phrases(std::span<const Word> words) { return Chunker(words).read(); }

}  // namespace mcpworld::prompt
