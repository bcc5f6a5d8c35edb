// Builds a brief into a proved world.
//
//   brief -> quest        the things, the gates and what depends on what     quest/
//         -> space        a zone for each gate to guard, in some layout      space/
//         -> spec         everything in its place, with scenery              furnish/
//         -> walkthrough  a plan that follows from the quest                 walkthrough.h
//         -> report       the verifier replays that plan and tries to beat it
//
// A draw that does not fit, or whose plan has the wrong length, is drawn again, larger or smaller.
// All of it is integer arithmetic on one seeded generator, so a seed gives the same world everywhere.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "runtime/base/cancel.h"
#include "runtime/generate/brief.h"
#include "runtime/generate/split.h"
#include "runtime/verify/report.h"

namespace mcpworld {

struct Generated {
  Report report;                 // valid: the world is report.world, and the plan is in report.solution
  std::vector<Ignored> ignored;  // the parts of the brief that the world does not honour

  const Spec& spec() const { return report.world->spec; }
};

// `prompt` is only recorded in the spec. Throws InputError, with the cause, for a brief that cannot
// be built; and Cancelled. Safe to call from several threads.
Generated generate(const Brief& brief, uint64_t seed, std::string_view prompt = "", CancelToken cancel = {},
                   Split split = Split::training);

}  // namespace mcpworld
