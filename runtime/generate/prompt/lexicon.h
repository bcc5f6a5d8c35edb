// Every word that the reader knows, in every inflection: catalog/words.txt and the catalog's names.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mcpworld::prompt {

enum class Role : uint8_t {
  article,  // Article
  number,   // the count; kSeveral for "some"
  pronoun,  // Pronoun
  be,
  modal,     // "must", "has to"
  negation,  // of a verb: "not"
  no,        // of a noun
  joint,     // Joint
  order,     // "in that order"
  link,      // Link: a preposition
  relation,  // Link: a verb that does a preposition's job, such as "contains"
  verb,      // Act
  feat,      // a verb that no world can honour, with the reason
  lack,      // any other word that no world can honour, with the reason
  caveat,    // a word that is read by its other roles but not fully honoured, with the reason
  thing,     // a catalog asset
  terrain,   // a catalog terrain
  scenery,   // an asset that a place is full of
  place,     // Place
  layout,    // Layout
  theme,
  size,        // the side of the map
  difficulty,  // Difficulty
  sight,       // Sight
  measure,     // Measure
  color,       // the nearest colour that things can have, if any
  locked,
  decoy,    // "fake": the quest has no use for the thing
  quality,  // an adjective that only tells things apart
  filler,
  noun,  // a thing that the catalog lacks, where it ends a noun phrase: "the can", "an iron"
  word,  // known only so that it is not taken for a slip
};

enum class Article : uint8_t { none, a, the, another };
enum class Pronoun : uint8_t { it, them, one, self, there, lid };
enum class Joint : uint8_t {
  stop,
  comma,
  also,
  either,
  where,
  which,
  otherwise,
  then,
  first,
  before,
  after,
  until,
  so
};
enum class Place : uint8_t { room, area, end, way, start, hand, stuff };
enum class Sight : uint8_t { radius, cone, facing };
enum class Measure : uint8_t { steps, width, height, side, radius };
// clang-format off
enum class Link : uint8_t {
  none, in, into, on, onto, to, at, near, between, behind, across, around, from, with, by_using, by, of, about, as,
  without, aside, least, most, holding, guarding, needing,
};
enum class Act : uint8_t {
  go, enter, cross, roam, leave, take, find, carry, put, fill, open, unlock, close, toggle, control, use, need,
  push, guide, avoid, touch, ignore, cooperate,
  other,  // a feat, or a verb that is not known
};
// clang-format on

enum class Form : uint8_t { base, s, past, ing };  // `s` is a plural or a third person

struct Sense {
  Role role = Role::word;
  Form form = Form::base;
  int code = 0;       // the role's enumerator or number
  std::string value;  // the role's name or reason
  std::string lemma;

  template <typename Enum>
  Enum as() const {
    return static_cast<Enum>(code);
  }
};

struct Entry {
  std::vector<Sense> senses;  // empty for a word that is only part of phrases
  int longest_phrase = 1;     // in words, of those that begin with this one
};

// `text` is in lower case, with single spaces. Null if it is neither known nor part of a phrase.
const Entry* look_up(const std::string& text);

}  // namespace mcpworld::prompt
