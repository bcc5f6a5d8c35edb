#include "tests/fuzz/targets/targets.h"

namespace mcpworld::test {

std::span<const FuzzTarget> fuzz_targets() {
  // The three formats share one reader, but each is fuzzed from seeds of its own.
  static constexpr FuzzTarget kTargets[] = {
      {"spec", fuzz_world, spec_seeds},       {"scene", fuzz_world, scene_seeds},
      {"sokoban", fuzz_world, sokoban_seeds}, {"brief", fuzz_brief, brief_seeds},
      {"prompt", fuzz_prompt, prompt_seeds},  {"rpc", fuzz_rpc, rpc_seeds}};
  return kTargets;
}

}  // namespace mcpworld::test
