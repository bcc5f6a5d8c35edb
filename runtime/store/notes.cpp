#include "runtime/store/notes.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/store/database.h"
#include "runtime/store/episode_rows.h"
#include "runtime/store/store.h"

namespace mcpworld {
namespace {

constexpr int64_t kMaxCount = 1'000'000'000;

std::string_view clipped(std::string_view text) {
  if (text.size() <= kMaxNoteBytes) return text;
  size_t end = kMaxNoteBytes;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // not within a character
  return text.substr(0, end);
}

int64_t count_in(const Json& json) {
  return static_cast<int64_t>(std::clamp<double>(json.number().value_or(0), 0, kMaxCount));
}

}  // namespace

std::vector<Note> parse_notes(const Json& notes) {
  std::vector<Note> parsed;
  if (!notes.is_array()) return parsed;
  for (const Json json : notes) {
    if (parsed.size() == kMaxNotesPerCall) break;
    if (!json.is_object()) continue;
    Note note{.model = json["model"].text(),
              .text = json["text"].text(),
              .thinking = json["thinking"].text(),
              .error = json["error"].text(),
              .input_tokens = count_in(json["input_tokens"]),
              .cached_tokens = count_in(json["cached_tokens"]),
              .output_tokens = count_in(json["output_tokens"]),
              .milliseconds = count_in(json["milliseconds"])};
    for (const Json call : json["calls"]) {
      if (call.is_string()) note.calls.append(note.calls.empty() ? "" : "\n").append(*call.string());
    }
    parsed.push_back(std::move(note));
  }
  return parsed;
}

void write_note(JsonWriter& out, const Note& note) {
  out.begin_object().field("tick", note.tick).field("agent", note.agent).field("model", note.model);
  out.field("text", note.text).field("thinking", note.thinking).begin_array("calls");
  if (!note.calls.empty()) {
    for (const std::string_view call : split(note.calls, '\n')) out.value(call);
  }
  out.end_array().field("input_tokens", note.input_tokens).field("cached_tokens", note.cached_tokens);
  out.field("output_tokens", note.output_tokens).field("milliseconds", note.milliseconds);
  if (!note.error.empty()) out.field("error", note.error);
  out.end_object();
}

void insert_notes(Connection& connection, const Seat& seat, std::span<const Note> notes) {
  if (notes.empty()) return;
  const World& world = *seat.world;
  const std::string agent = seat.agent == kWholeEpisode ? "" : world.entity(world.agents[seat.agent]).id;
  int64_t number = *connection.integer("SELECT max(number) FROM notes WHERE episode = ?", seat.episode);
  for (const Note& note : notes.first(std::min(notes.size(), kMaxNotesPerCall))) {
    connection.run(
        "INSERT INTO notes VALUES (?1, ?2, (SELECT tick FROM episodes WHERE id = ?1), ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?) "
        "ON CONFLICT (episode, number) DO UPDATE SET input_tokens = input_tokens + ?5, "
        "cached_tokens = cached_tokens + ?6, output_tokens = output_tokens + ?7, milliseconds = milliseconds "
        "+ ?8",
        seat.episode, std::min<int64_t>(++number, kMaxNotesPerEpisode), agent, clipped(note.model),
        note.input_tokens, note.cached_tokens, note.output_tokens, note.milliseconds, clipped(note.error),
        clipped(note.calls), clipped(note.text), clipped(note.thinking));
  }
}

void add_notes(Store& store, const Seat& seat, std::span<const Note> notes) {
  if (notes.empty()) return;
  store.database().write([&](Connection& connection) { insert_notes(connection, seat, notes); });
}

void count_malformed_call(Store& store, const Seat& seat) {
  store.database().write([&](Connection& connection) {
    connection.run("UPDATE episodes SET malformed = malformed + 1 WHERE id = ?", seat.episode);
  });
}

std::vector<Note> read_notes(Store& store, const Seat& seat, int first_tick) {
  std::vector<Note> notes;
  const Database::Reader reader = store.database().read();
  for (Query row = reader->query("SELECT model, text, thinking, calls, error, input_tokens, cached_tokens, "
                                 "output_tokens, milliseconds, tick, agent FROM notes "
                                 "WHERE episode = ? AND tick >= ? ORDER BY number",
                                 seat.episode, first_tick);
       row.next();) {
    notes.push_back({row.text(0), row.text(1), row.text(2), row.text(3), row.text(4), row.integer(5),
                     row.integer(6), row.integer(7), row.integer(8), row.small_integer(9), row.text(10)});
  }
  return notes;
}

}  // namespace mcpworld
