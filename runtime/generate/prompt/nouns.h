// What a noun phrase says by itself: whether it names a thing, and that thing's name, kind, colour and count.
#pragma once

#include "runtime/generate/prompt/phrases.h"
#include "runtime/generate/prompt/story.h"

namespace mcpworld::prompt {

// What the sentence needs a noun to be. It decides words that could be either, and what "it" means.
enum class Need : uint8_t {
  any,
  portable,  // "take [it]", "take [the stone]"
  sought,    // "find [it]", "the box holds [a map]"
  target,    // "put the gem in [it]"
  openable,  // "open [it]"
  control,   // "pull [it]"
  barrier,   // "behind [it]", "cross [it]"
  actor,     // "[a unicorn] fetches"
};

bool names_thing(const Noun& noun, Need need);

// Whether a word that names a theme stands for a thing here.
bool is_landmark(const Noun& noun, Link link, const Brief& brief);

// Which of `count` things "the second key" or "the last door" is; 0 if the noun does not say.
int ordinal_of(const Noun& noun, int count);

// The prop is not added to the story, which only notes what cannot be honoured.
Prop describe_thing(const Noun& noun, Story& story);

}  // namespace mcpworld::prompt
