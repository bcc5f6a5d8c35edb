#include "runtime/generate/prompt/omissions.h"

#include "runtime/base/text.h"
#include "runtime/generate/prompt/spelling.h"

namespace mcpworld::prompt {
namespace {

// Words with a second role may have been read by that one.
bool could_only_be_a_thing(const Word& word) {
  return word.unknown() ||
         (word.is(Role::thing) && !is_setting(word) && !word.is(Role::quality, Role::color, Role::measure));
}

bool left_a_trace(const Word& word, const Story& story) {
  const Sense* thing = word.sense(Role::thing);
  const std::string noun = singular(word.text);
  const auto stands_for_it = [&](const Prop& prop) {
    return has_word(prop.name, noun) || has_word(prop.name, word.text) ||
           (thing != nullptr && (prop.asset == thing->value || has_word(prop.name, as_name(thing->lemma))));
  };
  const auto quotes_it = [&](const Ignored& entry) {
    return entry.part.find(printable(word.source)) != std::string::npos;
  };
  return std::ranges::any_of(story.props, stands_for_it) || std::ranges::any_of(story.ignored, quotes_it) ||
         has(story.brief.without, thing != nullptr ? thing->value : noun);
}

}  // namespace

void note_omissions(std::span<const Phrase> phrases, Story& story) {
  for (const Phrase& phrase : phrases) {
    const Noun& noun = phrase.noun;
    if (noun.denied || noun.head == nullptr) continue;
    const auto check = [&](const Word* word) {
      if (could_only_be_a_thing(*word) && !left_a_trace(*word, story))
        story.ignore(word->source, "not understood here");
    };
    // A rope bridge is a bridge.
    if (!noun.head->is(Role::terrain)) std::ranges::for_each(noun.modifiers, check);
    check(noun.head);
  }
}

}  // namespace mcpworld::prompt
