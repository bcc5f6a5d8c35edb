// Health, attacks and death.
#pragma once

#include "runtime/world/world.h"

namespace mcpworld {

// Its own damage, plus that of what it holds.
int damage_of(const World& world, const State& state, EntityId attacker);

Outcome judge_attack(const World& world, const State& state, EntityId actor, const Action& action);
void apply_attack(const World& world, State& state, EntityId actor, const Action& action,
                  const Outcome& outcome);

// Never above the health that it began with. At 0 it dies.
void change_health(const World& world, State& state, EntityId id, int amount);

// What it held or contained is left in its cell.
void take_out_of_play(const World& world, State& state, EntityId id);

}  // namespace mcpworld
