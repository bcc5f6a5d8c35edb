#include "runtime/store/episode.h"

#include "runtime/base/digest.h"

namespace mcpworld {

double mean_reward(const State& state) {
  double sum = 0;
  for (const AgentState& agent : state.agents) sum += agent.reward;
  return sum / static_cast<double>(state.agents.size());
}

std::string public_name(std::string_view handle) { return sha256_hex(handle).substr(0, 16); }

}  // namespace mcpworld
