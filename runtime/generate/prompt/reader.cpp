#include "runtime/generate/prompt/reader.h"

#include <fmt/format.h>

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/generate/prompt/narrator.h"
#include "runtime/generate/prompt/omissions.h"
#include "runtime/generate/prompt/plot.h"
#include "runtime/generate/prompt/setting.h"

namespace mcpworld {
namespace {

constexpr std::string_view kExamples =
    "Say in English what the world holds or what is to be done, such as:\n"
    "  \"grab the key, open the door and reach the exit\"\n"
    "  \"a frog crosses a river to put the star on the rock\"\n"
    "  \"a hard 30x20 lava maze with two locked doors\"";

}  // namespace

PromptReading read_prompt(std::string_view text) {
  using namespace prompt;
  if (text.size() > kMaxPromptBytes) {
    throw InputError(fmt::format("the prompt is {} bytes long; shorten it to {}, or write a brief",
                                 text.size(), kMaxPromptBytes));
  }
  if (trim(text).empty()) throw InputError(fmt::format("the prompt is empty. {}", kExamples));

  const std::vector<Word> words = read_words(text);
  const std::vector<Phrase> phrases = read_phrases(words);
  Story story;
  for (const Phrase& phrase : phrases) {
    if (phrase.kind == Phrase::Kind::aside) read_aside(*phrase.word, story);
    note_caveats(phrase, story);
  }
  narrate(read_clauses(phrases), story);
  if (!story.usable) {
    throw InputError(
        fmt::format("nothing in the prompt {} describes a world. {}", in_quotes(text), kExamples));
  }
  write_plot(story);
  note_omissions(phrases, story);
  return {std::move(story.brief), std::move(story.ignored)};
}

}  // namespace mcpworld
