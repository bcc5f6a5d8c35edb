// Who is evaluated, and the configuration that makes a run this one and no other.
#pragma once

#include "clients/play/eval/suite.h"
#include "clients/play/model/model_policy.h"
#include "runtime/llm/options.h"

namespace mcpworld::play {

struct ContestantOptions {
  std::string policy;
  llm::ModelOptions model;
  AgentOptions agent;
  std::string outside;  // a label for an agent that plays through seat URLs
  int64_t seed = 0;     // of the random policy
};

// --policy, --outside, --seed, and the flags of a model and its agent loop.
void declare_contestant_options(Command& command, ContestantOptions& options);

class Contestant {
 public:
  // Calls nobody. Throws InputError unless exactly one of a policy, a model and an outside agent is named.
  explicit Contestant(ContestantOptions options);

  bool is_model() const { return !options_.model.model.empty(); }
  bool is_outside() const { return !options_.outside.empty(); }
  // Its chance depends on the task alone, so jobs and shards do not change a result.
  PolicyPointer policy_for(const SuiteTask& task) const;

  // JSON: all that bears on the results. It holds no key, and nothing of how the work is divided.
  std::string configuration(const Suite& suite) const;
  // "standard-solver-3fa94c21": the same for the same configuration.
  std::string run_name(const Suite& suite) const;

 private:
  ContestantOptions options_;
  std::string name_;
  PolicyPointer policy_;
  std::string script_digest_;
};

}  // namespace mcpworld::play
