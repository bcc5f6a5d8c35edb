// Completes a brief: adds the gates that its words imply, makes up what it leaves open, and adds
// what its difficulty calls for.
#pragma once

#include "runtime/base/rng.h"
#include "runtime/generate/quest/request.h"
#include "runtime/generate/quest/setting.h"

namespace mcpworld {

// A declared thing, with its name read.
struct DraftThing : BriefThing {
  Name read;
};

// Nothing is left open: each gate stands for one obstacle, and has its names and its terrain.
struct Draft {
  std::vector<DraftThing> things;
  std::vector<BriefGate> gates;
  std::vector<BriefStep> steps;

  DraftThing* find(std::string_view name);
  // Declares it if need be.
  DraftThing& thing(std::string_view name);
  // Declares a thing of this type under a name that is not in use yet.
  std::string add(std::string_view type);

  bool in_gates(std::string_view name) const;
  bool in_steps(std::string_view name) const;
  bool has(Obstacle kind) const;
  bool has(StepVerb verb) const;
  // Whether its switch can be shut away with a helper: the first hero has no other business with it.
  bool suits_helper(const BriefGate& gate) const;
};

// `extra_gates` are added to make the plan longer. If negative, that many fewer are made up.
Draft make_draft(const Request& request, const Setting& setting, int extra_gates, Rng& rng);

// The steps of make_draft(), in order.
void add_implied_gates(Draft& draft, const Request& request, const Setting& setting);
void invent(Draft& draft, const Request& request, const Setting& setting, int extra_gates, Rng& rng);

}  // namespace mcpworld
