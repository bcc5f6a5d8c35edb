// Sokoban levels as XSB text. Boxes become `pushable`, and each target gets a `covered` rule.
#pragma once

#include <string>
#include <vector>

#include "runtime/formats/world_reader.h"

namespace mcpworld {

struct SokobanLevel {
  std::string title;
  int first_line = 0;  // in the file, from 1
  std::vector<std::string> rows;
};

// The levels of a collection, found among its titles and comments.
std::vector<SokobanLevel> split_sokoban(std::string_view text);
Reading read_sokoban(const SokobanLevel& level);

// Throws InputError, naming each feature, for a world that XSB cannot express.
std::string write_sokoban(const Spec& spec);

}  // namespace mcpworld
