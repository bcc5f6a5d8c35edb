// The states that a search has met, packed: only what can change and can matter is kept.
#pragma once

#include "runtime/verify/search/key_table.h"
#include "runtime/verify/search/problem.h"

namespace mcpworld {

class StateTable {
 public:
  explicit StateTable(const Problem& problem);

  // States that differ in `tag`, such as the tick of a timed world, are kept apart.
  KeyTable::Entry insert(const State& state, uint32_t tag = 0) { return keys_.insert(pack(state, tag)); }
  uint32_t find(const State& state) { return keys_.find(pack(state, 0)); }

  // Into a state of the same problem. The tick is left for the caller to set.
  void load(uint32_t id, State& state) const;
  EntityState entity(uint32_t id, size_t index_in_changing) const;

  size_t bytes_per_state() const { return keys_.bytes_per_key(); }

 private:
  const uint64_t* pack(const State& state, uint32_t tag);

  const Problem& problem_;
  std::vector<uint64_t> key_;
  KeyTable keys_;
};

}  // namespace mcpworld
