// A shortest plan, or the proof that there is none: A* over whole rounds of play_round().
#pragma once

#include "runtime/verify/search/choices.h"
#include "runtime/verify/search/ground.h"

namespace mcpworld {

// Looks among the plans of at most `most_rounds` (kNoLimit: all). `plan` changes only if one is found.
SearchEnd find_shortest(const Problem& problem, const GroundPlan& ground, const ChoiceLister& lister,
                        int most_rounds, StateBudget& budget, Plan& plan);

}  // namespace mcpworld
