#include "clients/play/casting.h"

#include <algorithm>

#include "runtime/base/fields.h"
#include "runtime/base/text.h"

namespace mcpworld::play {

void declare_cast_options(Command& command, CastOptions& options) {
  command.option("--policy", options.policy, "Who plays: " + std::string(kPolicyNames)).value_name("POLICY");
  command
      .option("--seat", options.seats,
              "Who plays one agent, such as ann=human or bob=anthropic:MODEL; may be repeated")
      .value_name("ID=WHO");
  declare_agent_options(command, options.agent);
}

Cast::Cast(const CastOptions& options, const llm::ModelOptions& model, uint64_t seed)
    : usual_(!options.policy.empty() ? options.policy
             : model.model.empty()   ? "solver"
                                     : model.model) {
  const auto engage = [&](const std::string& player) {
    if (policies_.contains(player)) return;
    llm::ModelOptions named = model;
    named.model = player;
    const bool is_model = llm::names_model(player) || player == model.model;
    has_model_ = has_model_ || is_model;
    policies_[player] =
        is_model ? make_model_policy(llm::open_model(named), options.agent) : make_policy(player, seed);
  };
  engage(usual_);
  for (const std::string& seat : options.seats) {
    const size_t equals = seat.find('=');
    if (equals == std::string::npos ||
        !players_.emplace(seat.substr(0, equals), seat.substr(equals + 1)).second) {
      throw InputError("--seat " + in_quotes(seat) +
                       ": write ID=POLICY or ID=PROVIDER:MODEL, once for an agent");
    }
    engage(seat.substr(equals + 1));
  }
}

void Cast::check_agents(const std::vector<std::string>& agents) const {
  const std::vector<std::string_view> known(agents.begin(), agents.end());
  for (const auto& [agent, player] : players_) {
    if (std::ranges::count(known, agent) == 0)
      throw InputError("--seat: " + unknown_word("agent", agent, known));
  }
}

const std::string& Cast::player_of(const std::string& agent) const {
  const auto found = players_.find(agent);
  return found != players_.end() ? found->second : usual_;
}

bool Cast::is_person(const std::string& agent) const { return lowercase(player_of(agent)) == "human"; }

}  // namespace mcpworld::play
