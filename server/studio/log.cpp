// An episode retold: each call with the answer that its agent got, the talk, and a model's own words.
#include <algorithm>

#include "runtime/formats/calls.h"
#include "server/studio/api.h"
#include "server/studio/board.h"
#include "tools/results/action_result.h"

namespace mcpworld::studio {
namespace {

constexpr int kCallsPerPage = 400;

class LogWriter {
 public:
  LogWriter(JsonWriter& out, const World& world, std::optional<int> viewer, std::vector<Note> notes)
      : out_(out), world_(world), viewer_(viewer), notes_(std::move(notes)) {}

  // Those that were made up to that tick, and are not written yet.
  void write_notes(int tick) {
    for (; next_note_ < notes_.size() && notes_[next_note_].tick <= tick; ++next_note_) {
      const Note& note = notes_[next_note_];
      if (viewer_ && note.agent != id_of(*viewer_)) continue;
      write_note(begin_entry("note", note.tick, note.agent).key("note"), note);
      out_.end_object();
    }
  }

  void write_round(const State& before, const Round& round, const State& after) {
    write_notes(before.tick);
    for (int agent = 0; agent < std::ssize(world_.agents); ++agent) {
      if (before.agents[agent].status != Status::running || viewer_.value_or(agent) != agent) continue;
      const Action& action = round.actions[agent];
      const tools::Deed deed = tools::recount(before, action, {world_, after, agent});
      begin_entry("call", round.tick, id_of(agent)).field("call", describe(world_.spec, action));
      out_.field("ok", deed.ok).field("routine", deed.routine).field("text", deed.account);
      out_.field("reward", after.agents[agent].round_reward)
          .field("absent", round.was_absent(agent))
          .end_object();
    }
    for (const Message& message : after.messages) write_message(round.tick, message);
  }

 private:
  const std::string& id_of(int agent) const { return world_.entity(world_.agents[agent]).id; }

  JsonWriter& begin_entry(std::string_view kind, int tick, std::string_view agent) {
    return out_.begin_object().field("kind", kind).field("tick", tick).field("agent", agent);
  }

  void write_message(int tick, const Message& message) {
    if (viewer_ && !is_party_to(world_, message, *viewer_)) return;
    begin_entry("talk", tick, message.from == kNoEntity ? "" : world_.entity(message.from).id);
    out_.field("text", message.text).field("private", message.is_private).begin_array("heard_by");
    for (int agent = 0; agent < std::ssize(world_.agents); ++agent) {
      if (heard(message, agent) && world_.agents[agent] != message.from) out_.value(id_of(agent));
    }
    out_.end_array().end_object();
  }

  JsonWriter& out_;
  const World& world_;
  std::optional<int> viewer_;
  std::vector<Note> notes_;
  size_t next_note_ = 0;
};

}  // namespace

Response get_log(Context& context, const Request& request) {
  const std::shared_ptr<Timeline> timeline = context.timelines.open(request);
  const World& world = *timeline->world;
  const int latest = timeline->last_tick();
  const int page_rounds = kCallsPerPage / static_cast<int>(world.agents.size());
  const int after = std::max(tick_parameter(request, latest) - 1, 0) / page_rounds * page_rounds;
  const int last = std::min(latest, after + page_rounds);

  JsonWriter out;
  out.begin_object().field("after", after).field("last", last).field("latest", latest).begin_array("entries");
  LogWriter log(out, world, agent_parameter(request, world),
                timeline->seat ? read_notes(context.store, *timeline->seat, after) : std::vector<Note>());
  State state = timeline->at(after);
  timeline->advance(state, last, [&](const State& before, const Round& round, const State& next) {
    log.write_round(before, round, next);
  });
  if (last == latest) log.write_notes(last);
  return object_response(out.end_array());
}

}  // namespace mcpworld::studio
