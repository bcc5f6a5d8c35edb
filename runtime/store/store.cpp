#include "runtime/store/store.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "runtime/base/text.h"
#include "runtime/store/cache.h"
#include "runtime/store/database.h"
#include "runtime/store/episode_rows.h"
#include "runtime/store/resent.h"
#include "runtime/store/state_rows.h"
#include "runtime/store/worlds.h"

namespace mcpworld {
namespace {

constexpr size_t kWorldCacheBytes = 32 << 20;
constexpr size_t kSnapshotCacheBytes = 8 << 20;
constexpr size_t kHandleCacheBytes = 2 << 20;
constexpr size_t kEntryBytes = 320;  // what any entry takes, about

// Rounds that other processes end are noticed by asking, less and less often.
constexpr std::chrono::microseconds kFirstPoll{500};
constexpr std::chrono::microseconds kLongestPoll{20'000};

// What a handle opens, less the World: that has a cache, and a bound, of its own.
struct Opened {
  int64_t episode = 0;
  std::string agent;  // empty for an episode's own handle
  std::string world;
  int max_steps = 0;
};

size_t bytes_of(const World& world) {
  return 8 * kEntryBytes + world.cells.size() * (sizeof(World::Cell) + sizeof(TileId)) +
         world.spec.entities.size() * (sizeof(EntitySpec) + sizeof(World::Traits) + kEntryBytes);
}

size_t bytes_of(const Snapshot& snapshot) {
  const State& state = snapshot.state;
  return kEntryBytes + state.entities.size() * sizeof(EntityState) +
         state.agents.size() * sizeof(AgentState) + state.switched.size() +
         state.values.size() * sizeof(int32_t) +
         (state.messages.size() + snapshot.choices.size()) * kMaxSpeechBytes;
}

std::optional<Opened> look_up(Connection& connection, std::string_view handle) {
  Query row = connection.query(
      "SELECT id, '', world, max_steps FROM episodes WHERE handle = ?1 UNION ALL "
      "SELECT id, agent, world, max_steps FROM seats JOIN episodes ON id = episode WHERE seats.handle = ?1",
      handle);
  if (!row.next()) return std::nullopt;
  return Opened{row.integer(0), row.text(1), row.text(2), row.small_integer(3)};
}

bool is_overdue(const Snapshot& snapshot) {
  return snapshot.round_deadline != 0 && now_milliseconds() >= snapshot.round_deadline;
}

void require_playable(const Seat& seat, const Turn& turn) {
  if (seat.agent == kWholeEpisode) {
    throw InputError(
        "this handle is for the whole episode, which has several agents; act with a seat's handle");
  }
  if (turn.actions.empty()) throw InputError("there is no action to play; give at least one");
  if (turn.actions.size() > 1 && seat.world->agents.size() > 1) {
    throw InputError("with several agents a call makes one choice, for this round; give one action");
  }
}

void require_running(const Seat& seat, const State& state) {
  const Status status = state.agents[seat.agent].status;
  if (status == Status::running) return;
  throw InputError(fmt::format("{} has ended ({}) and takes no more actions; the tick is {}",
                               state.status == Status::running ? "your part in this episode" : "this episode",
                               name_of(status), state.tick));
}

}  // namespace

struct Store::Memory {
  Cache<std::string, std::shared_ptr<const World>> worlds{kWorldCacheBytes};
  Cache<std::string, Opened> handles{kHandleCacheBytes};
  Cache<int64_t, SnapshotPtr> snapshots{kSnapshotCacheBytes};

  // Rung when this process ends a round. Episodes share bells, so a ring may be for another.
  struct Bell {
    std::mutex mutex;
    std::condition_variable rung;
    std::atomic<uint64_t> rings = 0;
  };
  std::array<Bell, 64> bells;

  Bell& bell_of(const Seat& seat) { return bells[static_cast<uint64_t>(seat.episode) % bells.size()]; }

  void ring(const Seat& seat) {
    Bell& bell = bell_of(seat);
    const std::lock_guard lock(bell.mutex);
    ++bell.rings;
    bell.rung.notify_all();
  }

  // Safe before the commit: should that fail, the stamp never appears in the database.
  SnapshotPtr keep(const Seat& seat, SnapshotPtr snapshot) {
    snapshots.put(seat.episode, snapshot, bytes_of(*snapshot));
    return snapshot;
  }

  // Null unless the database agrees with it.
  SnapshotPtr cached(Connection& connection, const Seat& seat) {
    SnapshotPtr snapshot = snapshots.find(seat.episode).value_or(nullptr);
    const bool agrees = snapshot && connection.integer("SELECT stamp FROM episodes WHERE id = ?",
                                                       seat.episode) == snapshot->stamp;
    return agrees ? snapshot : nullptr;
  }

  SnapshotPtr load(Connection& connection, const Seat& seat) {
    return keep(seat, std::make_shared<const Snapshot>(read_snapshot(connection, seat)));
  }

