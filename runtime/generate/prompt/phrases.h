// Groups words into phrases, and settles which part of speech each word is: "switch the light on".
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/generate/prompt/words.h"

namespace mcpworld::prompt {

// A noun phrase: "three shiny red coins".
struct Noun {
  std::string_view source;
  const Word* head = nullptr;  // null where there are only adjectives: "it is [very hard]"
  std::vector<const Word*> modifiers;
  const Word* color = nullptr;
  Article article = Article::none;
  std::optional<int> count;
  bool plural = false;
  bool locked = false;
  bool each = false;    // "every room"
  bool denied = false;  // "no lava"
  bool listed = false;  // it stands where only a noun can
  std::optional<Pronoun> pronoun;
};

struct Phrase {
  enum class Kind : uint8_t { noun, verb, link, joint, be, modal, negation, aside };

  Kind kind = Kind::aside;  // an aside stands outside the grammar: "30x20", "in that order", "at night"
  const Word* word = nullptr;
  Noun noun;
  Act act = Act::other;
  Form form = Form::base;  // of a verb, or of a link that is a verb
  Link link = Link::none;
  Joint joint = Joint::stop;

  bool is(Joint which) const { return kind == Kind::joint && joint == which; }
};

// The phrases point into `words`.
std::vector<Phrase> read_phrases(std::span<const Word> words);

// Whether the word can name where things happen, rather than a thing.
bool is_setting(const Word& word);

}  // namespace mcpworld::prompt
