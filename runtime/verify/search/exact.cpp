#include "runtime/verify/search/exact.h"

#include <algorithm>
#include <deque>

#include "runtime/verify/search/bucket_queue.h"
#include "runtime/verify/search/sketch.h"
#include "runtime/verify/search/state_table.h"

namespace mcpworld {
namespace {

// With more joint choices than this in one round, no budget goes more than a round or two deep.
constexpr size_t kMostJointChoices = 50'000;

class RoundSearch {
 public:
  // Without a sketch the search is breadth first.
  RoundSearch(const Problem& problem, const ChoiceLister& lister, Sketch* sketch, StateBudget& budget)
      : problem_(problem),
        lister_(lister),
        sketch_(sketch),
        budget_(budget),
        states_(problem),
        here_(problem.start),
        choices_(problem.players.size()),
        round_(problem.seats()) {}

  SearchEnd run(int most_rounds, Plan& plan) {
    most_rounds_ = most_rounds;
    add(here_, {.parent = KeyTable::kAbsent});
    while (!open_.empty()) {
      const uint32_t id = open_.pop();
      if (std::exchange(nodes_[id].expanded, true)) continue;
      const size_t count = load(id);
      if (count > kMostJointChoices) return SearchEnd::gave_up;
      for (uint32_t choice = 0; choice < count; ++choice) {
        if (budget_.exhausted()) return SearchEnd::gave_up;
        if (!try_choice(id, choice)) continue;
        plan = trace(id, choice);
        return SearchEnd::found;
      }
    }
    return lister_.complete() ? SearchEnd::impossible : SearchEnd::gave_up;
  }

 private:
  struct Node {
    uint32_t parent;
    uint32_t choice = 0;
    uint32_t layer = 0;
    int rounds = 0;
    bool expanded = false;
  };

  void add(const State& state, const Node& node) {
    const int distance = sketch_ != nullptr ? sketch_->distance(node.layer, state) : 1;
    if (distance >= Sketch::kOutOfReach) return;
    const int estimate = node.rounds + distance;
    if (estimate > most_rounds_) return;
    const KeyTable::Entry entry = states_.insert(state, problem_.timed ? node.rounds : node.layer);
    if (entry.added) {
      nodes_.push_back(node);
      budget_.spend_bytes(states_.bytes_per_state() + sizeof(Node));
    } else if (node.rounds < nodes_[entry.id].rounds) {
      nodes_[entry.id] = node;
    } else {
      return;
    }
    open_.push(estimate, entry.id);
  }

  // Returns the number of joint choices.
  size_t load(uint32_t id) {
    states_.load(id, here_);
    here_.tick = problem_.start.tick + nodes_[id].rounds;
    size_t count = 1;
    for (size_t player = 0; player < choices_.size(); ++player) {
      choices_[player].clear();
      lister_.list(here_, problem_.players[player], choices_[player]);
      count = std::min(count * choices_[player].size(), kMostJointChoices + 1);
    }
    budget_.spend(problem_.round_cost + std::ssize(lister_.uses()) / 4);
    return count;
  }

  void choose(uint32_t choice) {
    for (size_t player = 0; player < choices_.size(); ++player) {
      const auto count = static_cast<uint32_t>(choices_[player].size());
      round_[problem_.players[player]] = choices_[player][choice % count];
      choice /= count;
    }
  }

  // Returns whether it wins.
  bool try_choice(uint32_t id, uint32_t choice) {
    choose(choice);
    after_ = here_;
    const Progress progress = problem_.advance(after_, round_, budget_);
    if (progress != Progress::open) return progress == Progress::won;
    Node next{id, choice, nodes_[id].layer, nodes_[id].rounds + 1};
    if (sketch_ != nullptr) {
      const int player = problem_.players[0];
      if (!is_running(after_, player)) return false;
      const bool walked = round_[player].verb == Verb::move &&
                          after_.agents[player].last.target == kNoEntity && after_.values == here_.values &&
                          problem_.seats() == 1;
      if (!walked) next.layer = sketch_->follow(next.layer, after_);
    }
    add(after_, next);
    return false;
  }

  Plan trace(uint32_t id, uint32_t choice) {
    Plan plan;
    for (; id != KeyTable::kAbsent; choice = nodes_[id].choice, id = nodes_[id].parent) {
      load(id);
      choose(choice);
      plan.insert(plan.end(), round_.rbegin(), round_.rend());
    }
    std::ranges::reverse(plan);
    return plan;
  }

  const Problem& problem_;
  const ChoiceLister& lister_;
  Sketch* sketch_;
  StateBudget& budget_;
  StateTable states_;
  std::deque<Node> nodes_;
  BucketQueue open_;  // by the least length of a plan through them
  int most_rounds_ = 0;
  State here_, after_;
  std::vector<std::vector<Action>> choices_;  // of each player in `here_`
  std::vector<Action> round_;
};

// The sketch is drawn only as deep as the real search needs: first to its own shortest plan, then
// further each time that no real plan is that short.
SearchEnd search_with_sketch(const Problem& problem, const ChoiceLister& lister, Sketch& sketch,
                             int most_rounds, StateBudget& budget, Plan& plan) {
  for (int wanted = 0, slack = 4;; wanted = sketch.depth() + slack, slack *= 2) {
    while (!sketch.complete() && sketch.depth() < most_rounds &&
           (!sketch.has_win() || sketch.depth() < wanted)) {
      if (!sketch.deepen()) return SearchEnd::gave_up;
    }
    if (!sketch.has_win()) return SearchEnd::impossible;
    sketch.measure();
    const int bound = sketch.complete() ? most_rounds : sketch.depth();
    const SearchEnd end = RoundSearch(problem, lister, &sketch, budget).run(bound, plan);
    if (end != SearchEnd::impossible || bound == most_rounds) return end;
  }
}

}  // namespace

SearchEnd find_shortest(const Problem& problem, const GroundPlan& ground, const ChoiceLister& lister,
                        int most_rounds, StateBudget& budget, Plan& plan) {
  if (!problem.still || !is_running(problem.start, problem.players[0])) {
    return RoundSearch(problem, lister, nullptr, budget).run(most_rounds, plan);
  }
  Sketch sketch(problem, ground, lister, budget);
  return search_with_sketch(problem, lister, sketch, most_rounds, budget, plan);
}

}  // namespace mcpworld
