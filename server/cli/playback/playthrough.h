// A game from its start, to be told again: a stored episode, or a stored world's plan.
#pragma once

#include <string>
#include <vector>

#include "runtime/store/history.h"
#include "runtime/store/notes.h"

namespace mcpworld::cli {

struct Playthrough {
  std::string world_id;
  std::shared_ptr<const World> world;
  std::string name;  // an episode's public_name(); empty for a plan
  uint64_t seed = 0;
  std::vector<Note> notes;
  std::vector<std::string> handles;
  // Shows the visitor each round, and returns the last state.
  std::function<State(const RoundVisitor&)> play;

  // Members that say which game it is and how it stands at `end`, into an object that the caller has begun.
  void write_heading(JsonWriter& out, const State& end) const;
  // With `name` in place of each of the episode's handles, which players may have spoken.
  std::string without_handles(std::string text) const;
};

// Up to `tick`, or the latest. Whatever looks like a handle is taken out of the notes.
Playthrough episode_playthrough(Store& store, const Seat& seat, std::optional<int> tick = std::nullopt);
// Empty for a world that has no proof.
std::optional<Playthrough> plan_playthrough(Store& store, const std::string& world_id);

// One line of JSON with each action and the state after it.
std::string trajectory_line(const Playthrough& game);

}  // namespace mcpworld::cli
