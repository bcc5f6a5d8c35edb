// An agent's objective, clause by clause, with the state of each.
#pragma once

#include "tools/results/player.h"

namespace mcpworld::tools {

struct Clause {
  const Rule* rule = nullptr;
  std::string english;
  bool satisfied = false;
  std::vector<int> progress;  // steps done of each in_order within it, outermost first
};

struct Goals {
  std::vector<Clause> to_win;
  std::vector<Clause> to_avoid;
};

Goals goals_of(const Player& player);

// objective, clauses and fail_when, into an object that the caller has begun.
void write_goals(JsonWriter& out, const Player& player, const Goals& goals);
// Lines, with no newline after the last.
std::string goals_text(const Player& player, const Goals& goals);
// Why the agent has lost, in sentences that each follow a space; empty unless it has.
std::string loss_text(const Player& player);

}  // namespace mcpworld::tools
