#include "runtime/verify/search/state_table.h"

#include <cstring>
#include <type_traits>

namespace mcpworld {
namespace {

static_assert(std::has_unique_object_representations_v<EntityState>, "entities are compared as bytes");

// With several agents, effects can name the cell where one fell.
bool keeps_falls(const Problem& problem) { return problem.seats() > 1 && !problem.still; }

size_t words_for(const Problem& problem) {
  const State& state = problem.start;
  const size_t bytes = problem.changing.size() * sizeof(EntityState) + state.switched.size() +
                       state.agents.size() * (sizeof(Status) + (keeps_falls(problem) ? sizeof(Pos) : 0)) +
                       state.values.size() * sizeof(int32_t) + sizeof(uint32_t);
  return (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

template <typename Value>
void put(std::byte*& out, const Value& value) {
  std::memcpy(out, &value, sizeof value);
  out += sizeof value;
}

template <typename Value>
void get(const std::byte*& in, Value& value) {
  std::memcpy(&value, in, sizeof value);
  in += sizeof value;
}

}  // namespace

StateTable::StateTable(const Problem& problem)
    : problem_(problem), key_(words_for(problem)), keys_(key_.size()) {}

const uint64_t* StateTable::pack(const State& state, uint32_t tag) {
  auto* out = reinterpret_cast<std::byte*>(key_.data());
  const bool turns = problem_.turns;
  for (const EntityId id : problem_.changing) {
    put(out, state.entities[id]);
    if (!turns) (out - sizeof(EntityState))[offsetof(EntityState, dir)] = {};
  }
  for (const AgentState& agent : state.agents) {
    put(out, agent.status);
    if (keeps_falls(problem_)) put(out, agent.fell_at);
  }
  for (const TileId tile : state.switched) put(out, tile);
  for (const int32_t value : state.values) put(out, value);
  put(out, tag);
  return key_.data();
}

void StateTable::load(uint32_t id, State& state) const {
  const auto* in = reinterpret_cast<const std::byte*>(keys_[id]);
  for (const EntityId changed : problem_.changing) get(in, state.entities[changed]);
  for (AgentState& agent : state.agents) {
    get(in, agent.status);
    if (keeps_falls(problem_)) get(in, agent.fell_at);
  }
  for (TileId& tile : state.switched) get(in, tile);
  for (int32_t& value : state.values) get(in, value);
  state.status = Status::running;
}

EntityState StateTable::entity(uint32_t id, size_t index_in_changing) const {
  const auto* in = reinterpret_cast<const std::byte*>(keys_[id]) + index_in_changing * sizeof(EntityState);
  EntityState found;
  get(in, found);
  return found;
}

}  // namespace mcpworld
