// What a player says about its own play, kept beside the trajectory: a model's words, tokens and time.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/base/json.h"
#include "runtime/base/json_writer.h"
#include "runtime/store/episode.h"

namespace mcpworld {

class Store;

// Longer text is cut. Past an episode's last note, only the numbers are added to it.
inline constexpr size_t kMaxNoteBytes = 4096;
inline constexpr size_t kMaxNotesPerCall = 16;
inline constexpr int kMaxNotesPerEpisode = 10'000;

// One reply of a model.
struct Note {
  std::string model;
  std::string text;
  std::string thinking;
  std::string calls;  // one to a line
  std::string error;  // the provider's failure
  int64_t input_tokens = 0;
  int64_t cached_tokens = 0;
  int64_t output_tokens = 0;
  int64_t milliseconds = 0;

  // Set by the store.
  int tick = 0;  // before the call that brought it
  std::string agent;
};

// From an array of objects with the fields above, `calls` being an array of strings. What is
// ill-typed is left out: a note never costs a player its action.
std::vector<Note> parse_notes(const Json& notes);
void write_note(JsonWriter& out, const Note& note);

// For a call that played nothing; Turn::notes is for one that does.
void add_notes(Store& store, const Seat& seat, std::span<const Note> notes);
void count_malformed_call(Store& store, const Seat& seat);

// Those of every agent, oldest first, from `first_tick` on.
std::vector<Note> read_notes(Store& store, const Seat& seat, int first_tick = 0);

}  // namespace mcpworld
