// A State as rows: its differences from the world's start, and two JSON columns of the episode.
#pragma once

#include <string>

#include "runtime/store/connection.h"
#include "runtime/store/episode.h"

namespace mcpworld {

// The state before the first action.
State start_state(const World& world, uint64_t seed);

// Writes the things, tiles and values in which `after` differs from `before`. Agents are not among
// them: they are kept in the episode's own row, which each action rewrites anyway.
void write_changed_rows(Connection& connection, const Seat& seat, const State& before, const State& after);
// Applies those rows to the start state. Throws StoreError for one that does not fit the world.
void read_changed_rows(Connection& connection, const Seat& seat, State& state);

// Those rows and the agents, with no tick or trajectory: for showing a past state in a scratch database.
void write_changes(Connection& connection, const Seat& seat, const State& before, const State& after);

// The columns episodes.agents and episodes.messages; the second is empty for none.
std::string agents_column(const World& world, const State& state);
std::string messages_column(const State& state);
void read_agents_column(const World& world, std::string_view text, State& state);
void read_messages_column(const World& world, std::string_view text, State& state);

// These throw StoreError for a name that is not known.
Status status_named(std::string_view name);
// An index of World::agents.
int agent_named(const World& world, std::string_view id);

// Empty for an action that worked.
std::string_view refusal_column(const Outcome& outcome);

// A coordinate for a column, which is NULL for what is not on the map.
inline std::optional<int> coordinate(Pos pos, int16_t Pos::*axis) {
  return pos == kNowhere ? std::nullopt : std::optional<int>(pos.*axis);
}

}  // namespace mcpworld
