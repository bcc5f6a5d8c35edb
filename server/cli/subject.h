// What a command is pointed at: a world file, a built-in example, a stored world or an episode.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "runtime/store/worlds.h"
#include "server/cli/database_options.h"

namespace mcpworld::cli {

struct SubjectOptions {
  std::string name;
  std::optional<int> level;
  std::optional<int> tick;
  DatabaseOptions database{.access = Access::read};
};

struct Subject {
  std::shared_ptr<const World> world;  // well formed, but proved only if it is stored
  State state;                         // at --tick; else an episode's latest, or a world's start
  std::unique_ptr<Store> store;        // null for a file or an example
  std::optional<WorldRecord> record;   // of a stored world, or an episode's
  std::optional<Seat> seat;            // of an episode
};

// The positional WHAT, --level, --tick and --db. Returns WHAT, for a command to make it required.
Option declare_subject_options(Command& command, SubjectOptions& options);

// Tries a file, an example's name, then a world's id or an episode's handle, or the start of one.
// Throws InputError.
Subject resolve_subject(const SubjectOptions& options);

// The text of the file ("-" is standard input) or else the example of that name, if there is one.
std::optional<std::string> read_world_source(const std::string& name);
// Throws the InputError for a name that is nothing known, with the nearest example's.
[[noreturn]] void throw_unknown_subject(const std::string& name);

}  // namespace mcpworld::cli
