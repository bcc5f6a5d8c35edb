// Small random worlds with every feature that the solver treats specially, and their true answers.
#pragma once

#include <optional>

#include "runtime/base/rng.h"
#include "runtime/world/world.h"

namespace mcpworld::test {

enum class Flavour : uint8_t { grid, cone, facing, sokoban, company, scripted };

// Legally placed, but not always well formed.
Spec random_spec(Flavour flavour, Rng& rng);

// After up to `rounds` rounds of random actions.
State random_play(const World& world, int rounds, Rng& rng);

struct Truth {
  std::optional<int> shortest;
  int none_within = 0;  // no plan has this many rounds or fewer; INT_MAX if there is none at all
};

// Breadth first from World::start through play_round(), with every action on every entity, until
// `most_states`.
Truth brute_force(const World& world, size_t most_states);

}  // namespace mcpworld::test
