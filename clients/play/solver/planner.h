// Chooses the actions of agents that share a goal and a memory.
//
// It wins if it knows how. Otherwise it tries the ways of learning more, the cheapest and surest first:
// walking to what is unseen and opening containers; getting past known obstacles; trying switches and
// looking at what they may have changed; guessing at keys. Anything new starts that list again.
#pragma once

#include <deque>

#include "clients/play/solver/walk.h"
#include "runtime/base/cancel.h"

namespace mcpworld::play {

// An action for each of our agents.
using Round = std::vector<Action>;

class Planner {
 public:
  explicit Planner(CancelToken cancel) : cancel_(cancel) {}

  Memory& memory() { return memory_; }
  // Call after the memory has taken in each new set of observations. `ours` are the agents still playing.
  void update(std::vector<EntityId> ours, Goals goals);

  // The rounds that may be played before the next look; none when it sees no way forward.
  std::vector<Round> next_rounds(size_t at_most);
  // Reports one of them as played, with which of its actions were refused.
  void played(const Round& round, const std::vector<bool>& refused);

  // After finding no rounds: whether a character or another agent may yet step aside.
  bool is_worth_waiting() const;

  const Spec& spec() const { return memory_.spec(); }

 private:
  enum class Interest : uint8_t { unseen, switches, changes, all_changes };

  // Fills the plan, or returns false.
  using Tactic = bool (*)(Planner&);
  static std::span<const Tactic> tactics();

  bool sees_all() const { return spec().sight.kind == SightKind::everything; }
  bool has_company() const { return belief_->world.actors.size() > ours_.size(); }
  void learn_from_refusal(EntityId agent, const Action& action);
  bool glance();
  bool win(int64_t budget, Guess guess);
  bool walk(Interest interest);
  bool reach(Interest interest, Guess guess);
  bool guess_keys();
  bool step_into_the_dark();
  bool search(const Goals& goals, int64_t budget, Guess guess);
  Curiosity curiosity(Interest interest) const;
  bool plan_still_wins() const;
  void simulate(const Round& round, const World& world, State& state) const;

  CancelToken cancel_;
  Memory memory_;
  std::vector<EntityId> ours_;
  Goals goals_;
  std::optional<Belief> belief_;  // without guesses

  std::deque<Round> plan_;
  bool searched_ = false;  // the plan is the solver's, so it changes what can be walked to
  bool winning_ = false;
  int tactic_ = 0;         // the first that has not failed since something was learnt
  int next_glance_ = 0;    // a tick
  int flips_allowed_ = 1;  // of each switch
  int idle_tries_ = 0;     // times in a row that it has found nothing to do
  int rest_until_ = 0;
  int setbacks_ = 0;  // refusals in a row
};

}  // namespace mcpworld::play
