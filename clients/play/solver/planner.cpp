#include "clients/play/solver/planner.h"

#include <algorithm>

#include "runtime/verify/solve.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld::play {
namespace {

constexpr int64_t kGlanceBudget = 30'000;
constexpr int64_t kErrandBudget = 400'000;
constexpr int kTicksBetweenGlances = 6;
constexpr int kMaxKeyGuesses = 12;
constexpr int kMaxFlips = 4;
constexpr int kMaxSetbacks = 30;
constexpr int kTactics = 13;

}  // namespace

void Planner::update(std::vector<EntityId> ours, Goals goals) {
  const Memory::Changes changes = memory_.take_changes();
  if (ours != ours_) plan_.clear();
  ours_ = std::move(ours);
  goals_ = std::move(goals);
  belief_ = believe(memory_, ours_, goals_);
  if (plan_.empty() && searched_) tactic_ = 0;
  if (changes.surprise) next_try_to_win_ = 0;
  if (!changes.surprise && !changes.terrain) return;
  tactic_ = 0;
  if (!winning_ || (changes.surprise && !plan_still_wins())) plan_.clear();
}

std::vector<Round> Planner::next_rounds(size_t at_most) {
  while (plan_.empty()) {
    winning_ = searched_ = false;
    if (setbacks_ > kMaxSetbacks) return {};
    if (try_tactic(tactic_)) break;
    if (++tactic_ < kTactics) continue;
    if (++flips_allowed_ > kMaxFlips) return {};
    tactic_ = 0;
  }
  const bool others_move = std::ranges::any_of(
      spec().entities, [&](const EntitySpec& entity) { return entity.script.has_value(); });
  if (others_move || (!winning_ && spec().sight.kind != SightKind::everything)) at_most = 1;
  std::vector<Round> rounds;
  for (const Round& round : plan_) {
    rounds.push_back(round);
    if (rounds.size() == at_most || round.front().verb == Verb::toggle) break;  // which may reveal something
  }
  return rounds;
}

void Planner::played(const Round& round, const std::vector<bool>& refused) {
  Round done = round;
  plan_.pop_front();
  for (size_t i = 0; i < round.size(); ++i) {
    if (!refused[i]) continue;
    if (round[i].verb == Verb::toggle && round[i].target >= 0) memory_.lore(round[i].target).resists = true;
    done[i] = {};
    plan_.clear();
    tactic_ = next_try_to_win_ = 0;
  }
  setbacks_ = done == round ? 0 : setbacks_ + 1;
  simulate(done, belief_->world, belief_->state);
  memory_.assume(belief_->world, belief_->state);
}

void Planner::simulate(const Round& round, const World& world, State& state) const {
  std::vector<Action> choices(world.agents.size());
  for (size_t i = 0; i < round.size(); ++i) {
    if (const int agent = world.traits[ours_[i]].agent; agent >= 0) choices[agent] = round[i];
  }
  // The game goes on, whatever an incomplete belief has made of it.
  state.status = Status::running;
  for (AgentState& agent : state.agents) agent.status = Status::running;
  play_round(world, state, choices);
}

bool Planner::plan_still_wins() const {
  State state = belief_->state;
  for (const Round& round : plan_) {
    simulate(round, belief_->world, state);
    if (state.status != Status::running) break;
  }
  return state.status == Status::won;
}

bool Planner::try_tactic(int tactic) {
  const bool sees_all = spec().sight.kind == SightKind::everything;
  switch (tactic) {
    case 0:
      if (sees_all && curiosity(Interest::unseen).wants_to_toggle.empty())
        return false;  // so search properly
      if (memory_.tick() < next_try_to_win_) return false;
      next_try_to_win_ = memory_.tick() + kTicksBetweenGlances;
      return win(kGlanceBudget, {});
    case 1: return walk(Interest::unseen);
    case 2: return win(sees_all ? kDefaultBudget : kErrandBudget, {});
    case 3: return reach(Interest::unseen, {});
    case 4: return walk(Interest::switches);
    case 5: return walk(Interest::changes);
    case 6: return belief_->world.actors.size() > ours_.size() && win(kErrandBudget, {.helpers = true});
    case 7: return reach(Interest::switches, {});
    case 8: return reach(Interest::changes, {});
    case 9: return guess_keys();
    case 10: return walk(Interest::all_changes);
    case 11: return !sees_all && win(kDefaultBudget, {});
    default: return step_into_the_dark();
  }
}

