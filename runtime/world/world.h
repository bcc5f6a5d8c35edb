// The game, in four parts:
//
//   Spec    what the designer wrote                      spec.h
//   World   a Spec with lookup tables; never changes     here
//   State   what an episode has changed                  state.h
//   step    the rules, for play, proof and replay alike  step.h
//
// queries.h asks questions of a state, and view.h says what one agent may know of it. Nothing in
// this folder does I/O or reads a clock.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/world/spec.h"
#include "runtime/world/state.h"

namespace mcpworld {

struct World {
  // `spec` must be well formed (spec_check.h), though its entities may be misplaced. The proof's
  // length in rounds, once known, raises the default max_steps.
  explicit World(Spec source, int plan_rounds = 0);

  // What the step function needs of an entity, packed to stay in the cache.
  struct Traits {
    Components components = 0;
    int8_t agent = -1;      // its index in `agents`
    bool obstacle = false;  // blocks everyone while it lies in a cell (a door: while closed)
    bool door = false;
    EntityId worked_by = kNoEntity;  // a switch that controls it
    int script_slot = -1;            // in State::values: the script's place, then the next line
    uint64_t tags = 0, takes = 0, blocks = 0;

    bool has(Components any_of) const { return (components & any_of) != 0; }
  };

  struct Cell {
    int32_t switched = -1;         // its index in `switched_cells`
    EntityId fixture = kNoEntity;  // the entity that lies here and never moves
  };

  Spec spec;
  Rect bounds;
  int max_steps = 0;
  std::vector<Traits> traits;
  std::vector<Cell> cells;
  std::vector<Pos> switched_cells;

  // Entities by kind, each in the spec's order.
  std::vector<EntityId> agents;
  std::vector<EntityId> actors;             // agents and scripted characters
  std::vector<EntityId> movables;           // all that are not a cell's fixture
  std::vector<EntityId> movable_obstacles;  // those of them that can stand in someone's way
  std::vector<EntityId> movable_doors;      // and those that are doors
  std::vector<EntityId> carriables;         // pickable, or held from the start

  // Agents (indexes of `agents`) grouped by objective. One side is a cooperative world.
  std::vector<std::vector<int>> sides;

  // Where State::values keeps each counter (a per-agent one takes a run of slots) and each trigger.
  std::vector<int> counter_slots;
  int first_trigger_slot = 0;
  bool has_ordered_rules = false;

  State start;  // with the spec's seed

  const EntitySpec& entity(EntityId id) const { return spec.entities[id]; }
  // kUnknownEntity if there is none.
  EntityId find(std::string_view id) const;

  // `agent` is an index of `agents`.
  const std::vector<Rule>& objective(int agent) const {
    const std::vector<Rule>& own = entity(agents[agent]).rules;
    return own.empty() ? spec.rules : own;
  }
  const Rewards& rewards(int agent) const {
    const std::optional<Rewards>& own = entity(agents[agent]).rewards;
    return own ? *own : spec.rewards;
  }
  Sight sight(EntityId viewer) const { return entity(viewer).sight.value_or(spec.sight); }
  bool facing() const { return spec.movement == Movement::facing; }

 private:
  void index_entities();
  void index_cells();
  void assign_slots();
  void make_start();

  std::vector<EntityId> by_id_;
};

// The spec's max_steps; else 4 x width x height, or three times the plan if that is more.
int max_steps_for(const Spec& spec, int plan_rounds);

}  // namespace mcpworld
