// Worlds and episodes in one SQLite file (schema.sql), which any number of threads and processes share.
//
//   Store store({.path = "worlds.db"});
//   const WorldRecord record = make_world_record(world, plan, optimal);
//   add_world(store, record);
//   const Seat seat = store.open(store.start_episode(record.id).handle);
//   const Played played = store.play(seat, {.actions = {&action, 1}});  // committed when it returns
//
// The database is the truth: a cached snapshot is used only while the episode's row still carries its
// stamp. This class is the path of play. All else is in functions over it: worlds.h, history.h,
// notes.h, listing.h, runs.h, check.h and merge.h.
#pragma once

#include <memory>
#include <span>

#include "runtime/base/cancel.h"
#include "runtime/store/episode.h"
#include "runtime/store/notes.h"
#include "runtime/store/settings.h"

namespace mcpworld {

class Database;

struct Turn {
  // Played in order and committed together, up to the first refusal or the episode's end. With
  // several agents, exactly one: the seat's choice for this round.
  std::span<const Action> actions;
  // The tick that the caller believes the episode to be at. If these same actions were made at that
  // tick already, their result is given again; any other mismatch is an InputError.
  std::optional<int> expected_tick;
  std::span<const Note> notes;
};

struct Played {
  // Stepping the first `count` actions from `before` gives each state in between.
  SnapshotPtr before;
  SnapshotPtr after;
  int count = 0;
  bool pending = false;   // the choice is stored, and the round waits for other seats
  bool repeated = false;  // an earlier call's result; nothing was changed
};

class Store {
 public:
  // Throws StoreError, leaving the file untouched, if it is not ours or is from a newer version.
  explicit Store(const StoreSettings& settings = {});
  ~Store();

  // A stored world, ready to play, by its whole id. Throws InputError if there is none.
  std::shared_ptr<const World> world(std::string_view id);

  Handles start_episode(std::string_view world_id, const EpisodeOptions& options = {});

  // What an episode's or a seat's handle opens. open() throws InputError where find() gives nothing.
  std::optional<Seat> find(std::string_view handle);
  Seat open(std::string_view handle);

  // The episode as committed now. A round whose time is up is played first.
  SnapshotPtr snapshot(const Seat& seat);

  // Throws InputError and stores nothing, notes included, if the agent's game is over, the seat has
  // chosen already in this round, or it is the whole of a several-agent episode.
  Played play(const Seat& seat, const Turn& turn);

  // Returns once the episode is past `tick` or over, whichever process plays it, or after `seconds`.
  // Throws Cancelled.
  SnapshotPtr wait_past(const Seat& seat, int tick, double seconds, CancelToken cancel = {});

  Database& database() { return *database_; }

 private:
  struct Memory;

  std::shared_ptr<const World> world_with_limit(const std::string& id, std::optional<int> max_steps);

  std::unique_ptr<Database> database_;
  std::unique_ptr<Memory> memory_;
};

}  // namespace mcpworld
