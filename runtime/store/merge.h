// Joins databases. A merge never conflicts and may be repeated, also after it was interrupted:
//
//   worlds    are the same if their ids are, and the better proof is kept
//   episodes  are the same if their handles are, and the one that got further is kept; a copy that
//             went another way comes in under a handle of its own
//   runs      are the same if their names and configurations are; otherwise the newcomer's name gets
//             a suffix. Of two attempts at a task, the first result to arrive stands
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace mcpworld {

class Store;

// What was new to the target.
struct MergeReport {
  int64_t worlds = 0;
  int64_t episodes = 0;
  int64_t advanced = 0;  // episodes that were there, and have got further
  int64_t diverged = 0;  // of the new episodes: copies that went another way
  int64_t runs = 0;
  int64_t tasks = 0;
  std::vector<std::string> renamed_runs;  // their new names
};

// `source` is only read, and both may be in use meanwhile. `progress` is told how many of the
// source's worlds and episodes are done.
MergeReport merge_stores(Store& target, Store& source,
                         const std::function<void(int64_t done)>& progress = {});

}  // namespace mcpworld
