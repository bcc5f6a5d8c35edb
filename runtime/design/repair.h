// Asks a model for a JSON object until one is accepted, sending back every fault of each try.
#pragma once

#include "runtime/design/design_log.h"

namespace mcpworld {

struct Question {
  DesignStage stage;
  int max_attempts;
  std::string instructions;
  std::string request;
  // The faults of an answer; none accepts it.
  std::function<std::vector<std::string>(const Json& answer)> judge;
};

// Whether an answer was accepted. Each attempt goes to `log` and to `watch`.
bool ask_until_accepted(const llm::Model& model, const Question& question, DesignLog& log,
                        const DesignWatcher& watch, CancelToken cancel);

}  // namespace mcpworld
