// Goes through a whole database: the file's structure, each world's hash and proof, and each
// episode's state against its trajectory.
#pragma once

#include <functional>

#include "runtime/base/fields.h"

namespace mcpworld {

class Store;

struct CheckReport {
  int64_t worlds = 0;
  int64_t episodes = 0;
  Diagnostics faults;
};

// Changes nothing, and may run while others play. `progress` is told how many worlds and episodes are done.
CheckReport check_store(Store& store, const std::function<void(int64_t done, int64_t total)>& progress = {});

}  // namespace mcpworld
