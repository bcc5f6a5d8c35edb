#include "runtime/store/episode_rows.h"

#include "runtime/base/digest.h"
#include "runtime/formats/calls.h"
#include "runtime/store/database.h"
#include "runtime/store/state_rows.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

constexpr uint64_t bit(size_t agent) { return uint64_t{1} << agent; }

Action read_action(const World& world, std::string_view tool, std::string_view arguments) {
  try {
    return read_call(world, tool, Json::parse(arguments));
  } catch (const InputError&) {
    throw DamageError("a stored action cannot be read");
  }
}

void read_choices(Connection& connection, const Seat& seat, Snapshot& snapshot) {
  const World& world = *seat.world;
  for (Query row =
           connection.query("SELECT agent, tool, arguments FROM choices WHERE episode = ?", seat.episode);
       row.next();) {
    snapshot.choices.resize(world.agents.size());
    snapshot.choices[agent_named(world, row.view(0))] = read_action(world, row.view(1), row.view(2));
  }
}

}  // namespace

std::string_view tool_column(const Action& action) { return kVerbNames[static_cast<size_t>(action.verb)]; }

std::string arguments_column(const World& world, const Action& action) {
  JsonWriter out;
  write_arguments(out, world.spec, action);
  return out.take();
}

NewEpisode insert_episode(Connection& connection, std::string_view world_id,
                          std::shared_ptr<const World> world, const EpisodeOptions& options,
                          std::string_view forked_from) {
  NewEpisode made{.handles = {random_hex(kHandleBytes)},
                  .snapshot = {.state = start_state(*world, options.seed.value_or(world->start.seed)),
                               .active_at = now_seconds(),
                               .stamp = connection.new_stamp()}};
  const State& state = made.snapshot.state;
  connection.run(
      "INSERT INTO episodes VALUES (NULL, ?1, ?2, ?3, ?4, ?5, 0, 0, 0, 0, nullif(?6, ''), ?7, ?7, NULL, ?8, "
      "?9, "
      "nullif(?10, ''))",
      made.handles.handle, world_id, state.seed, world->max_steps, name_of(state.status), forked_from,
      made.snapshot.active_at, made.snapshot.stamp, agents_column(*world, state), messages_column(state));
  const int64_t episode = connection.last_row_id();
  const bool several = world->agents.size() > 1;
  if (several) {
    for (const EntityId agent : world->agents) {
      connection.run("INSERT INTO seats VALUES (?, ?, ?)", episode, world->entity(agent).id,
                     made.handles.seats.emplace_back(random_hex(kHandleBytes)));
    }
  }
  made.seat = {made.handles.handle, episode, several ? kWholeEpisode : 0, std::string(world_id),
               std::move(world)};
  return made;
}

Snapshot read_snapshot(Connection& connection, const Seat& seat) {
  const World& world = *seat.world;
  Query row = connection.query(
      "SELECT seed, status, tick, agents, messages, round_deadline, active_at, stamp FROM episodes WHERE id "
      "= ?",
      seat.episode);
  if (!row.next()) throw DamageError("an episode's row is missing");
  Snapshot snapshot{.state = start_state(world, row.integer(0)),
                    .round_deadline = row.integer(5),
                    .active_at = row.integer(6),
                    .stamp = row.integer(7)};
  snapshot.state.status = status_named(row.view(1));
  snapshot.state.tick = row.small_integer(2);
  if (row.integer(2) < 0 || row.integer(2) > world.max_steps)
    throw DamageError("an episode's tick is out of range");
  read_agents_column(world, row.view(3), snapshot.state);
  read_messages_column(world, row.view(4), snapshot.state);
  read_changed_rows(connection, seat, snapshot.state);
  if (world.agents.size() > 1) read_choices(connection, seat, snapshot);
  return snapshot;
}

std::vector<Round> read_rounds(Connection& connection, const Seat& seat, int after_tick, int last_tick) {
  std::vector<Round> rounds;
  const World& world = *seat.world;
  int tick = after_tick;
  for (Query row = connection.query("SELECT tick, agent, tool, arguments, absent FROM trajectory "
                                    "WHERE episode = ? AND tick > ? AND tick <= ? ORDER BY tick",
                                    seat.episode, after_tick, last_tick);
       row.next();) {
    if (row.integer(0) != tick || tick == after_tick) {
      if (row.integer(0) != ++tick) throw DamageError("a trajectory has a gap");
      rounds.push_back({.tick = tick, .actions = std::vector<Action>(world.agents.size())});
    }
    Round& round = rounds.back();
    const int agent = agent_named(world, row.view(1));
    round.actions[agent] = read_action(world, row.view(2), row.view(3));
    round.acted |= bit(agent);
    if (row.integer(4) != 0) round.absent |= bit(agent);
  }
  return rounds;
}

