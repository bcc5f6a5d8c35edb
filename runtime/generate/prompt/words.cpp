#include "runtime/generate/prompt/words.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/generate/prompt/spelling.h"

namespace mcpworld::prompt {
namespace {

constexpr int kLargestNumber = 1'000'000;
constexpr std::string_view kCurlyApostrophe = "’";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Bytes in the letter that `text` starts with, in any script; 0 if it starts with something else.
size_t letter_length(std::string_view text) {
  if (text.empty()) return 0;
  if ((text[0] >= 'a' && text[0] <= 'z') || (text[0] >= 'A' && text[0] <= 'Z')) return 1;
  const size_t length = utf8_length(text);
  const std::string_view character = text.substr(0, length);
  const bool mark = character < "À" || character == "×" || (character >= "\u2000" && character < "←") ||
                    character == "→" || character == "\uFEFF" || character == "\uFE0F";
  return mark ? 0 : length;
}

size_t apostrophe_length(std::string_view text) {
  return text.starts_with('\'') ? 1 : text.starts_with(kCurlyApostrophe) ? kCurlyApostrophe.size() : 0;
}

// "Don't" is "dont"; "dragon's" and "you'll" lose their endings.
Word scan_letters(std::string_view text) {
  const auto letters_end = [&](size_t at) {
    while (const size_t length = letter_length(text.substr(at))) at += length;
    return at;
  };
  size_t end = letters_end(0);
  // "DoorKey" is two words.
  for (size_t at = 3; at + 1 < end && look_up(lowercase(text.substr(0, end))) == nullptr; ++at) {
    const bool hump = text[at] >= 'A' && text[at] <= 'Z' && text[at - 1] >= 'a' && text[at + 1] >= 'a';
    if (hump && look_up(lowercase(text.substr(0, at))) != nullptr) end = at;
  }
  bool owns = false;
  std::string word = lowercase(text.substr(0, end));
  const size_t ending_start = end + apostrophe_length(text.substr(end));
  if (const size_t ending_end = letters_end(ending_start); ending_start > end && ending_end > ending_start) {
    const std::string ending = lowercase(text.substr(ending_start, ending_end - ending_start));
    if (ending != "s" && ending != "ll" && ending != "ve") word += ending;
    if (ending == "s" && (word == "there" || word == "it" || word == "that")) word += " is";
    owns = ending == "s";
    end = ending_end;
  }
  return {.text = word, .source = text.substr(0, end), .owns = owns};
}

Word scan_digits(std::string_view text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  const int64_t value = std::min<int64_t>(parse_integer(digits).value_or(kLargestNumber), kLargestNumber);
  return {.text = std::string(digits), .source = digits, .number = static_cast<int>(value)};
}

// A mark that means nothing has no text.
Word scan_mark(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kMarks[] = {
      {"->", "then"}, {"=>", "then"}, {"→", "then"}, {">", "then"}, {"&", "and"}, {"+", "and"},
      {"×", "x"},     {"*", "x"},     {".", "."},    {"!", "."},    {"?", "."},   {";", "."},
      {"…", "."},     {",", ","},     {":", ":"},    {"=", ":"},    {" (", ","},  {")", ","},
      {"- ", ","},    {"—", ","},     {"–", ","},    {"|", ","},    {"/ ", ","},  {"•", ","}};
  for (const auto& [mark, meaning] : kMarks) {
    if (text.starts_with(mark)) return {.text = std::string(meaning), .source = text.substr(0, mark.size())};
  }
  return {.source = text.substr(0, std::max<size_t>(utf8_length(text), 1))};
}

std::vector<Word> scan(std::string_view text) {
  std::vector<Word> words;
  int next_list_item = 1;
  while (!text.empty()) {
    Word word = letter_length(text) > 0 ? scan_letters(text)
                : is_digit(text[0])     ? scan_digits(text)
                                        : scan_mark(text);
    text.remove_prefix(word.source.size());
    if (word.number == next_list_item && (text.starts_with(". ") || text.starts_with(") "))) {
      word = {.text = "then", .source = word.source};
      text.remove_prefix(1);
      ++next_list_item;
    }
    if (word.text.empty()) continue;
    for (const std::string_view part : split(word.text, ' ')) {
      words.push_back(
          {.text = std::string(part), .source = word.source, .number = word.number, .owns = word.owns});
    }
  }
  return words;
}

// Extends words[at] to the longest phrase that starts there, and returns how many words that took.
size_t join_phrase(std::vector<Word>& words, size_t at, bool after_article) {
  Word& word = words[at];
  const size_t longest = word.entry != nullptr ? word.entry->longest_phrase : 1;
  std::string phrase = word.text;
  size_t taken = 1;
  for (size_t length = 2; length <= longest && at + length <= words.size(); ++length) {
    const Word& last = words[at + length - 1];
    phrase += ' ' + last.text;
    const Entry* entry = look_up(phrase);
    // "A switch on the wall" has no verb.
    if (entry == nullptr || entry->senses.empty()) continue;
    const Role role = entry->senses[0].role;
    if (after_article && word.is(Role::thing) && (role == Role::verb || role == Role::filler)) continue;
    word = {.text = phrase, .source = spanning(word.source, last.source), .entry = entry};
    taken = length;
  }
  return taken;
}

bool is_filler(const Word& word) {
  if (word.unknown()) return word.text.size() > 5 && word.text.ends_with("ly");
  if (word.entry == nullptr) return false;
  return std::ranges::all_of(
             word.entry->senses,
             [](const Sense& sense) { return sense.role == Role::filler || sense.role == Role::noun; }) &&
         word.is(Role::filler);
}

// Joins "30 x 20" and "twenty five" to the number that `kept` ends with.
bool extend_number(std::vector<Word>& kept, const Word& word, bool after_times) {
  if (after_times && kept.size() > 1 && kept.back().text == "by") kept.pop_back();
  if (kept.empty() || !kept.back().number || kept.back().by) return false;
  Word& first = kept.back();
  if (after_times) {
    first.by = word.number;
  } else if (first.is(Role::number) && *first.number >= 20 && *word.number < 10) {
    *first.number += *word.number;
  } else {
    return false;
  }
  first.source = spanning(first.source, word.source);
  return true;
}

// Makes one word of the numbers in "at (3, 4)".
bool join_coordinates(std::vector<Word>& kept, const Word& word) {
  const size_t size = kept.size();
  if (size < 3 || kept[size - 1].text != "," || !kept[size - 2].number || kept[size - 2].by) return false;
  const size_t lead = size - (size > 3 && kept[size - 3].text == "," ? 4 : 3);
  if (!kept[lead].is(Role::link)) return false;
  const std::string_view source = spanning(kept[size - 2].source, word.source);
  kept.resize(lead);
  kept.push_back({.text = "coordinates", .source = source, .entry = look_up("coordinates")});
  return true;
}

// "Key B", "player 2".
bool join_label(std::vector<Word>& kept, const Word& word, const Word* next) {
  if (kept.empty() || word.source.size() != 1 || !kept.back().label.empty()) return false;
  Word& named = kept.back();
  const std::optional<ThingKind> kind = named.thing_kind();
  if (!kind || named.source.end() + 1 != word.source.begin()) return false;
  const bool shouted = named.source.back() <= 'Z';
  const bool letter = word.source[0] >= 'A' && word.source[0] <= 'H' && !shouted;
  const bool counts = next == nullptr || next->text == "x" ||
                      (next->is(Role::thing, Role::color, Role::measure) && !next->is(Role::verb));
  const bool numbers_hero = word.number && kind == ThingKind::hero && !counts;
  if (!letter && !numbers_hero) return false;
  named.label = word.text;
  return true;
}

Slot slot_at(const std::vector<Word>& words, size_t at) {
  const auto is_article = [&](size_t index) {
    return index < words.size() &&
           (words[index].text == "the" || words[index].text == "a" || words[index].text == "an");
  };
  return is_article(at - 1) ? Slot::noun : is_article(at + 1) ? Slot::verb : Slot::any;
}

}  // namespace

const Sense* Word::sense(Role role) const {
  if (entry == nullptr) return nullptr;
  const auto found = std::ranges::find(entry->senses, role, &Sense::role);
  return found != entry->senses.end() ? &*found : nullptr;
}

std::optional<ThingKind> Word::thing_kind() const {
  const Sense* thing = sense(Role::thing);
  return thing != nullptr ? std::optional(catalog().thing(thing->value)->kind) : std::nullopt;
}

bool Word::unknown() const {
  const auto is_plain = [](const Sense& each) { return each.role == Role::word; };
  return !number && (entry == nullptr || std::ranges::all_of(entry->senses, is_plain));
}

std::vector<Word> read_words(std::string_view prompt) {
  std::vector<Word> words = scan(prompt);
  for (size_t at = words.size(); at-- > 0;) {
    Word& word = words[at];
    word.entry = look_up(word.text);
    const bool ends_phrase = at + 1 == words.size() || words[at + 1].is(Role::link, Role::joint, Role::be);
    if (word.is(Role::noun) && slot_at(words, at) == Slot::noun && ends_phrase) {
      word.entry = nullptr;
      continue;
    }
    if (word.entry != nullptr || word.number) continue;
    word.text = respell(word.text, slot_at(words, at));
    word.entry = look_up(word.text);
  }
  std::vector<Word> kept;
  for (size_t at = 0; at < words.size();) {
    const bool after_times =
        at > 1 && words[at - 2].number && (words[at - 1].text == "x" || words[at - 1].text == "by");
    Word& word = words[at];
    at += join_phrase(
        words, at,
        !kept.empty() && kept.back().is(Role::article, Role::color) && !kept.back().is(Role::joint));
    if (const Sense* number = word.sense(Role::number)) word.number = number->code;
    if (join_label(kept, word, at < words.size() ? &words[at] : nullptr)) continue;
    if (word.number && (extend_number(kept, word, after_times) || join_coordinates(kept, word))) continue;
    // "I want the star in the box" states the objective.
    const bool wishes = word.text == "i want" || word.text == "we want" || word.text == "i need";
    if (wishes && at < words.size() && (words[at].text == "the" || words[at].text == "it"))
      word = {.text = "objective :", .source = word.source, .entry = look_up("objective :")};
    // "Right next to the sign".
    const bool stresses = word.text == "right" && at < words.size() &&
                          (words[at].is(Role::link) || words[at].text == "next") &&
                          (kept.empty() || !kept.back().is(Role::article, Role::link));
    // "Take it home to its burrow".
    const bool homeward = word.text == "home" && at < words.size() && words[at].text == "to" &&
                          !kept.empty() && kept.back().is(Role::pronoun, Role::thing);
    if (!is_filler(word) && !stresses && !homeward) kept.push_back(word);
  }
  return kept;
}

}  // namespace mcpworld::prompt
