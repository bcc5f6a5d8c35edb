// Stored worlds. A world's id is a hash of its spec, so storing one twice changes nothing.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "runtime/world/world.h"

namespace mcpworld {

class Store;

struct WorldRecord {
  std::string id;
  std::string spec;  // as write_spec() gives it
  std::string plan;  // as write_plan() gives it
  int plan_rounds = 0;
  bool optimal = false;
  bool proved = true;  // false: the search gave up, and the operator admitted it all the same
  int width = 0;
  int height = 0;
  int agents = 0;
  std::string prompt;

  // JSON text, or empty. None of it counts towards the id.
  std::string difficulty;
  std::string brief;
  std::string ignored;
  std::string design_log;

  int64_t created_at = 0;  // Unix seconds; 0 for when it is stored
};

// Does the writing and hashing, and touches no database: call it on the thread that made the world.
WorldRecord make_world_record(const World& world, std::span<const Action> plan, bool optimal);

// These throw DamageError if the spec is not the one that the id was made from, or the plan is cut.
void require_true_id(const WorldRecord& record);
World world_of(const WorldRecord& record);
Plan plan_of(const WorldRecord& record, const World& world);

// In one transaction, which costs far more than a world does: pass many at once. A world that is
// there already keeps its record, but takes a better proof. Returns how many were new.
int add_worlds(Store& store, std::span<const WorldRecord> records);
inline bool add_world(Store& store, const WorldRecord& record) {
  return add_worlds(store, {&record, 1}) == 1;
}

inline constexpr size_t kMinIdPrefix = 4;

// The whole id of the world whose id starts so. Throws InputError if several do.
std::optional<std::string> find_world_id(Store& store, std::string_view prefix);
// By whole id. Throws InputError if there is none.
WorldRecord read_world_record(Store& store, std::string_view id);

}  // namespace mcpworld
