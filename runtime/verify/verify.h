// The four checks that a world passes before it is stored or played: well formed, legally placed,
// not won at the start, solvable.
#pragma once

#include "runtime/formats/world_reader.h"
#include "runtime/verify/report.h"

namespace mcpworld {

struct VerifyOptions {
  // The budget is for the verdict; gates and difficulty together take at most half as much again.
  SolveOptions search;
  bool gates = true;       // fill Report::gates
  bool difficulty = true;  // fill Report::difficulty
};

// Both throw only Cancelled. The second runs check_spec() itself.
Report verify(Reading reading, const VerifyOptions& options = {});
Report verify(Spec spec, const VerifyOptions& options = {});

}  // namespace mcpworld
