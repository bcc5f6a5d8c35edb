#include "clients/play/solver/planner.h"

#include <algorithm>

#include "runtime/verify/solve.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld::play {
namespace {

constexpr int64_t kGlanceBudget = 60'000;
constexpr int64_t kErrandBudget = 1'000'000;
constexpr int kTicksBetweenGlances = 6;
constexpr int kMaxKeyGuesses = 12;
constexpr int kMaxFlips = 4;
constexpr int kMaxSetbacks = 30;
constexpr int kPatientTries = 40;  // a tick apart
constexpr int kLongRest = 128;     // ticks

}  // namespace

void Planner::update(std::vector<EntityId> ours, Goals goals) {
  const Memory::Changes changes = memory_.take_changes();
  if (ours != ours_) plan_.clear();
  ours_ = std::move(ours);
  goals_ = std::move(goals);
  belief_ = believe(memory_, ours_, goals_);
  if (plan_.empty() && searched_) tactic_ = 0;
  if (changes.surprise) next_glance_ = 0;
  if (!changes.surprise && !changes.terrain) return;
  tactic_ = 0;
  if (!winning_ || (changes.surprise && !plan_still_wins())) plan_.clear();
}

std::vector<Round> Planner::next_rounds(size_t at_most) {
  while (plan_.empty()) {
    winning_ = searched_ = false;
    if (setbacks_ > kMaxSetbacks || memory_.tick() < rest_until_) return {};
    if (tactics()[tactic_](*this)) break;
    if (++tactic_ < std::ssize(tactics())) continue;
    tactic_ = 0;
    if (flips_allowed_ < kMaxFlips && !sees_all()) {
      ++flips_allowed_;
    } else {
      // Others may yet change things, but searching in vain every round would be slow.
      rest_until_ = memory_.tick() + (++idle_tries_ < kPatientTries ? 1 : kLongRest);
      return {};
    }
  }
  idle_tries_ = 0;
  const bool others_move = std::ranges::any_of(
      spec().entities, [&](const EntitySpec& entity) { return entity.script.has_value(); });
  if (others_move || (!winning_ && !sees_all())) at_most = 1;
  std::vector<Round> rounds;
  for (const Round& round : plan_) {
    rounds.push_back(round);
    if (rounds.size() == at_most || round.front().verb == Verb::toggle) break;  // which may reveal something
  }
  return rounds;
}

bool Planner::is_worth_waiting() const {
  return belief_->world.actors.size() > 1 && idle_tries_ < kPatientTries && setbacks_ <= kMaxSetbacks;
}

void Planner::learn_from_refusal(EntityId agent, const Action& action) {
  if (action.verb == Verb::toggle && action.target >= 0) memory_.lore(action.target).resists = true;
  if (action.verb != Verb::move) return;
  const Dir dir = belief_->world.facing() ? spec().entities[agent].dir : static_cast<Dir>(action.move);
  const Pos beyond = ahead(ahead(memory_.place_of(agent), dir), dir);
  if (spec().bounds().contains(beyond) && memory_.seen_at(beyond) < 0) memory_.note_no_room(beyond);
}

void Planner::played(const Round& round, const std::vector<bool>& refused) {
  Round done = round;
  plan_.pop_front();
  for (size_t i = 0; i < round.size(); ++i) {
    if (!refused[i]) continue;
    learn_from_refusal(ours_[i], round[i]);
    done[i] = {};
    plan_.clear();
    tactic_ = next_glance_ = 0;
  }
  setbacks_ = done == round ? 0 : setbacks_ + 1;
  simulate(done, belief_->world, belief_->state);
  memory_.assume(belief_->world, belief_->state);
}

