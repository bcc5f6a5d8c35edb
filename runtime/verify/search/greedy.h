// Some plan, fast: best-first search in strides. Three queues take turns: the strides that
// the relaxation advises; those of them from states with something new, which lead out of a hollow
// in its costs; and all strides, again with those from such states first.
// A stride is taken, and its state judged, only when it leaves a queue.
#pragma once

#include <deque>
#include <queue>

#include "runtime/verify/search/state_table.h"
#include "runtime/verify/search/strides.h"

namespace mcpworld {

class GreedySearch {
 public:
  GreedySearch(const Problem& problem, const GroundPlan& ground, const ChoiceLister& lister,
               Relaxation& relaxation, StateBudget& budget);

  // The next plan, less the strides that it can do without. It may be too long; if so, the search
  // keeps to the limit from then on. Empty when the phase or the strides run out.
  Plan next();

 private:
  struct Node {
    uint32_t parent;
    uint32_t stride;
    int tick;
    int cost = INT_MAX;  // the least on the way here
    int stalled = 0;     // strides since that was reached
  };
  struct Candidate {
    bool stale;
    int cost;
    int stalled;
    int due;
    int arrival;
    uint32_t stride;
    uint32_t from;
    auto operator<=>(const Candidate&) const = default;
  };
  using Queue = std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>>;

  void expand(Node node);
  void add_stowing(const Stowage& stowage, std::vector<Stride>& strides);
  bool is_novel(const Node& node, int cost);
  std::vector<Stride> trace(Node last) const;

  const Problem& problem_;
  Relaxation& relaxation_;
  StateBudget& budget_;
  Strider strider_;
  StateTable states_;
  KeyTable facts_seen_{2};
  std::vector<Node> nodes_;
  std::deque<Stride> strides_;
  std::vector<bool> taken_;
  Queue advised_, advised_and_new_, all_;
  int64_t spent_stowing_ = 0;
  int turn_ = 0;
  int limit_ = kNoLimit;
  State before_, state_;
};

}  // namespace mcpworld
