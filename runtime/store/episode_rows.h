// Reading and writing one episode, inside a transaction that the caller holds.
#pragma once

#include <span>

#include "runtime/store/connection.h"
#include "runtime/store/history.h"
#include "runtime/store/notes.h"

namespace mcpworld {

struct NewEpisode {
  Handles handles;
  Seat seat;
  Snapshot snapshot;
};
NewEpisode insert_episode(Connection& connection, std::string_view world_id,
                          std::shared_ptr<const World> world, const EpisodeOptions& options,
                          std::string_view forked_from = "");

Snapshot read_snapshot(Connection& connection, const Seat& seat);
std::vector<Round> read_rounds(Connection& connection, const Seat& seat, int after_tick, int last_tick);
void insert_notes(Connection& connection, const Seat& seat, std::span<const Note> notes);

// The columns `tool` and `arguments`.
std::string_view tool_column(const Action& action);
std::string arguments_column(const World& world, const Action& action);

// Takes an episode from one snapshot to the next.
class EpisodeWriter {
 public:
  EpisodeWriter(Connection& connection, const Seat& seat, const Snapshot& before);

  const State& state() const { return next_->state; }

  // Plays a round and adds it to the trajectory.
  void play(std::span<const Action> actions, uint64_t absent = 0);
  // Takes the seat's choice, and plays the round if no other is missing.
  void choose(const Action& action);
  // Plays the round with the choices so far; the other agents wait.
  void close_round();

  // Writes what the rounds have changed.
  SnapshotPtr finish();

 private:
  uint64_t agents_in_play() const;

  Connection& connection_;
  const Seat& seat_;
  const World& world_;
  const Snapshot& before_;
  std::shared_ptr<Snapshot> next_;
  int refused_ = 0;
};

}  // namespace mcpworld
