// One question for the solver, with what every search needs to know about the world beforehand.
//
// The searches, in the order that solve() tries them:
//
//   contradiction.h  rules that cannot hold together                        proves `no`
//   relaxation.h     the world if nothing gained were ever lost             proves `no`; guides greedy.h
//   sokoban.h        pushes only, for worlds that are Sokoban levels        proves all three
//   greedy.h         strides (walk there, then act) toward the objective    proves `yes`
//   sketch.h         the world if what is put down were at hand everywhere  lower bounds for exact.h
//   exact.h          every useful action in every round                     proves `no` and shortest
//
// None of them has rules of its own for a `yes`: that is always a replay through play_round().
#pragma once

#include <climits>
#include <span>
#include <utility>
#include <vector>

#include "runtime/verify/search/budget.h"
#include "runtime/verify/search/places.h"
#include "runtime/world/queries.h"

namespace mcpworld {

inline constexpr int kNoLimit = INT_MAX / 2;

// How a search ended. `impossible` is a proof; `gave_up` is not.
enum class SearchEnd : uint8_t { found, impossible, gave_up };

enum class Progress : uint8_t { open, won, lost };

struct Problem {
  // What is known of an entity for the whole of the search.
  struct Profile {
    bool named = false;     // a rule, a condition or an effect may be about it
    bool affected = false;  // an effect may change it
    bool mobile = false;    // its position may change
    bool useful = false;    // holding it may matter, other than as a key
    bool key = false;       // of something that may be locked
  };

  // `idle` has a bit for each agent that must only wait.
  Problem(const World& played, const State& from, int side, int last_tick, uint64_t idle = 0);

  // play_round(), without the world's time-out: searches keep to `limit` themselves.
  Progress advance(State& state, std::span<const Action> choices, StateBudget& budget) const;
  Progress progress(const State& state) const;
  // Cuts `plan` off where it wins from `start`. False if it does not, or is too dear to replay.
  bool wins(Plan& plan, StateBudget& budget) const;

  int seats() const { return static_cast<int>(world.agents.size()); }
  int rounds(const Plan& plan) const { return static_cast<int>(plan.size()) / seats(); }
  int rounds_allowed() const { return limit - start.tick; }
  bool plays(EntityId id) const {
    return world.traits[id].agent >= 0 && !(idle_agents >> world.traits[id].agent & 1);
  }

  // Whether the clause is one of those behind `to_cover`.
  bool is_fixed_cover(const Rule& clause) const {
    return clause.check == Check::covered && is_literal(clause) && !profiles[clause.entity(0)].mobile &&
           start.entities[clause.entity(0)].pos != kNowhere;
  }

  // False only where no shortest plan needs the action.
  bool worth_picking(const State& state, EntityId id) const;
  bool worth_toggling(const State& state, EntityId id) const;

  // Calls `visit(id)` for each entity that the term may stand for.
  template <typename Visit>
  void for_each_meaning(const Term& term, const Visit& visit) const {
    if (term.kind == TermKind::entity) {
      visit(static_cast<EntityId>(term.value));
    } else if (term.kind == TermKind::argument) {
      for (size_t id = 0; id < profiles.size(); ++id) visit(static_cast<EntityId>(id));
    } else if (term.kind == TermKind::actor || term.kind == TermKind::each) {
      for (const EntityId id : world.agents) visit(id);
    }
  }

  // For a check about place with literal numbers: calls `visit(carried, anchor, cells)` for each way
  // that `actor` can make it hold by taking `carried`, which may be itself, to `cells` around `anchor`.
  template <typename Visit>
  void for_each_destination(const State& state, const Rule& check, EntityId actor, const Visit& visit) const {
    const auto goes_along = [&](EntityId id) { return carrier_of(state, id) == actor; };
    for_each_meaning(check.args[0], [&](EntityId first) {
      if (check.check == Check::at) {
        if (goes_along(first)) visit(first, kNoEntity, wanted_cells(check, kNowhere));
        return;
      }
      for_each_meaning(check.args[1], [&](EntityId second) {
        if (goes_along(first) == goes_along(second)) return;
        const EntityId anchor = goes_along(first) ? second : first;
        visit(goes_along(first) ? first : second, anchor, wanted_cells(check, position(state, anchor)));
      });
    });
  }

  const World& world;
  const State& start;
  const std::vector<int>& winners;  // indexes of World::agents
  int limit;                        // the tick by which they must have won
  uint64_t idle_agents;
  std::vector<int> players;  // the agents that are not idle

  std::vector<Profile> profiles;
  std::vector<EntityId> changing;   // entities whose state may change
  std::vector<EntityId> targets;    // those that can be picked, toggled, pushed, filled or hurt
  std::vector<EntityId> locks;      // those that may be locked
  std::vector<const Rule*> checks;  // all that the world makes anywhere, less all, any, not and in_order

  // The different cells that the objective's own clauses want covered, of those that stay put.
  std::vector<Pos> to_cover;

  bool has_roamers = false;  // some scripted character does something
  bool solo = false;         // one player, and nobody else acts
  bool still = false;        // solo, and nothing changes but by its moves, picks, places, toggles, attacks
  bool timed = false;        // what a round does depends on the tick
  bool seeded = false;       // ... and on the seed
  bool turns = false;        // the way an agent faces matters
  bool reads_paths = false;  // some check is `reachable`
  int64_t round_cost = 1;    // of the budget

 private:
  void note_rules(const std::vector<Rule>& rules, const CustomAction* within = nullptr);
  void note_effects(const std::vector<Effect>& effects, const CustomAction* within = nullptr);
  void note_scripts();
  void note_entities();
  void note_cover();
};

inline bool is_running(const State& state, int agent) {
  return state.agents[agent].status == Status::running;
}

}  // namespace mcpworld