Curiosity Planner::curiosity(Interest interest) const {
  Curiosity wanted{.wants_to_see = [](Pos) { return false; }};
  int last_flip = -1;
  for (EntityId id = 0; id < std::ssize(spec().entities); ++id) {
    const EntitySpec& entity = spec().entities[id];
    const Lore& lore = memory_.lore(id);
    last_flip = std::max(last_flip, lore.flipped_at);
    const bool unsearched = entity.has(kContainer) && entity.has(kOpenable) && !lore.searched;
    const bool untried =
        entity.has(kToggleable) && lore.flips < flips_allowed_ && spec().sight.kind != SightKind::everything;
    const bool chosen = interest == Interest::unseen ? unsearched : interest == Interest::switches && untried;
    if (chosen && memory_.place_of(id) != kNowhere) wanted.wants_to_toggle.push_back(id);
  }
  if (interest == Interest::unseen) {
    wanted.wants_to_see = [this](Pos pos) { return memory_.seen_at(pos) < 0; };
  } else if (interest != Interest::switches) {
    // A switch usually works a door, or a bridge over something that does not block the view.
    wanted.wants_to_see = [this, interest, last_flip](Pos pos) {
      if (memory_.seen_at(pos) >= last_flip) return false;
      const Tile& tile = spec().tile_at(pos);
      if (!tile.safe()) return !tile.opaque || interest == Interest::all_changes;
      const EntityId blocker = blockers_at(belief_->world, belief_->state, pos, kNoEntity).first;
      return blocker != kNoEntity && belief_->world.traits[blocker].door;
    };
  }
  return wanted;
}

bool Planner::walk(Interest interest) {
  Curiosity wanted = curiosity(interest);
  State state = belief_->state;
  Round round;
  for (const EntityId agent : ours_) {
    const Action action = first_step(belief_->world, state, agent, wanted).value_or(Action());
    perform(belief_->world, state, agent, action);
    std::erase(wanted.wants_to_toggle, action.target);
    round.push_back(action);
  }
  if (round == Round(ours_.size())) return false;
  plan_ = {round};
  return true;
}

bool Planner::win(int64_t budget, Guess guess) {
  const auto known = [&](const Rule& rule) { return is_within_knowledge(rule, memory_); };
  if (!goals_.understood || goals_.to_win.empty() || !std::ranges::all_of(goals_.to_win, known)) return false;
  return winning_ = search(goals_, budget, guess);
}

bool Planner::reach(Interest interest, Guess guess) {
  const std::optional<Rule> errand = as_rule(*belief_, ours_, curiosity(interest));
  return errand && search({{*errand}, goals_.to_avoid}, kErrandBudget, guess);
}

bool Planner::guess_keys() {
  size_t most = 0;
  for (EntityId id = 0; id < std::ssize(spec().entities); ++id)
    most = std::max(most, candidate_keys(memory_, id).size());
  for (int key = 1; key <= std::min<int>(most, kMaxKeyGuesses); ++key) {
    if (win(kErrandBudget, {key}) || reach(Interest::unseen, {key}) || reach(Interest::switches, {key}))
      return true;
  }
  return false;
}

// With a cone and no way to turn on the spot, the only exit may lie behind the agent.
bool Planner::step_into_the_dark() {
  const Pos here = belief_->state.entities[ours_.front()].pos;
  for (const Dir dir : kDirs) {
    const Pos pos = ahead(here, turned(dir, setbacks_));
    if (belief_->world.facing() || !spec().bounds().contains(pos) || memory_.seen_at(pos) >= 0) continue;
    plan_ = {Round(ours_.size())};
    plan_.front().front() = move_action(turned(dir, setbacks_));
    return true;
  }
  return false;
}

bool Planner::search(const Goals& goals, int64_t budget, Guess guess) {
  const Belief belief = believe(memory_, ours_, goals, guess);
  const World& world = belief.world;
  const Solution solution =
      solve(world, belief.state, {.budget = budget, .max_steps = world.max_steps, .cancel = cancel_});
  if (solution.verdict != Verdict::yes) return false;
  for (size_t first = 0; first < solution.plan.size(); first += world.agents.size()) {
    Round& round = plan_.emplace_back();
    for (const EntityId agent : ours_) round.push_back(solution.plan[first + world.traits[agent].agent]);
  }
  return searched_ = !plan_.empty();
}

}  // namespace mcpworld::play
