#include "runtime/generate/prompt/ellipsis.h"

#include <algorithm>

namespace mcpworld::prompt {
namespace {

using Kind = Phrase::Kind;

bool has_known_head(const Noun& noun) { return noun.head != nullptr && noun.head->is(Role::thing); }

// The noun that ends a list of colours.
Noun* next_colored(std::vector<Phrase>& phrases, size_t from) {
  constexpr size_t kLongestList = 16;
  for (size_t i = from + 1; i < std::min(phrases.size(), from + kLongestList); ++i) {
    Phrase& phrase = phrases[i];
    if (phrase.is(Joint::also) || phrase.is(Joint::comma) || phrase.is(Joint::either) ||
        phrase.is(Joint::then)) {
      continue;
    }
    if (phrase.noun.color == nullptr) break;
    if (phrase.noun.head != nullptr) return &phrase.noun;
  }
  return nullptr;
}

// "A gem (green)", "the key of colour blue".
void attach_trailing_colors(std::vector<Phrase>& phrases) {
  for (size_t i = 1; i < phrases.size(); ++i) {
    const Noun& color = phrases[i].noun;
    if (color.color == nullptr || color.head != nullptr || color.pronoun || color.count ||
        color.article != Article::none) {
      continue;
    }
    const bool parted = i > 1 && (phrases[i - 1].is(Joint::comma) || phrases[i - 1].link == Link::of);
    Noun& owner = phrases[i - (parted ? 2 : 1)].noun;
    if (!has_known_head(owner) || owner.plural || owner.color != nullptr) continue;
    if (parted && next_colored(phrases, i) != nullptr) continue;
    owner.color = color.color;
    owner.modifiers.push_back(color.color);
    phrases.erase(phrases.begin() + static_cast<ptrdiff_t>(i));
  }
}

// "Diamonds x4", "coins: 3".
void attach_trailing_counts(std::vector<Phrase>& phrases) {
  for (size_t i = 1; i < phrases.size(); ++i) {
    const Noun& number = phrases[i].noun;
    if (!number.count || number.head != nullptr || number.pronoun || !number.modifiers.empty()) continue;
    if (i + 1 < phrases.size() && phrases[i + 1].kind != Kind::joint && phrases[i + 1].kind != Kind::modal)
      continue;
    Noun& owner = phrases[i - (i > 1 && phrases[i - 1].is(Joint::comma) ? 2 : 1)].noun;
    if (owner.plural && !owner.count) owner.count = number.count;
  }
}

// A colour with no noun borrows one: "red and blue keys", "two keys, red and blue", "the green one".
void share_heads(std::vector<Phrase>& phrases) {
  const Word* previous = nullptr;
  for (size_t i = 0; i < phrases.size(); ++i) {
    Noun& noun = phrases[i].noun;
    if (has_known_head(noun) && (noun.color != nullptr || noun.plural || previous == nullptr))
      previous = noun.head;
    if (noun.modifiers.size() > 1 && !noun.pronoun) continue;
    if (noun.head != nullptr || noun.color == nullptr || (i > 0 && phrases[i - 1].kind == Kind::be)) continue;
    Noun* lender = noun.pronoun ? nullptr : next_colored(phrases, i);
    noun.head = lender != nullptr ? lender->head : previous;
    if (noun.head != nullptr) noun.pronoun.reset();
    if (!noun.count) noun.count = 1;
    if (lender == nullptr) continue;
    if (!lender->count) lender->count = 1;
    lender->locked = noun.locked = noun.locked || lender->locked;
  }
}

// Where only a noun can stand, a word needs no article to be one: "snow, yeti, fish", "a cave with moss".
void mark_listed(std::vector<Phrase>& phrases) {
  for (size_t i = 0; i < phrases.size(); ++i) {
    const Phrase* before = i > 0 ? &phrases[i - 1] : nullptr;
    const bool led = before == nullptr || (before->kind == Kind::joint && before->joint <= Joint::either) ||
                     before->link == Link::with ||
                     (before->noun.listed && before->noun.article == Article::none);
    const bool ended = i + 1 == phrases.size() || phrases[i + 1].kind == Kind::joint ||
                       (phrases[i + 1].kind == Kind::noun && phrases[i + 1].noun.article == Article::none &&
                        !phrases[i + 1].noun.pronoun);
    phrases[i].noun.listed = phrases[i].noun.head != nullptr && led && ended;
  }
}

// "A key that you find in a box" is "a key in a box".
void drop_finders(std::vector<Phrase>& phrases) {
  for (size_t verb = 2; verb + 2 < phrases.size(); ++verb) {
    if (phrases[verb].act != Act::find || phrases[verb + 1].kind != Kind::link) continue;
    size_t start = verb - (phrases[verb - 1].kind == Kind::modal ? 2 : 1);
    if (start == 0 || !phrases[start].noun.pronoun) continue;
    if (start > 1 && phrases[start - 1].is(Joint::which)) --start;
    if (phrases[start - 1].noun.head == nullptr) continue;
    phrases.erase(phrases.begin() + start, phrases.begin() + verb + 1);
    verb = std::max<size_t>(start, 2);
  }
}

// "Bring home the gold" is "bring the gold home".
void postpone_home(std::vector<Phrase>& phrases) {
  for (size_t i = 1; i + 1 < phrases.size(); ++i) {
    const Word* head = phrases[i].noun.head;
    const bool moves = phrases[i - 1].act == Act::take || phrases[i - 1].act == Act::carry;
    if (moves && head != nullptr && head->text == "home" && phrases[i + 1].noun.head != nullptr)
      std::swap(phrases[i], phrases[i + 1]);
  }
}

}  // namespace

void complete_nouns(std::vector<Phrase>& phrases) {
  drop_finders(phrases);
  postpone_home(phrases);
  attach_trailing_colors(phrases);
  attach_trailing_counts(phrases);
  share_heads(phrases);
  mark_listed(phrases);
}

}  // namespace mcpworld::prompt
