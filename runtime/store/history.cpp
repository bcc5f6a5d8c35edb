#include "runtime/store/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "runtime/base/text.h"
#include "runtime/store/database.h"
#include "runtime/store/episode_rows.h"
#include "runtime/store/listing.h"
#include "runtime/store/state_rows.h"
#include "runtime/store/store.h"
#include "runtime/world/english.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

// Read at a time. A trajectory only grows, so no transaction need stay open in between.
constexpr int kRoundsPerRead = 1024;

// Calls `play(round)` for the ticks from 1 to `last_tick`; it must advance `state`.
template <typename Source, typename Play>
void for_each_round(Source& source, const Seat& seat, const State& state, int last_tick, const Play& play) {
  while (state.tick < last_tick) {
    const std::vector<Round> rounds =
        read_rounds(source, seat, state.tick, std::min(last_tick, state.tick + kRoundsPerRead));
    if (rounds.empty()) throw DamageError("a trajectory is shorter than its episode");
    for (const Round& round : rounds) {
      if (state.status != Status::running)
        throw DamageError("a trajectory goes on after its episode has ended");
      play(round);
    }
  }
}

int tick_within(const State& latest, std::optional<int> tick) {
  if (tick && (*tick < 0 || *tick > latest.tick)) {
    throw InputError(fmt::format("the episode has no tick {}; choose one from 0 to {}", *tick, latest.tick));
  }
  return tick.value_or(latest.tick);
}

std::string describe_result(std::string_view refusal, Pos pos, std::string_view status, double reward) {
  return fmt::format("{} at {}, {}, reward {}", refusal.empty() ? "ok" : printable(refusal, 40),
                     describe(pos), printable(status, 40), reward);
}

// Compares the rows of the round that led to `state`, which are the next ones of `row`.
std::optional<std::string> compare_round(Query& row, const World& world, const Round& round,
                                         const State& state) {
  for (int count = std::popcount(round.acted); count > 0; --count) {
    if (!row.next()) throw DamageError("a trajectory is shorter than its episode");
    const int agent = agent_named(world, row.view(0));
    const AgentState& result = state.agents[agent];
    const Pos pos = agent_position(world, state, agent);
    const Pos stored = row.is_null(3) ? kNowhere : Pos(row.small_integer(3), row.small_integer(4));
    if ((row.integer(1) != 0) != result.last.ok() || row.view(2) != refusal_column(result.last) ||
        stored != pos || row.view(5) != name_of(result.status) || row.real(6) != result.round_reward) {
      return fmt::format(
          "tick {}, {}: stored as {}; replays as {}", round.tick, in_quotes(row.view(0)),
          describe_result(row.view(2), stored, row.view(5), row.real(6)),
          describe_result(refusal_column(result.last), pos, name_of(result.status), result.round_reward));
    }
  }
  return std::nullopt;
}

std::string first_difference(const World& world, const State& stored, const State& replayed) {
  if (stored.tick != replayed.tick) return fmt::format("its tick, {} against {}", stored.tick, replayed.tick);
  if (stored.status != replayed.status) {
    return fmt::format("its status, {} against {}", name_of(stored.status), name_of(replayed.status));
  }
  for (size_t id = 0; id < stored.entities.size(); ++id) {
    if (stored.entities[id] != replayed.entities[id])
      return "entity " + in_quotes(world.spec.entities[id].id);
  }
  if (stored.switched != replayed.switched) return "a switched tile";
  if (stored.values != replayed.values) return "a counter";
  return stored.agents != replayed.agents ? "an agent's outcome or reward" : "its messages";
}

}  // namespace

std::vector<Round> read_rounds(Store& store, const Seat& seat, int after_tick, int last_tick) {
  return read_rounds(*store.database().read(), seat, after_tick, last_tick);
}

State replay_episode(Store& store, const Seat& seat, std::optional<int> tick, const RoundVisitor& visit) {
  const SnapshotPtr latest = store.snapshot(seat);
  State state = start_state(*seat.world, latest->state.seed);
  State before;
  for_each_round(store, seat, state, tick_within(latest->state, tick), [&](const Round& round) {
    if (visit) before = state;
    play_round(*seat.world, state, round.actions);
    if (visit) visit(before, round, state);
  });
  return state;
}

Handles fork_episode(Store& store, const Seat& seat, std::optional<int> tick) {
  const SnapshotPtr latest = store.snapshot(seat);
  const int last_tick = tick_within(latest->state, tick);
  const std::string parent = episode_handles(store, seat).handle;
  NewEpisode made;
  store.database().write([&](Connection& connection) {
    made = insert_episode(connection, seat.world_id, seat.world, {.seed = latest->state.seed}, parent);
    EpisodeWriter writer(connection, made.seat, made.snapshot);
    for_each_round(connection, seat, writer.state(), last_tick,
                   [&](const Round& round) { writer.play(round.actions, round.absent); });
    writer.finish();
  });
  return std::move(made.handles);
}

std::vector<std::string> confirm_episode(Store& store, const Seat& seat) {
  const World& world = *seat.world;
  const Database::Reader reader = store.database().read();
  const State stored = read_snapshot(*reader, seat).state;
  State state = start_state(world, stored.seed);
  std::optional<std::string> difference;
  Query row = reader->query(
      "SELECT agent, ok, refusal, x, y, status, reward FROM trajectory WHERE episode = ? ORDER BY tick",
      seat.episode);
  for_each_round(*reader, seat, state, stored.tick, [&](const Round& round) {
    play_round(world, state, round.actions);
    if (!difference) difference = compare_round(row, world, round, state);
  });
  std::vector<std::string> faults;
  if (difference) {
    faults.push_back(*difference);
  } else if (row.next()) {
    faults.emplace_back("its trajectory goes on past its tick");
  }
  if (state != stored) {
    faults.push_back("its stored state differs from the replayed one in " +
                     first_difference(world, stored, state));
  }
  if (!reader->integer("SELECT 1 FROM episodes WHERE id = ?1 AND reward = ?2 AND "
                       "refused = (SELECT count(*) FROM trajectory WHERE episode = ?1 AND NOT ok)",
                       seat.episode, mean_reward(state))) {
    faults.emplace_back("its reward or its count of refusals differs from the replayed one");
  }
  return faults;
}

}  // namespace mcpworld
