// What the command line or a tool's arguments say of a world, over and above its brief.
#pragma once

#include <optional>
#include <string>

#include "runtime/base/options.h"
#include "runtime/generate/brief.h"

namespace mcpworld {

// Kept as typed, so that they can be passed on to another process. Empty means not given.
struct GenerateOptions {
  std::string difficulty;
  std::string size;  // "30x20", or "20" for a square
  std::optional<int> min_steps;
  std::optional<int> max_steps;
  std::string movement;
  std::string view;  // as read_sight() takes it
};

// --difficulty, --size, --min-steps, --max-steps and --movement. A command adds --view itself,
// since it also applies to worlds that are not generated.
void declare_generate_options(Command& command, GenerateOptions& options);

// The options take the place of what the brief says. Throws InputError for one that is unreadable.
Brief with_options(Brief brief, const GenerateOptions& options);

}  // namespace mcpworld
