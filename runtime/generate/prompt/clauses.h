// Groups phrases into clauses of one verb each, and works out the order in which they happen.
#pragma once

#include <span>
#include <vector>

#include "runtime/generate/prompt/phrases.h"

namespace mcpworld::prompt {

// Nouns, and the preposition that leads them: "[in] [the box and the chest]".
struct Part {
  Link link = Link::none;
  std::vector<const Noun*> nouns;
  bool predicate =
      false;  // it is about the subject rather than the noun before it: "the key ... is in the box"
  bool passive = false;  // its nouns do the guarding or holding: "guarded by a dragon"
  bool choice = false;   // its nouns are joined by "or"
  bool negated = false;  // "the key is not in the box"
};

struct Clause {
  Joint joint = Joint::stop;  // what ties it to the clause before
  std::vector<Part> front;    // before the verb; everything, where there is no verb
  std::optional<Phrase> verb;
  std::vector<Part> back;
  bool relative = false;  // its subject is the noun before it: "a lever [that opens the gate]"
  bool passive = false;
  bool required = false;  // "must be placed", as against "is placed"
  bool negated = false;
  bool supposed = false;  // it follows "otherwise", and asks for nothing
  int time = 0;           // clauses happen in order of this, and then as written
};

// The clauses point into `phrases`. Asides are passed over.
std::vector<Clause> read_clauses(std::span<const Phrase> phrases);

}  // namespace mcpworld::prompt
