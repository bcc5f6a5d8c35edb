// An episode, or a world's plan played from the start, at any tick. States are kept along the way, so
// that scrubbing through a long episode costs about what a short one does.
#pragma once

#include <mutex>

#include "runtime/store/cache.h"
#include "runtime/store/history.h"
#include "runtime/store/store.h"
#include "runtime/store/worlds.h"
#include "server/studio/http.h"

namespace mcpworld::studio {

inline constexpr size_t kMaxTimelines = 8;

class Timeline {
 public:
  // With no seat, of the world's plan.
  Timeline(Store& store, const std::string& world_id, std::optional<Seat> episode);

  const WorldRecord record;
  const std::optional<Seat> seat;
  const std::shared_ptr<const World> world;
  const Plan plan;

  int last_tick() const;
  // Ticks must be from 0 to last_tick().
  State at(int tick);
  // Plays `state` on to `tick`.
  void advance(State& state, int tick, const RoundVisitor& visit = {}) const;

 private:
  std::vector<Round> rounds(int after_tick, int last) const;

  Store& store_;
  int plan_rounds_ = 0;
  std::mutex mutex_;
  int stride_ = 256;
  std::vector<State> checkpoints_;  // number i is at tick i * stride_
};

// Keeps the few that were last looked at.
class Timelines {
 public:
  explicit Timelines(Store& store) : store_(store) {}

  // The request's subject. Throws InputError if there is none such.
  std::shared_ptr<Timeline> open(const Request& request);

 private:
  Store& store_;
  Cache<std::string, std::shared_ptr<Timeline>> recent_{kMaxTimelines};
};

// The request's `tick`, or `last` if that is missing or later.
int tick_parameter(const Request& request, int last);
// The request's `agent` as an index of World::agents. Throws InputError for an unknown one.
std::optional<int> agent_parameter(const Request& request, const World& world);

}  // namespace mcpworld::studio
