#include "runtime/generate/prompt/spelling.h"

#include <algorithm>
#include <string_view>

#include "runtime/generate/prompt/lexicon.h"

namespace mcpworld::prompt {
namespace {

constexpr size_t kShortestWord = 3;
constexpr size_t kLongestWord = 16;
constexpr std::string_view kLetters = "eaiourlnstcdhkgpbmwyfvxzjq";

bool sound_alike(char typed, char meant, bool long_word) {
  const auto both_in = [&](std::string_view group) {
    return group.find(typed) != std::string_view::npos && group.find(meant) != std::string_view::npos;
  };
  return (long_word && both_in("aeiouy")) || both_in("ck") || both_in("csz") || both_in("gj");
}

bool are_neighbours(char typed, char meant) {
  constexpr std::string_view kKeyboard = "qwertyuiop asdfghjkl zxcvbnm";
  const size_t at = kKeyboard.find(typed);
  return at != std::string_view::npos && (kKeyboard.find(meant) == at + 1 || kKeyboard.find(meant) + 1 == at);
}

// Keeps the best of the spellings offered: the first, unless a later one matters more to a world.
class Choice {
 public:
  Choice(std::string word, Slot slot) : best_(std::move(word)), slot_(slot) {}

  void offer(const std::string& spelling) {
    const Entry* entry = look_up(spelling);
    if (entry == nullptr) return;
    for (const Sense& sense : entry->senses) {
      if (weight(sense) <= weight_) continue;
      weight_ = weight(sense);
      best_ = spelling;
    }
  }
  bool made() const { return weight_ > 0; }
  const std::string& best() const { return best_; }

 private:
  int weight(const Sense& sense) const {
    // Past forms and gerunds are made by rule, and many are not words at all.
    if (sense.form == Form::past || sense.form == Form::ing) return 0;
    switch (sense.role) {
      case Role::thing:
      case Role::terrain: return slot_ == Slot::verb ? 0 : sense.lemma == sense.value ? 3 : 1;
      case Role::article:
      case Role::joint:
      case Role::link:
      case Role::verb: return slot_ == Slot::noun ? 0 : 2;
      case Role::color:
      case Role::locked:
      case Role::layout: return 2;
      case Role::place: return sense.as<Place>() <= Place::area ? 1 : 0;
      case Role::number:
      case Role::theme:
      case Role::size:
      case Role::difficulty: return 1;
      default: return 0;
    }
  }

  std::string best_;
  Slot slot_;
  int weight_ = 0;
};

// "Spiked" and "coffees" are real if "spike" and "coffee" are.
bool inflects_known_word(const std::string& word) {
  constexpr std::string_view kEndings[] = {"s", "es", "d", "ed"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) {
    const std::string stem = word.substr(0, word.size() - ending.size());
    return word.ends_with(ending) && stem.size() >= kShortestWord && !stem.ends_with(ending[0]) &&
           (ending != "d" || stem.ends_with('e')) && look_up(stem) != nullptr;
  });
}

// Spelling by ear: "pik", "dore", "baterry".
void offer_by_ear(const std::string& word, Choice& choice) {
  constexpr std::pair<std::string_view, std::string_view> kSounds[] = {
      {"d", "ed"},   {"k", "ck"},     {"ee", "ey"},  {"ee", "ea"}, {"ore", "oor"},
      {"or", "oor"}, {"ite", "ight"}, {"ch", "tch"}, {"ul", "le"}, {"cks", "x"}};
  for (const auto& [heard, written] : kSounds) {
    if (const size_t at = word.rfind(heard); at != std::string::npos)
      choice.offer(std::string(word).replace(at, heard.size(), written));
  }
  std::string single = word;
  single.erase(std::unique(single.begin(), single.end()), single.end());
  for (size_t i = 1; i < single.size() && single != word && word.size() >= 6; ++i)
    choice.offer(std::string(single).insert(i, 1, single[i]));
}

}  // namespace

std::string respell(const std::string& word, Slot slot) {
  const size_t size = word.size();
  if (size < kShortestWord || size > kLongestWord || inflects_known_word(word)) return word;
  Choice choice(word, slot);
  // Swapped, doubled and undoubled letters seldom make another word.
  for (size_t i = 0; i < size; ++i) {
    std::string swapped = word;
    if (i + 1 < size) std::swap(swapped[i], swapped[i + 1]);
    choice.offer(swapped);
    if (i > 0) choice.offer(std::string(word).insert(i, 1, word[i]));
    if (i > 0 && word[i] == word[i - 1]) choice.offer(std::string(word).erase(i, 1));
  }
  offer_by_ear(word, choice);
  const bool has_vowel = word.find_first_of("aeiouy") != std::string::npos;
  if (choice.made() || (size < 4 && has_vowel && slot != Slot::verb)) return choice.best();
  // Other slips often do, the more so in short words and in the first letter.
  for (size_t i = 1; i <= size; ++i) {
    if (size >= 6 && i + 1 < size) choice.offer(std::string(word).erase(i, 1));
    for (const char letter : kLetters) {
      if (i < size || letter == 'e') choice.offer(std::string(word).insert(i, 1, letter));
      if (i < size && size >= 4 &&
          (are_neighbours(word[i], letter) || sound_alike(word[i], letter, size >= 5))) {
        choice.offer(std::string(word).replace(i, 1, 1, letter));
      }
    }
  }
  return choice.best();
}

std::string singular(const std::string& noun) {
  const auto ends = [&](std::string_view ending) {
    return noun.size() > ending.size() + 1 && noun.ends_with(ending);
  };
  if (!ends("s") || ends("ss") || ends("us") || ends("is")) return noun;
  if (ends("ies")) return noun.substr(0, noun.size() - 3) + 'y';
  const bool es = ends("ches") || ends("shes") || ends("xes") || ends("sses") || ends("oes");
  return noun.substr(0, noun.size() - (es ? 2 : 1));
}

}  // namespace mcpworld::prompt