EpisodeWriter::EpisodeWriter(Connection& connection, const Seat& seat, const Snapshot& before)
    : connection_(connection),
      seat_(seat),
      world_(*seat.world),
      before_(before),
      next_(std::make_shared<Snapshot>(before)) {}

uint64_t EpisodeWriter::agents_in_play() const {
  uint64_t agents = 0;
  for (size_t agent = 0; agent < world_.agents.size(); ++agent) {
    if (state().agents[agent].status == Status::running) agents |= bit(agent);
  }
  return agents;
}

void EpisodeWriter::play(std::span<const Action> actions, uint64_t absent) {
  const uint64_t acting = agents_in_play();
  play_round(world_, next_->state, actions);
  for (size_t agent = 0; agent < actions.size(); ++agent) {
    if ((acting & bit(agent)) == 0) continue;
    const AgentState& result = state().agents[agent];
    const Pos pos = agent_position(world_, state(), static_cast<int>(agent));
    connection_.run("INSERT OR FAIL INTO trajectory VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?, ?, ?)",
                    seat_.episode, state().tick, world_.entity(world_.agents[agent]).id,
                    tool_column(actions[agent]), arguments_column(world_, actions[agent]),
                    (absent & bit(agent)) != 0, result.last.ok(), refusal_column(result.last),
                    coordinate(pos, &Pos::x), coordinate(pos, &Pos::y), name_of(result.status),
                    result.round_reward);
    if (!result.last.ok()) ++refused_;
  }
}

void EpisodeWriter::choose(const Action& action) {
  next_->choices.resize(world_.agents.size());
  next_->choices[seat_.agent] = action;
  uint64_t missing = agents_in_play();
  for (int agent = 0; agent < std::ssize(world_.agents); ++agent) {
    if (next_->has_chosen(agent)) missing &= ~bit(agent);
  }
  if (missing == 0) return close_round();
  connection_.run("INSERT INTO choices VALUES (?, ?, ?, ?)", seat_.episode,
                  world_.entity(world_.agents[seat_.agent]).id, tool_column(action),
                  arguments_column(world_, action));
  if (world_.spec.round_seconds && next_->round_deadline == 0) {
    next_->round_deadline = now_milliseconds() + static_cast<int64_t>(*world_.spec.round_seconds * 1000);
  }
}

void EpisodeWriter::close_round() {
  std::vector<Action> actions(world_.agents.size());
  uint64_t absent = 0;
  for (int agent = 0; agent < std::ssize(actions); ++agent) {
    if (next_->has_chosen(agent)) {
      actions[agent] = std::move(*next_->choices[agent]);
    } else {
      absent |= bit(agent);
    }
  }
  play(actions, absent);
  connection_.run("DELETE FROM choices WHERE episode = ?", seat_.episode);
  next_->choices.clear();
  next_->round_deadline = 0;
}

SnapshotPtr EpisodeWriter::finish() {
  write_changed_rows(connection_, seat_, before_.state, state());
  next_->stamp = connection_.new_stamp();
  connection_.run(
      "UPDATE OR FAIL episodes SET tick = ?, reward = ?, refused = refused + ?, "
      "round_deadline = nullif(?, 0), stamp = ?, agents = ?, messages = nullif(?, '') WHERE id = ?",
      state().tick, mean_reward(state()), refused_, next_->round_deadline, next_->stamp,
      agents_column(world_, state()), messages_column(state()), seat_.episode);
  // These two have indexes, which SQLite rewrites whenever the column is set.
  if (state().status != before_.state.status) {
    connection_.run("UPDATE episodes SET status = ? WHERE id = ?", name_of(state().status), seat_.episode);
  }
  next_->active_at = now_seconds();
  if (next_->active_at != before_.active_at) {
    connection_.run("UPDATE episodes SET active_at = ? WHERE id = ?", next_->active_at, seat_.episode);
  }
  return std::move(next_);
}

}  // namespace mcpworld
