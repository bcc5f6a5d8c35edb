#include "server/cli/playback/run_log.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/render/text.h"
#include "tools/results/action_result.h"

namespace mcpworld::cli {
namespace {

class RunLog {
 public:
  explicit RunLog(const Playthrough& game) : game_(game), world_(*game.world) {
    for (const EntityId agent : world_.agents)
      agent_width_ = std::max(agent_width_, world_.entity(agent).id.size());
    row("tick", "agent", "action", "at", "holding", "result");
  }

  void print_round(const State& before, const Round& round, const State& after) {
    print_notes(before.tick);
    for (int agent = 0; agent < std::ssize(world_.agents); ++agent) {
      if (round.has(agent)) print_action(before, round, {world_, after, agent});
    }
    for (const Message& message : after.messages) {
      // An agent's words are its action, and so are shown already.
      if (message.from != kNoEntity && world_.traits[message.from].agent >= 0) continue;
      aside(message.from == kNoEntity ? "announced" : world_.entity(message.from).id + " says", message.text);
    }
  }

  void print_notes(int tick) {
    for (; next_note_ < game_.notes.size() && game_.notes[next_note_].tick <= tick; ++next_note_) {
      const Note& note = game_.notes[next_note_];
      const std::string who = fmt::format("{} ({}; {} tokens in, {} out; {} ms)", note.agent,
                                          note.model.empty() ? "unnamed model" : note.model,
                                          note.input_tokens, note.output_tokens, note.milliseconds);
      aside(note.error.empty() ? who : who + " failed", note.error.empty() ? note.text : note.error);
    }
  }

 private:
  void print_action(const State& before, const Round& round, const tools::Player& player) const {
    const Action& action = round.actions[player.agent];
    const tools::Deed deed = tools::recount(before, action, player);
    std::string result = !deed.ok ? "refused: " + deed.account : deed.routine ? "ok" : deed.account;
    if (player.fate().status != Status::running)
      result += fmt::format(" [{}]", name_of(player.fate().status));
    std::vector<std::string_view> held;
    for (const EntityId item : held_by(world_, player.state, player.id()))
      held.push_back(world_.entity(item).id);
    row(std::to_string(round.tick), player.spec().id,
        round.was_absent(player.agent) ? "(absent)" : describe(world_.spec, action),
        tools::position_text(player), held.empty() ? "-" : join(held, ","), result);
  }

  void row(std::string_view tick, std::string_view agent, std::string_view action, std::string_view at,
           std::string_view holding, std::string_view result) const {
    fmt::print("{}\n",
               printable(fmt::format("{:>5}  {:<{}}  {:<22}  {:<{}}  {:<10}  {}", tick, agent, agent_width_,
                                     action, at, world_.facing() ? 20 : 7, holding, result)));
  }

  static void aside(std::string_view who, std::string_view words) {
    fmt::print("{:>5}  {}{}{}\n", "|", printable(who), words.empty() ? "" : ": ", printable(words));
  }

  const Playthrough& game_;
  const World& world_;
  size_t agent_width_ = std::string_view("agent").size();
  size_t next_note_ = 0;
};

}  // namespace

void print_run_log(const Playthrough& game, bool maps) {
  const World& world = *game.world;
  RunLog log(game);
  const State end = game.play([&](const State& before, const Round& round, const State& after) {
    log.print_round(before, round, after);
    if (!maps) return;
    const View view = look(world, after, kNoEntity);
    fmt::print("{}\n", draw_map(world, view, assign_glyphs(world, view)));
  });
  log.print_notes(end.tick);
}

}  // namespace mcpworld::cli
