// Who plays which seat, by the command line.
#pragma once

#include <map>
#include <set>

#include "clients/play/model/model_policy.h"
#include "clients/play/policy.h"
#include "runtime/llm/options.h"

namespace mcpworld::play {

struct CastOptions {
  std::string policy;
  std::vector<std::string> seats;  // "ID=POLICY_OR_MODEL"
  AgentOptions agent;
};

// --policy, --seat, and the flags of a model's agent loop.
void declare_cast_options(Command& command, CastOptions& options);

class Cast {
 public:
  // Without --policy, the model plays if one is named, else the solver. Throws InputError.
  Cast(const CastOptions& options, const llm::ModelOptions& model, uint64_t seed);

  // Throws InputError if --seat names any other agent.
  void check_agents(const std::vector<std::string>& agents) const;
  PolicyPointer policy_for(const std::string& agent) const { return policies_.at(player_of(agent)); }
  bool has_model() const { return has_model_; }
  bool is_person(const std::string& agent) const;

 private:
  const std::string& player_of(const std::string& agent) const;

  bool has_model_ = false;
  std::string usual_;
  std::map<std::string, std::string> players_;     // by agent
  std::map<std::string, PolicyPointer> policies_;  // by player
};

}  // namespace mcpworld::play
