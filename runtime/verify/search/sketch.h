// Lower bounds for a still world, from the exact distances in a much smaller one.
//
// What makes the real space large is that anything can be put down anywhere. In the sketch a plain
// thing that is put down or pushed, other than where a rule cares, is *set aside*: it blocks nothing
// and can be picked up again from any cell. Every real plan is a plan of the sketch, of the same
// length, so a sketch that cannot be won proves `no`, and its distances never overestimate.
//
// A *layer* is a state of the sketch less the player's pose. Walking stays within a layer and costs
// an array lookup; everything else goes through play_round().
#pragma once

#include <deque>

#include "runtime/verify/search/choices.h"
#include "runtime/verify/search/ground.h"
#include "runtime/verify/search/state_table.h"

namespace mcpworld {

class Sketch {
 public:
  static constexpr int kMaxRounds = 60'000;
  static constexpr int kOutOfReach = UINT16_MAX - 1;

  Sketch(const Problem& problem, const GroundPlan& ground, const ChoiceLister& lister, StateBudget& budget);

  // Takes in every plan that is one round longer. False if the budget ran out, which ends its use.
  bool deepen();
  int depth() const { return depth_; }
  bool complete() const { return frontier_.empty(); }
  bool has_win() const { return !wins_.empty(); }

  // Makes distance() right for every plan of at most depth() rounds.
  void measure();

  // A real search starts in layer 0, and asks for the layer of each state that it steps to.
  uint32_t follow(uint32_t layer, const State& after);
  // kOutOfReach or more if no such plan goes through here.
  int distance(uint32_t layer, const State& state) const;

 private:
  static constexpr uint16_t kUnvisited = UINT16_MAX;
  static constexpr uint32_t kWon = KeyTable::kAbsent - 1;

  // Bits above a cell's Footing.
  enum Mark : uint8_t {
    kFooting = 3,
    kSensitive = 4,  // arriving or leaving may change what a rule says
    kHandy = 8,      // there is something to act on, or a cell that a rule cares about
    kPushed = 16,    // a move into it may work though it is barred
    kLinked = 32,    // a Link ends here
  };

  struct Node {
    uint32_t layer;
    uint32_t pose;  // a cell; times four, plus a Dir, if facing matters
    auto operator<=>(const Node&) const = default;
  };
  struct Link {
    Node to;
    Node from;
  };
  struct Layer {
    std::vector<uint8_t> cells;
    std::vector<uint16_t> distances;  // by pose
    bool busy_everywhere = false;
    // Setting aside and taking up lead to the same layers from every cell that is not sensitive.
    std::optional<std::vector<uint32_t>> swaps;
    std::vector<uint32_t> swapped_from;
  };
  struct Loose {
    EntityId id;
    size_t index;  // in Problem::changing
    std::vector<Diamond> kept;
  };

  // sketch_layers.cpp
  void find_loose_things();
  bool is_loose(EntityId id) const { return loose_index_[id] >= 0; }
  bool is_kept(const Loose& loose, Pos pos) const;
  void set_aside(uint32_t layer, State& state) const;
  uint32_t layer_of(State& state);
  void mark_cells(const State& state, Layer& layer) const;
  void mark_check(const State& state, const Rule& check, Layer& layer) const;

  // sketch.cpp
  uint32_t pose_of(const State& state) const;
  bool walks(const Layer& layer, int from, int to) const;
  bool is_busy(const Layer& layer, int cell, Dir dir) const;
  void visit(Node node);
  void expand(Node node);
  void load(Node node);
  void play(Node from, const Action& action);
  void arrive(Node from, uint32_t layer, uint32_t pose);
  std::vector<uint32_t> swaps_from(Node node);
  template <typename Visit>
  void for_each_predecessor(Node node, const Visit& visit) const;

  const Problem& problem_;
  const GroundPlan& ground_;
  const ChoiceLister& lister_;
  StateBudget& budget_;
  EntityId player_;
  int shift_;  // from a cell to its first pose

  std::vector<Loose> loose_;
  std::vector<int> loose_index_;
  StateTable states_;
  std::deque<Layer> layers_;
  std::vector<Node> frontier_, next_frontier_;
  std::vector<Node> wins_;  // one round from a win
  std::vector<Link> links_;
  int depth_ = 0;

  State here_, after_;
  std::vector<Action> actions_, round_;
};

}  // namespace mcpworld
