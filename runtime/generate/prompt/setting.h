// Reads the words about the world as a whole: theme, terrain, layout, size, difficulty and sight.
#pragma once

#include "runtime/generate/prompt/clauses.h"
#include "runtime/generate/prompt/story.h"

namespace mcpworld::prompt {

// "A small lava maze", "very hard". Returns the terrain that the noun names, if any.
std::string read_setting(const Noun& noun, Story& story);

// "No lava", "not too big".
void deny_setting(const Noun& noun, Story& story);

// "At least 50 steps", "20 wide". Returns whether the noun is such a measure.
bool read_measure(const Noun& noun, Link link, Story& story);

// Lists what is read only in part: "in the corner", "bake the pie".
void note_caveats(const Phrase& phrase, Story& story);

// "30x20", "in that order", "at night".
void read_aside(const Word& word, Story& story);

// The nearest number from `low` to `high`; if that is another one, the story says so.
int within(int number, int low, int high, std::string_view source, Story& story);

}  // namespace mcpworld::prompt
