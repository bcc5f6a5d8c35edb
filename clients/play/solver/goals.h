#pragma once

#include <vector>

#include "clients/play/memory.h"

namespace mcpworld::play {

// What is left to do, and to avoid, by one agent's latest observation.
struct Goals {
  std::vector<Rule> to_win;
  std::vector<Rule> to_avoid;
  bool understood = true;  // false if an open clause rests on what no observation shows, such as a counter

  bool operator==(const Goals&) const = default;
};

// Entities that the clauses name are added to the memory.
Goals read_goals(const Json& observation, Memory& memory);

// Whether enough of what it names has been found for the rule to come true.
bool is_within_knowledge(const Rule& rule, const Memory& memory);

}  // namespace mcpworld::play
