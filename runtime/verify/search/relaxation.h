// The world if nothing gained were ever lost: hands are never full, an opened door is both open and
// shut, a pushed thing is wherever it has been. That takes one pass over the map to work out.
//
// An objective that cannot be met even so cannot be met at all. One that can comes with the deeds
// that meet it, which tell a search what to try first and how far it has to go.
#pragma once

#include <string>

#include "runtime/verify/search/assignment.h"
#include "runtime/verify/search/ground.h"

namespace mcpworld {

class Relaxation {
 public:
  // An index of the deeds; a fact is the deed that brings it about.
  using Fact = int;
  static constexpr Fact kAlready = 0;
  static constexpr Fact kNot = INT_MAX;
  static constexpr int kAtTheEnd = INT16_MAX;

  enum class Kind : uint8_t { both, pick, toggle, push, attack, use, trigger, satisfy };

  struct Deed {
    Kind kind = Kind::both;
    int16_t subject = kNoEntity;  // for `use`, an index of Spec::actions
    int weight = 0;
    int depth = 0;
    std::array<Fact, 2> needs{};
    int cost = 0;                 // with all that it needs, counting what is shared twice
    int pushes = 0;               // of `push`: how many in a row this makes
    const Rule* check = nullptr;  // of `satisfy`
    int wanted_at = kAtTheEnd;    // in an Outline: the least depth of the deeds that need it
  };

  struct Outline {
    int cost = 0;
    int depth = 0;  // the longest chain of deeds; a run of pushes counts once
    std::vector<Deed> deeds;
    Stowage stowage;
  };

  Relaxation(const Problem& problem, const GroundPlan& ground);

  // False proves that `state` cannot be won. The rest describe the last run.
  bool may_win(const State& state, StateBudget& budget);
  Outline outline();
  // Why not, in a designer's words.
  std::string explain();

 private:
  struct Facts {
    Fact reached = kNot, held = kNot, worked = kNot, unlocked = kNot;
    Fact open = kNot, closed = kNot, toggled = kNot, untoggled = kNot;
    Fact pushed = kNot, removed = kNot;
    Fact roams = kNot;  // it may turn up anywhere
  };
  struct Entrance {
    int cell;
    Fact from;
  };
  struct Mover {
    EntityId id;
    std::vector<uint8_t> unexplored;  // Footing; kNever once met
    std::vector<Fact> stands;         // by cell
    std::vector<Entrance> barred;
    std::vector<Entrance> arrivals;
  };
  struct Push {
    int cell;
    Dir dir;
  };
  struct Box {
    EntityId id;
    std::vector<Fact> lies;  // by cell; empty unless a rule cares where it goes
    std::vector<Push> untried;
  };

  // relaxation.cpp: what can be done
  bool reset(const State& state);
  Fact deed(Kind kind, int subject, int weight, Fact first, Fact second = kAlready);
  Fact both(Fact first, Fact second);
  void learn(Fact& known, Fact found);
  void spread(Mover& mover);
  Fact opening(int cell, EntityId mover);
  Fact stands_at(int cell) const;
  Fact stands_beside(int cell) const;
  Fact stands_beside(const Mover& mover, int cell) const;
  void push(Box& box);
  void reach(EntityId id);
  void handle(EntityId id);
  void work(EntityId id);
  Fact key_for(EntityId lock) const;
  void set_roaming(EntityId id, Fact fact);
  void allow_accidents();

  // relaxation_rules.cpp: what can be made to hold
  Fact objective();
  Fact meet(int agent);
  Fact achieve_all(std::span<const Rule> rules, bool wanted, const Bindings& bindings);
  Fact achieve_any(std::span<const Rule> rules, bool wanted, const Bindings& bindings);
  Fact achieve(const Rule& rule, bool wanted, const Bindings& bindings);
  Fact make_true(const Rule& check, const Bindings& bindings);
  Fact make_false(const Rule& check, const Bindings& bindings);
  Fact change_numbers(const Rule& check, const Bindings& bindings);
  Fact bring_together(const Rule& check, const Bindings& bindings);
  Fact bring_within(EntityId id, const Diamond& cells);
  Fact bring_to(EntityId id, Pos pos);
  Fact set_down_at(EntityId id, Pos pos) const;
  bool may_be_trodden(Pos pos) const;
  Fact cover(EntityId target);
  Fact cover_each();
  void add_own_place(const Rule& check, Stowage& stowage) const;
  Fact moves(EntityId id) const;
  void run_effects();
  void apply(const Effect& effect, Fact cause, EntityId each);

  // relaxation_reasons.cpp
  class Reasons;

  const Problem& problem_;
  const World& world_;
  const GroundPlan& ground_;
  const State* state_ = nullptr;
  StateBudget* budget_ = nullptr;

  std::vector<Deed> deeds_;
  std::vector<Facts> facts_;
  std::vector<Mover> movers_;
  std::vector<int> mover_index_, box_index_;  // by entity
  std::vector<Box> boxes_;
  std::vector<uint8_t> footing_;  // for things that are pushed
  std::vector<Fact> bridged_;     // by World::switched_cells
  std::vector<Fact> counted_;     // by Spec::counters: its value can change
  std::vector<uint64_t> fired_;   // custom actions, then triggers: a bit for each agent as "$each"
  Stowage covering_;
  Assignment assignment_;
  std::vector<int> queue_;
  Fact goal_ = kNot;
  int gap_weight_ = 1;
  bool ready_ = false;  // the budget lasted through reset()
  bool learnt_ = false;
  // The first pass takes only the deeds that make good advice. If they fall short, a generous pass
  // also grants whatever might happen some other way.
  bool generous_ = false;
  // Something can happen that this class does not follow, so it proves nothing.
  bool lost_track_ = false;
};

}  // namespace mcpworld
