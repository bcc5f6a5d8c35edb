#include "runtime/generate/prompt/lexicon.h"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

#include "runtime/base/embedded.h"
#include "runtime/base/text.h"
#include "runtime/generate/brief.h"
#include "runtime/world/catalog.h"

namespace mcpworld::prompt {
namespace {

// How words.txt spells each enumeration, in the order of its enumerators.
constexpr std::string_view kRoles =
    "article number pronoun be modal not no joint order link relation verb feat lack caveat thing terrain "
    "scenery place layout theme size difficulty sight measure color locked decoy quality filler noun word";
constexpr std::string_view kLinks =
    "none in into on onto to at near between behind across around from with using by of for as without aside "
    "least "
    "most holding guarding needing";
constexpr std::string_view kActs =
    "go enter cross roam leave take find carry put fill open unlock close toggle control use need push guide "
    "avoid touch ignore cooperate";

int position(std::string_view name, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::logic_error("catalog/words.txt: unknown name " + in_quotes(name));
  return static_cast<int>(found - names.begin());
}

int position(std::string_view name, std::string_view names) { return position(name, split(names, ' ')); }

int code_of(Role role, std::string_view value) {
  switch (role) {
    case Role::article: return position(value, "none a the another");
    case Role::pronoun: return position(value, "it them one self there lid");
    case Role::joint:
      return position(value, "stop comma and or where which otherwise then first before after until so");
    case Role::place: return position(value, "room area end way start hand stuff");
    case Role::sight: return position(value, "radius cone facing");
    case Role::measure: return position(value, "steps width height side radius");
    case Role::link:
    case Role::relation: return position(value, kLinks);
    case Role::verb: return position(value, kActs);
    case Role::feat: return static_cast<int>(Act::other);
    case Role::layout: return position(value, kLayoutNames);
    case Role::difficulty: return position(value, kDifficultyNames);
    case Role::number:
    case Role::size: return static_cast<int>(parse_integer(value).value());
    default: return 0;
  }
}

bool is_vowel(char letter) { return std::string_view("aeiou").find(letter) != std::string_view::npos; }

bool ends_in_consonant_y(const std::string& word) {
  return word.size() > 2 && word.back() == 'y' && !is_vowel(word[word.size() - 2]);
}

std::string cut(const std::string& word, size_t letters) { return word.substr(0, word.size() - letters); }

std::string with_s(const std::string& word) {
  if (ends_in_consonant_y(word)) return cut(word, 1) + "ies";
  const bool hisses =
      word.ends_with('s') || word.ends_with('x') || word.ends_with("ch") || word.ends_with("sh");
  return word + (hisses || word == "go" ? "es" : "s");
}

class Lexicon {
 public:
  Lexicon() {
    entries_.reserve(8192);
    read_words(embedded_file("catalog/words.txt"));
    read_words(embedded_file("catalog/near_words.txt"));
    add(",", {.role = Role::joint, .code = static_cast<int>(Joint::comma)}, Form::base);
    for (const ThingAsset& thing : catalog().things) add_asset(Role::thing, thing);
    for (const TerrainAsset& terrain : catalog().terrains) add_asset(Role::terrain, terrain);
  }

  const Entry* find(const std::string& text) const {
    const auto found = entries_.find(text);
    return found != entries_.end() ? &found->second : nullptr;
  }

 private:
  void read_words(std::string_view file) {
    Sense sense;
    bool plurals = false;
    for (std::string_view line : split_lines(file)) {
      if (line.empty() || line[0] == '#') continue;
      if (line[0] != ' ') {
        const std::string_view heading = line.substr(0, line.find(':'));
        const std::string_view role = heading.substr(0, heading.find(' '));
        line.remove_prefix(heading.size() + 1);
        sense.value = trim(heading.substr(role.size()));
        plurals = role == "plural";
        if (!plurals) sense.role = static_cast<Role>(position(role, kRoles));
        if (!plurals) sense.code = code_of(sense.role, sense.value);
      }
      for (const std::string_view item : split(line, ',')) {
        if (plurals) {
          irregular_plurals_[sense.value] = trim(item);
        } else if (!trim(item).empty()) {
          add_word(trim(item), sense);
        }
      }
    }
  }