  // Within a write: the episode as it is now, after a round whose time is up.
  SnapshotPtr current(Connection& connection, const Seat& seat) {
    SnapshotPtr snapshot = cached(connection, seat);
    if (!snapshot) snapshot = load(connection, seat);
    if (!is_overdue(*snapshot)) return snapshot;
    EpisodeWriter writer(connection, seat, *snapshot);
    writer.close_round();
    return keep(seat, writer.finish());
  }
};

Store::Store(const StoreSettings& settings)
    : database_(std::make_unique<Database>(settings)), memory_(std::make_unique<Memory>()) {}

Store::~Store() = default;

std::shared_ptr<const World> Store::world(std::string_view id) {
  return world_with_limit(std::string(id), std::nullopt);
}

// The default max_steps follows the plan, which a better proof may replace; an episode keeps its own.
std::shared_ptr<const World> Store::world_with_limit(const std::string& id, std::optional<int> max_steps) {
  std::shared_ptr<const World> world = memory_->worlds.find(id).value_or(nullptr);
  if (!world) {
    world = std::make_shared<const World>(world_of(read_world_record(*this, id)));
    memory_->worlds.put(id, world, bytes_of(*world));
  }
  if (!max_steps || *max_steps == world->max_steps) return world;
  if (*max_steps < 1) throw DamageError("an episode's max_steps is out of range");

  const std::string key = fmt::format("{}/{}", id, *max_steps);
  if (auto found = memory_->worlds.find(key)) return *found;
  const auto variant = std::make_shared<World>(*world);
  variant->max_steps = *max_steps;
  memory_->worlds.put(key, variant, bytes_of(*variant));
  return variant;
}

Handles Store::start_episode(std::string_view world_id, const EpisodeOptions& options) {
  const std::shared_ptr<const World> playable = world(world_id);
  NewEpisode made;
  database_->write(
      [&](Connection& connection) { made = insert_episode(connection, world_id, playable, options); });
  memory_->keep(made.seat, std::make_shared<const Snapshot>(std::move(made.snapshot)));
  return std::move(made.handles);
}

std::optional<Seat> Store::find(std::string_view handle) {
  Seat seat{.handle = std::string(handle)};
  std::optional<Opened> opened = memory_->handles.find(seat.handle);
  if (!opened) {
    opened = look_up(*database_->peek(), handle);
    if (!opened) return std::nullopt;
    memory_->handles.put(seat.handle, *opened, kEntryBytes);
  }
  seat.episode = opened->episode;
  seat.world = world_with_limit(opened->world, opened->max_steps);
  seat.world_id = std::move(opened->world);
  if (seat.world->agents.size() > 1) {
    seat.agent = opened->agent.empty() ? kWholeEpisode : agent_named(*seat.world, opened->agent);
  }
  return seat;
}

Seat Store::open(std::string_view handle) {
  if (std::optional<Seat> seat = find(handle)) return std::move(*seat);
  throw InputError(
      fmt::format("unknown episode {}; pass the handle exactly as it was given when the episode started",
                  in_quotes(handle)));
}

SnapshotPtr Store::snapshot(const Seat& seat) {
  SnapshotPtr snapshot = memory_->cached(*database_->peek(), seat);
  if (!snapshot) snapshot = memory_->load(*database_->read(), seat);
  if (is_overdue(*snapshot) && database_->writable()) {
    database_->write([&](Connection& connection) { snapshot = memory_->current(connection, seat); });
    memory_->ring(seat);
  }
  return snapshot;
}

Played Store::play(const Seat& seat, const Turn& turn) {
  require_playable(seat, turn);
  const bool several = seat.world->agents.size() > 1;
  Played played;
  database_->write([&](Connection& connection) {
    played.before = memory_->current(connection, seat);
    const State& state = played.before->state;
    if (turn.expected_tick.value_or(state.tick) != state.tick || played.before->has_chosen(seat.agent))
      return;
    require_running(seat, state);
    insert_notes(connection, seat, turn.notes);

    EpisodeWriter writer(connection, seat, *played.before);
    if (several) {
      writer.choose(turn.actions[played.count++]);
    } else {
      do {
        writer.play(turn.actions.subspan(played.count++, 1));
      } while (played.count < turn.actions.size() && !stops_a_turn(writer.state().agents[0]));
    }
    played.after = memory_->keep(seat, writer.finish());
  });
  if (!played.after) return answer_again(*this, seat, turn, played.before);
  played.pending = played.after->has_chosen(seat.agent);
  if (several && !played.pending) memory_->ring(seat);
  return played;
}

SnapshotPtr Store::wait_past(const Seat& seat, int tick, double seconds, CancelToken cancel) {
  using Clock = std::chrono::steady_clock;
  const auto deadline =
      Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  Memory::Bell& bell = memory_->bell_of(seat);
  for (auto pause = kFirstPoll;; pause = std::min(pause + pause / 4, kLongestPoll)) {
    const uint64_t rings = bell.rings;
    SnapshotPtr now = snapshot(seat);
    if (now->state.tick > tick || now->state.status != Status::running || Clock::now() >= deadline)
      return now;
    cancel.throw_if_requested();
    std::unique_lock lock(bell.mutex);
    bell.rung.wait_until(lock, std::min(deadline, Clock::now() + pause), [&] { return bell.rings != rings; });
  }
}

}  // namespace mcpworld
