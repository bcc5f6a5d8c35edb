#include "server/studio/timeline.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/store/state_rows.h"
#include "runtime/world/step.h"

namespace mcpworld::studio {
namespace {

constexpr size_t kMaxCheckpoints = 256;
constexpr int kRoundsPerRead = 1024;

}  // namespace

Timeline::Timeline(Store& store, const std::string& world_id, std::optional<Seat> episode)
    : record(read_world_record(store, world_id)),
      seat(std::move(episode)),
      world(seat ? seat->world : store.world(world_id)),
      plan(read_plan(*world, Json::parse(record.plan))),
      store_(store),
      plan_rounds_(seat ? 0 : replay(*world, plan).tick),
      checkpoints_{seat ? start_state(*world, store.snapshot(*seat)->state.seed) : world->start} {}

int Timeline::last_tick() const { return seat ? store_.snapshot(*seat)->state.tick : plan_rounds_; }

State Timeline::at(int tick) {
  if (const SnapshotPtr latest = seat ? store_.snapshot(*seat) : nullptr;
      latest && latest->state.tick == tick) {
    return latest->state;
  }
  const std::lock_guard lock(mutex_);
  while (std::ssize(checkpoints_) <= tick / stride_) {
    State next = checkpoints_.back();
    advance(next, next.tick + stride_);
    checkpoints_.push_back(std::move(next));
    if (checkpoints_.size() <= kMaxCheckpoints) continue;
    stride_ *= 2;
    std::erase_if(checkpoints_, [this](const State& kept) { return kept.tick % stride_ != 0; });
  }
  State state = checkpoints_[tick / stride_];
  advance(state, tick);
  return state;
}

void Timeline::advance(State& state, int tick, const RoundVisitor& visit) const {
  State before;
  while (state.tick < tick) {
    const std::vector<Round> next = rounds(state.tick, std::min(tick, state.tick + kRoundsPerRead));
    if (next.empty()) throw DamageError("a trajectory is shorter than its episode");
    for (const Round& round : next) {
      if (state.status != Status::running)
        throw DamageError("a trajectory goes on after its episode has ended");
      if (visit) before = state;
      play_round(*world, state, round.actions);
      if (visit) visit(before, round, state);
    }
  }
}

std::vector<Round> Timeline::rounds(int after_tick, int last) const {
  if (seat) return read_rounds(store_, *seat, after_tick, last);
  const auto agents = std::ssize(world->agents);
  std::vector<Round> found;
  for (int tick = after_tick; tick < std::min(last, plan_rounds_); ++tick) {
    const auto first = plan.begin() + tick * agents;
    found.push_back({.tick = tick + 1, .actions = {first, first + agents}});
  }
  return found;
}

std::shared_ptr<Timeline> Timelines::open(const Request& request) {
  std::optional<Seat> seat;
  if (const std::string_view handle = request.parameter("episode"); !handle.empty())
    seat = store_.open(handle);
  const std::string world_id(seat ? seat->world_id : request.parameter("world"));
  const std::string key = world_id + (seat ? "/" + seat->handle : "");
  if (const auto kept = recent_.find(key)) return *kept;
  auto timeline = std::make_shared<Timeline>(store_, world_id, std::move(seat));
  recent_.put(key, timeline, 1);
  return timeline;
}

int tick_parameter(const Request& request, int last) {
  return static_cast<int>(
      std::min<int64_t>(number_parameter(request, "tick", kMaxSteps).value_or(last), last));
}

std::optional<int> agent_parameter(const Request& request, const World& world) {
  const std::string_view name = request.parameter("agent");
  if (name.empty()) return std::nullopt;
  const EntityId id = world.find(name);
  if (id < 0 || world.traits[id].agent < 0) throw InputError("this world has no agent " + in_quotes(name));
  return world.traits[id].agent;
}

}  // namespace mcpworld::studio