  void add_asset(Role role, const Asset& asset) {
    const Sense sense{.role = role, .value = asset.name};
    const auto add_name = [&](std::string name) {
      std::ranges::replace(name, '_', ' ');
      add_word(lowercase(name), sense);
    };
    add_name(asset.name);
    for (const std::string& synonym : asset.synonyms) add_name(synonym);
  }

  void add_word(std::string_view text, Sense sense) {
    const std::vector<std::string_view> forms = split(text, '/');
    sense.lemma = forms[0];
    add(sense.lemma, sense, Form::base);
    for (size_t i = 1; i < forms.size(); ++i) add(std::string(forms[i]), sense, Form::past);
    if (sense.role >= Role::relation && sense.role <= Role::feat) add_verb_forms(sense);
    if ((sense.role >= Role::lack && sense.role <= Role::theme) || sense.role == Role::measure) {
      add_plurals(sense);
    }
  }

  void add_verb_forms(const Sense& sense) {
    const std::string verb = sense.lemma.substr(0, sense.lemma.find(' '));
    const std::string particle = sense.lemma.substr(verb.size());
    add(with_s(verb) + particle, sense, Form::s);
    const std::string stem = verb.ends_with('e') && !verb.ends_with("ee") ? cut(verb, 1) : verb;
    add(stem + "ing" + particle, sense, Form::ing);
    const std::string past = ends_in_consonant_y(verb) ? cut(verb, 1) + "ied"
                             : verb.ends_with('e')     ? verb + "d"
                                                       : verb + "ed";
    add(past + particle, sense, Form::past);
    // Stress decides whether the last letter doubles, so both spellings are taken.
    if (verb.size() > 2 && !is_vowel(verb.back()) && is_vowel(verb[verb.size() - 2])) {
      add(verb + verb.back() + "ing" + particle, sense, Form::ing);
      add(verb + verb.back() + "ed" + particle, sense, Form::past);
    }
  }

  void add_plurals(const Sense& sense) {
    const std::string& noun = sense.lemma;
    add(with_s(noun), sense, Form::s);
    if (noun.ends_with("us")) add(cut(noun, 2) + "i", sense, Form::s);
    if (noun.ends_with("man")) add(cut(noun, 2) + "en", sense, Form::s);
    if (noun.ends_with('f')) add(cut(noun, 1) + "ves", sense, Form::s);
    if (noun.ends_with("fe")) add(cut(noun, 2) + "ves", sense, Form::s);
    if (noun.ends_with('o')) add(noun + "es", sense, Form::s);
    if (const auto irregular = irregular_plurals_.find(noun); irregular != irregular_plurals_.end()) {
      add(irregular->second, sense, Form::s);
    }
  }

  void add(const std::string& text, const Sense& sense, Form form) {
    std::vector<Sense>& senses = entries_[text].senses;
    senses.push_back(sense);
    senses.back().form = form;
    if (const size_t space = text.find(' '); space != std::string::npos) {
      int& longest = entries_[text.substr(0, space)].longest_phrase;
      const std::vector<std::string_view> words = split(text, ' ');
      longest = std::max(longest, static_cast<int>(words.size()));
      if (form == Form::base) {
        for (const std::string_view word : words) entries_.try_emplace(std::string(word));
      }
    }
  }

  std::unordered_map<std::string, Entry> entries_;
  std::unordered_map<std::string, std::string> irregular_plurals_;
};

}  // namespace

const Entry* look_up(const std::string& text) {
  static const Lexicon lexicon;
  return lexicon.find(text);
}

}  // namespace mcpworld::prompt
