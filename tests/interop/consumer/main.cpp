// Another program, built against the installed package: generates a world and replays its proof.
#include "runtime/generate/generate.h"
#include "runtime/generate/prompt/reader.h"
#include "runtime/world/step.h"

int main() {
  using namespace mcpworld;
  const Report report = generate(read_prompt("put the gem in the crate").brief, 1).report;
  State state = report.world->start;
  for (const Action& action : report.solution.plan) step(*report.world, state, action);
  return state.status == Status::won ? 0 : 1;
}
