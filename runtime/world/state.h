// Everything about an episode that changes: plain data, cheap to copy and compare.
#pragma once

#include <string>
#include <vector>

#include "runtime/world/action.h"
#include "runtime/world/spec.h"

namespace mcpworld {

enum class Status : uint8_t { running, won, lost, timed_out };
inline constexpr std::array<std::string_view, 4> kStatusNames = {"running", "won", "lost", "timed_out"};
inline std::string_view name_of(Status status) { return kStatusNames[static_cast<size_t>(status)]; }

struct EntityState {
  Pos pos = kNowhere;  // kNowhere unless it lies in a cell; see position()
  EntityId parent = kNoEntity;
  int16_t health = 0;
  Flags flags = 0;
  Dir dir = Dir::east;

  bool is(Flags any_of) const { return (flags & any_of) != 0; }
  void set(Flags bits, bool on) { flags = static_cast<Flags>(on ? flags | bits : flags & ~bits); }
  bool operator==(const EntityState&) const = default;
};

struct AgentState {
  Status status = Status::running;
  Outcome last;             // of its action in the last round
  double reward = 0;        // so far
  double round_reward = 0;  // the part of it from the last round
  Pos fell_at = kNowhere;   // where it died or was removed
  bool operator==(const AgentState&) const = default;
};

struct Message {
  EntityId from = kNoEntity;  // kNoEntity: an announcement of the world itself
  std::string text;           // one printable line
  uint64_t heard_by = 0;      // a bit for each of World::agents
  bool is_private = false;
  bool operator==(const Message&) const = default;
};

struct State {
  int tick = 0;
  Status status = Status::running;  // running while any agent is; then won if any has
  uint64_t seed = 0;                // for turn order and scripted characters
  std::vector<EntityState> entities;
  std::vector<AgentState> agents;  // as World::agents
  std::vector<TileId> switched;    // the present tile of each of World::switched_cells
  std::vector<int32_t> values;     // counters, in_order progress, scripts' and triggers' memory
  std::vector<Message> messages;   // of the last round

  bool operator==(const State&) const = default;
};

}  // namespace mcpworld
