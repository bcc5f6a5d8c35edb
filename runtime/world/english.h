// Rules in plain English.
#pragma once

#include <string>

#include "runtime/world/spec.h"

namespace mcpworld {

// As a spec spells it: "gem", "3", "$actor", "votes.ann". `within` gives parameters their names.
std::string spell(const Spec& spec, const Term& term, const CustomAction* within = nullptr);

// "gem is inside crate"
std::string describe(const Spec& spec, const Rule& rule, const CustomAction* within = nullptr);

// The mission, if there is one, then what wins and what loses for this agent.
std::string describe_objective(const Spec& spec, const EntitySpec& agent);

// "(3,4)"
std::string describe(Pos pos);

}  // namespace mcpworld
