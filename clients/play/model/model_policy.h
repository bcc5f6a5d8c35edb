// A language model as a seat's policy: the agent loop of `mcp-play --model`.
#pragma once

#include "clients/play/policy.h"
#include "runtime/base/options.h"
#include "runtime/llm/model.h"

namespace mcpworld::play {

struct AgentOptions {
  bool plan_ahead = false;
  bool text_actions = false;
  int max_calls = 500;  // to the model, for one seat
  int history = 100;    // replies in one conversation
};

// --plan-ahead, --text-actions, --max-calls and --history.
void declare_agent_options(Command& command, AgentOptions& options);

// Its play() throws llm::ProviderError when the provider fails, and leaves the episode running.
PolicyPointer make_model_policy(std::shared_ptr<const llm::Model> model, const AgentOptions& options);

}  // namespace mcpworld::play
