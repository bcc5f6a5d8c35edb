// An episode as its players meet it: handles, seats and snapshots.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/world/world.h"

namespace mcpworld {

inline constexpr size_t kHandleBytes = 16;

struct EpisodeOptions {
  std::optional<uint64_t> seed;  // else the world's
};

// Each is drawn on its own, so none can be worked out from another.
struct Handles {
  std::string handle;
  std::vector<std::string> seats;  // as World::agents; empty with one agent
};

// Seat::agent for the handle of a several-agent episode as a whole, which cannot act.
inline constexpr int kWholeEpisode = -1;

// What a handle opens.
struct Seat {
  std::string handle;
  int64_t episode = 0;  // its number in this file; for the operator only
  int agent = 0;        // an index of World::agents, or kWholeEpisode
  std::string world_id;
  std::shared_ptr<const World> world;  // with the episode's max_steps
};

struct Snapshot {
  State state;
  // This round's choices so far, as World::agents; empty until there is one. Secret from other seats.
  std::vector<std::optional<Action>> choices;
  int64_t round_deadline = 0;  // Unix milliseconds, counted from the round's first choice; 0: none
  int64_t active_at = 0;       // Unix seconds
  int64_t stamp = 0;           // differs after every change

  bool has_chosen(int agent) const { return !choices.empty() && choices[agent].has_value(); }
};
using SnapshotPtr = std::shared_ptr<const Snapshot>;

// An episode's reward: the mean over its agents.
double mean_reward(const State& state);

// A name for an episode that is safe to publish: it opens nothing.
std::string public_name(std::string_view handle);

}  // namespace mcpworld
