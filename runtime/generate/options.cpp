#include "runtime/generate/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/formats/world_reader.h"

namespace mcpworld {
namespace {

size_t index_of(std::string_view word, std::string_view what, std::span<const std::string_view> known) {
  const auto found = std::ranges::find(known, lowercase(trim(word)));
  if (found == known.end()) throw InputError(unknown_word(what, word, known));
  return found - known.begin();
}

void read_size(std::string_view text, Brief& brief) {
  const std::string lower = lowercase(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  const auto side = [&](std::string_view digits) {
    const int64_t length = sides.size() <= 2 ? parse_integer(trim(digits)).value_or(0) : 0;
    if (length < kMinBriefSide || length > kMaxBriefSide) {
      throw InputError(fmt::format("size is {}; write WIDTHxHEIGHT, such as 30x20, with sides from {} to {}",
                                   in_quotes(text), kMinBriefSide, kMaxBriefSide));
    }
    return static_cast<int>(length);
  };
  brief.width = side(sides.front());
  brief.height = side(sides.back());
}

}  // namespace

void declare_generate_options(Command& command, GenerateOptions& options) {
  command.option("--difficulty", options.difficulty, "How hard a generated world is")
      .one_of({kDifficultyNames.begin(), kDifficultyNames.end()});
  command.option("--size", options.size, "The size of a generated map, such as 30x20").value_name("WxH");
  command.option("--min-steps", options.min_steps, "The least length of a generated world's plan")
      .range(1, kMaxBriefSteps);
  command.option("--max-steps", options.max_steps, "The greatest length of a generated world's plan")
      .range(1, kMaxBriefSteps);
  command.option("--movement", options.movement, "Move in four directions, or turn and walk forward")
      .one_of({kMovementNames.begin(), kMovementNames.end()});
}

Brief with_options(Brief brief, const GenerateOptions& options) {
  if (!options.difficulty.empty()) {
    brief.difficulty = static_cast<Difficulty>(index_of(options.difficulty, "difficulty", kDifficultyNames));
  }
  if (!options.size.empty()) read_size(options.size, brief);
  if (options.min_steps) brief.min_steps = options.min_steps;
  if (options.max_steps) brief.max_steps = options.max_steps;
  if (!options.movement.empty()) {
    const size_t movement = index_of(options.movement, "movement", kMovementNames);
    brief.facing = static_cast<Movement>(movement) == Movement::facing;
  }
  if (!options.view.empty()) {
    const Sight sight = read_sight(options.view);
    brief.view_radius = sight.kind == SightKind::square ? std::optional(sight.extent) : std::nullopt;
    brief.view_cone = sight.kind == SightKind::cone ? std::optional(sight.extent) : std::nullopt;
  }
  return brief;
}

}  // namespace mcpworld
