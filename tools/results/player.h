// One agent's place in a game, and the parts that every result about it shares. Everything in this
// folder is a pure function of a Player, so a stored episode can be retold exactly as it was played.
#pragma once

#include <string>
#include <vector>

#include "runtime/base/json_writer.h"
#include "runtime/world/queries.h"

namespace mcpworld::tools {

struct Player {
  const World& world;
  const State& state;
  int agent = 0;         // an index of World::agents
  bool pending = false;  // it has chosen, and the round waits for others

  EntityId id() const { return world.agents[agent]; }
  const EntitySpec& spec() const { return world.entity(id()); }
  const EntityState& body() const { return state.entities[id()]; }
  const AgentState& fate() const { return state.agents[agent]; }
  Pos pos() const { return agent_position(world, state, agent); }
  bool alone() const { return world.agents.size() == 1; }
  // Where State::values keeps its value of one of Spec::counters.
  int counter_slot(size_t counter) const {
    return world.counter_slots[counter] + (world.spec.counters[counter].per_agent ? agent : 0);
  }
  // Whether the way that it faces makes any difference.
  bool has_heading() const { return world.facing() || world.sight(id()).kind == SightKind::cone; }
};

std::string_view heading_name(Dir dir);

// success, status, tick, reward and their kin, into an object that the caller has begun.
void write_score(JsonWriter& out, const Player& player);
// Those, and pos, dir, holding and pending.
void write_standing(JsonWriter& out, const Player& player);

// "Tick 3/240." or "Tick 18/240. You won! Reward 0.933."
std::string score_text(const Player& player);
// "(3,4) facing east"
std::string position_text(const Player& player);

// What the agent heard in the last round, less its own words.
std::vector<Message> messages_for(const Player& player);
void write_messages(JsonWriter& out, const World& world, const std::vector<Message>& messages);
// A line for each, after a newline. The words are a JSON string, so they cannot end the quotation.
std::string messages_text(const World& world, const std::vector<Message>& messages);

}  // namespace mcpworld::tools