void Planner::simulate(const Round& round, const World& world, State& state) const {
  std::vector<Action> choices(world.agents.size());
  for (size_t i = 0; i < round.size(); ++i) {
    if (const int8_t agent = world.traits[ours_[i]].agent; agent >= 0) choices[agent] = round[i];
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

std::span<const Planner::Tactic> Planner::tactics() {
  static constexpr Tactic kInOrder[] = {
      [](Planner& p) { return p.glance(); },
      [](Planner& p) { return p.walk(Interest::unseen); },
      [](Planner& p) { return p.win(p.sees_all() ? kDefaultBudget : kErrandBudget, {}); },
      [](Planner& p) { return p.reach(Interest::unseen, {}); },
      [](Planner& p) { return p.walk(Interest::switches); },
      [](Planner& p) { return p.walk(Interest::changes); },
      [](Planner& p) { return !p.sees_all() && p.reach(Interest::unseen, {.room_to_push = true}); },
      [](Planner& p) { return p.has_company() && p.win(kErrandBudget, {.helpers = true}); },
      [](Planner& p) { return p.reach(Interest::switches, {}); },
      [](Planner& p) { return p.reach(Interest::changes, {}); },
      [](Planner& p) { return p.guess_keys(); },
      [](Planner& p) { return p.walk(Interest::all_changes); },
      [](Planner& p) { return !p.sees_all() && p.win(kDefaultBudget, {}); },
      [](Planner& p) { return p.step_into_the_dark(); },
  };
  return kInOrder;
}

// A cheap try at winning, now and then, so as not to explore further than need be.
bool Planner::glance() {
  const bool knows_all = sees_all() && curiosity(Interest::unseen).wants_to_toggle.empty();
  if (knows_all || memory_.tick() < next_glance_) return false;
  next_glance_ = memory_.tick() + kTicksBetweenGlances;
  return win(kGlanceBudget, {});
}

Curiosity Planner::curiosity(Interest interest) const {
  Curiosity wanted{.wants_to_see = [](Pos) { return false; }};
  int last_flip = -1;
  for (EntityId id = 0; id < memory_.entity_count(); ++id) {
    const EntitySpec& entity = spec().entities[id];
    const Lore& lore = memory_.lore(id);
    last_flip = std::max(last_flip, lore.flipped_at);
    const bool unsearched = entity.has(kContainer) && entity.has(kOpenable) && !lore.searched;
    const bool untried = entity.has(kToggleable) && lore.flips < flips_allowed_ && !sees_all();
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
  for (EntityId id = 0; id < memory_.entity_count(); ++id)
    most = std::max(most, candidate_keys(memory_, id).size());
  for (int key = 1; key <= std::min<int>(most, kMaxKeyGuesses); ++key) {
    if (win(kErrandBudget, {key}) || reach(Interest::unseen, {key}) || reach(Interest::switches, {key}))
      return true;
  }
  return false;
}

// With a cone and no way to turn on the spot, the only exit may lie behind the agent.
bool Planner::step_into_the_dark() {
  for (size_t i = 0; i < ours_.size() && !belief_->world.facing(); ++i) {
    for (const Dir dir : kDirs) {
      const Dir way = turned(dir, setbacks_);
      const Pos pos = ahead(memory_.place_of(ours_[i]), way);
      if (!spec().bounds().contains(pos) || memory_.seen_at(pos) >= 0) continue;
      plan_.emplace_back(ours_.size())[i] = move_action(way);
      return true;
    }
  }
  return false;
}

bool Planner::search(const Goals& goals, int64_t budget, Guess guess) {
  const Belief belief = believe(memory_, ours_, goals, guess);
  const World& world = belief.world;
  // A shortest joint plan is dear, and would soon be overtaken by news.
  const bool shortest = sees_all() || world.agents.size() == 1;
  const Solution solution =
      solve(world, belief.state,
            {.budget = budget, .shortest = shortest, .max_steps = world.max_steps, .cancel = cancel_});
  if (solution.verdict != Verdict::yes) return false;
  for (size_t first = 0; first < solution.plan.size(); first += world.agents.size()) {
    Round& round = plan_.emplace_back();
    for (const EntityId agent : ours_) round.push_back(solution.plan[first + world.traits[agent].agent]);
  }
  return searched_ = !plan_.empty();
}

}  // namespace mcpworld::play
