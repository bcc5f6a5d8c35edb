#include "server/cli/playback/transcript.h"

#include <fmt/format.h>

#include "runtime/formats/calls.h"
#include "tools/results/action_result.h"
#include "tools/results/observation.h"
#include "tools/roles.h"

namespace mcpworld::cli {
namespace {

// By Status.
constexpr std::array<std::string_view, 4> kClosingWords = {"I have stopped before the end.", "I have won.",
                                                           "I have lost.", "My time has run out."};

struct Briefing {
  std::string instructions;
  std::string tools;  // JSON
};

// From the real server of a fixed game, which needs no handle.
Briefing make_briefing() {
  Store unused;
  tools::Service service(unused);
  service.fix_world(std::string());
  const mcp::Server server(tools::define_server(service, tools::Role::player));
  JsonWriter out;
  out.begin_array();
  for (const std::string& entry : server.tool_entries(mcp::kNewestWithHandshake)) {
    const Json tool = Json::parse(entry);
    if (tool["_meta"]["ui"].present()) continue;  // for people
    out.begin_object().field("type", "function").begin_object("function").field("name", tool["name"]);
    out.field("description", tool["description"]).field("parameters", tool["inputSchema"]);
    out.end_object().end_object();
  }
  return {server.definition().instructions, out.end_array().take()};
}

const Briefing& briefing() {
  static const Briefing made = make_briefing();
  return made;
}

// Whether an action can show the agent something that its result does not tell.
bool reveals(const tools::Player& player, const Action& action) {
  const World& world = player.world;
  return world.actors.size() > 1 || world.sight(player.id()).kind != SightKind::everything ||
         (action.verb == Verb::toggle && player.fate().last.ok());
}

class Chat {
 public:
  Chat(const Playthrough& game, int agent) : game_(game), agent_(agent) {
    messages_.begin_array();
    messages_.begin_object().field("role", "system").field("content", briefing().instructions).end_object();
    messages_.begin_object().field("role", "user").field("content", "Play the game to its end.").end_object();
    State start = game.world->start;
    start.seed = game.seed;
    observe({*game.world, start, agent});
  }

  void add(const State& before, const Round& round, const State& after) {
    if (!round.has(agent_)) return;
    const tools::Player player{*game_.world, after, agent_};
    const Action& action = round.actions[agent_];
    if (!round.was_absent(agent_)) {
      JsonWriter arguments;
      write_arguments(arguments, game_.world->spec, action);
      call(kVerbNames[static_cast<size_t>(action.verb)], arguments.str(), words_up_to(before.tick),
           tools::action_text({before, {&action, 1}, player}));
    }
    if (player.fate().status == Status::running && reveals(player, action)) observe(player);
  }

  std::string line(const State& end) {
    // Fine-tuning services want the assistant to have the last word, and a model has to learn to stop.
    const std::string_view closing = kClosingWords[static_cast<size_t>(end.agents[agent_].status)];
    messages_.begin_object().field("role", "assistant").field("content", closing).end_object();
    JsonWriter out;
    out.begin_object().key("messages").raw(messages_.end_array().str()).key("tools").raw(briefing().tools);
    game_.write_heading(out.begin_object("metadata"), end);
    out.field("agent", id()).field("agent_status", name_of(end.agents[agent_].status));
    return game_.without_handles(out.end_object().end_object().take()) + '\n';
  }

 private:
  const std::string& id() const { return game_.world->entity(game_.world->agents[agent_]).id; }

  void observe(const tools::Player& player) {
    call("observe", "{}", "", tools::observation_text(tools::Observation(player)));
  }

  // What the agent's model said since its last action.
  std::string words_up_to(int tick) {
    std::string words;
    for (; next_note_ < game_.notes.size() && game_.notes[next_note_].tick <= tick; ++next_note_) {
      const Note& note = game_.notes[next_note_];
      if (note.agent == id() && !note.text.empty())
        words.append(words.empty() ? "" : "\n\n").append(note.text);
    }
    return words;
  }

  void call(std::string_view tool, std::string_view arguments, std::string_view words,
            std::string_view result) {
    const std::string call_id = fmt::format("call_{}", ++calls_);
    messages_.begin_object().field("role", "assistant").field("content", words).begin_array("tool_calls");
    messages_.begin_object().field("id", call_id).field("type", "function").begin_object("function");
    messages_.field("name", tool)
        .field("arguments", arguments)
        .end_object()
        .end_object()
        .end_array()
        .end_object();
    messages_.begin_object()
        .field("role", "tool")
        .field("tool_call_id", call_id)
        .field("content", result)
        .end_object();
  }

  const Playthrough& game_;
  int agent_;
  JsonWriter messages_;
  int calls_ = 0;
  size_t next_note_ = 0;
};

}  // namespace

std::string transcript_lines(const Playthrough& game) {
  std::vector<Chat> chats;
  chats.reserve(game.world->agents.size());
  for (int agent = 0; agent < std::ssize(game.world->agents); ++agent) chats.emplace_back(game, agent);
  const State end = game.play([&](const State& before, const Round& round, const State& after) {
    for (Chat& chat : chats) chat.add(before, round, after);
  });
  std::string lines;
  for (Chat& chat : chats) lines += chat.line(end);
  return lines;
}

}  // namespace mcpworld::cli
