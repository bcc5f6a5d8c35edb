#include "runtime/verify/search/greedy.h"

#include <algorithm>
#include <bit>

#include "runtime/verify/search/shorten.h"

namespace mcpworld {
namespace {

constexpr int kShareOfOneStowing = 32;  // of the budget, as a divisor

}  // namespace

GreedySearch::GreedySearch(const Problem& problem, const GroundPlan& ground, const ChoiceLister& lister,
                           Relaxation& relaxation, StateBudget& budget)
    : problem_(problem),
      relaxation_(relaxation),
      budget_(budget),
      strider_(problem, ground, lister, budget),
      states_(problem),
      before_(problem.start),
      state_(problem.start) {
  expand({KeyTable::kAbsent, 0, state_.tick});
}

Plan GreedySearch::next() {
  while (!all_.empty() && !budget_.exhausted()) {
    Queue* const turns[] = {&advised_, &advised_and_new_, &advised_and_new_, &all_};
    Queue* const due = turns[turn_++ % std::size(turns)];
    Queue& queue = !due->empty() ? *due : !advised_.empty() ? advised_ : all_;
    const Candidate candidate = queue.top();
    queue.pop();
    if (taken_[candidate.stride] || candidate.arrival >= limit_) continue;
    taken_[candidate.stride] = true;
    states_.load(candidate.from, before_);
    before_.tick = nodes_[candidate.from].tick;
    state_ = before_;
    const Progress progress = strider_.take(strides_[candidate.stride], state_, nullptr);
    const Node node{candidate.from, candidate.stride, state_.tick};
    if (progress == Progress::open && state_.tick < limit_) expand(node);
    if (progress != Progress::won) continue;
    limit_ = problem_.limit;
    return without_detours(problem_, strider_, trace(node), budget_);
  }
  return {};
}

// Of `state_`.
void GreedySearch::expand(Node node) {
  // Waiting may change nothing but the time; with a limit, getting somewhere sooner is worth a new start.
  const bool waited =
      node.parent != KeyTable::kAbsent && problem_.timed && strides_[node.stride].only_waits();
  KeyTable::Entry entry = states_.insert(state_, waited ? node.tick : 0);
  if (!entry.added && limit_ != kNoLimit && node.tick < nodes_[entry.id].tick)
    entry = states_.insert(state_, node.tick);
  if (!entry.added) return;
  nodes_.push_back(node);
  budget_.spend_bytes(states_.bytes_per_state() + sizeof(Node));
  if (!relaxation_.may_win(state_, budget_)) return;

  const Relaxation::Outline advice = relaxation_.outline();
  const bool stale = !is_novel(node, advice.cost);
  const bool gained = node.parent == KeyTable::kAbsent || advice.cost < nodes_[node.parent].cost;
  nodes_.back().cost = gained ? advice.cost : nodes_[node.parent].cost;
  nodes_.back().stalled = gained ? 0 : nodes_[node.parent].stalled + 1;
  std::vector<Stride> strides = strider_.list(state_, advice);
  add_stowing(advice.stowage, strides);
  for (Stride& stride : strides) {
    Candidate candidate{stale,
                        advice.cost,
                        nodes_.back().stalled,
                        stride.due,
                        node.tick + stride.distance,
                        static_cast<uint32_t>(strides_.size()),
                        entry.id};
    all_.push(candidate);
    if (stride.due != Stride::kUnadvised && !stale) advised_and_new_.push(candidate);
    candidate.stale = false;
    if (stride.due != Stride::kUnadvised) advised_.push(candidate);
    strides_.push_back(std::move(stride));
    taken_.push_back(false);
    budget_.spend_bytes(sizeof(Stride) * (1 + strides_.back().parts.size()) + 4 * sizeof(Candidate));
  }
}

// Push by push, boxes that get in each other's way defeat the relaxation's advice. The Sokoban search
// does not, but it is dear when it fails, so it gets no more than half of what is spent.
void GreedySearch::add_stowing(const Stowage& stowage, std::vector<Stride>& strides) {
  const int64_t before = budget_.spent();
  const int64_t states = budget_.total() / kShareOfOneStowing;
  const auto push = std::ranges::find_if(strides, [&](const Stride& stride) {
    return stride.push && std::ranges::count(stowage.boxes, stride.anchor) > 0;
  });
  if (push == strides.end() || 2 * spent_stowing_ > before + states) return;
  if (std::optional<Stride> stowing = strider_.stow(state_, push->agent, stowage, states)) {
    strides.push_back(std::move(*stowing));
  }
  spent_stowing_ += budget_.spent() - before;
}

// Whether the stride from `before_` made something so that was never so at this cost.
bool GreedySearch::is_novel(const Node& node, int cost) {
  if (node.parent == KeyTable::kAbsent) return true;
  bool novel = false;
  const auto note = [&](uint64_t subject, uint64_t value) {
    const uint64_t fact[] = {subject << 32 | static_cast<uint32_t>(cost), value};
    if (!facts_seen_.insert(fact).added) return;
    novel = true;
    budget_.spend_bytes(facts_seen_.bytes_per_key());
  };
  const Stride& stride = strides_[node.stride];
  for (const EntityId id : problem_.changing) {
    const EntityState& now = state_.entities[id];
    if (now == before_.entities[id] || id == stride.shed) continue;
    // Where an actor happens to stand is no news, unless it went there for a rule's sake.
    const bool walks = problem_.world.traits[id].agent >= 0 || problem_.world.entity(id).script;
    const bool place_counts = !walks || (stride.action.verb == Verb::wait && stride.distance > 1);
    const uint64_t place = place_counts ? std::bit_cast<uint32_t>(now.pos) : 0;
    note(id, place << 32 ^ uint64_t{static_cast<uint16_t>(now.parent)} << 19 ^ now.flags << 11 ^ now.health);
  }
  for (size_t slot = 0; slot < state_.values.size(); ++slot) {
    if (state_.values[slot] != before_.values[slot]) note(kMaxEntities + slot, state_.values[slot]);
  }
  return novel;
}

std::vector<Stride> GreedySearch::trace(Node last) const {
  std::vector<Stride> path;
  for (Node node = last; node.parent != KeyTable::kAbsent; node = nodes_[node.parent]) {
    path.push_back(strides_[node.stride]);
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace mcpworld
