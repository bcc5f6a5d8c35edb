#include "clients/play/play_command.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "clients/play/casting.h"
#include "clients/play/display/displays.h"
#include "clients/play/episode.h"
#include "clients/play/interrupt.h"
#include "clients/play/launch.h"
#include "runtime/base/digest.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

struct PlayFlags {
  GameOptions game;
  ServerOptions server;
  CastOptions cast;
  bool json = false;
  bool quiet = false;
  int delay = 90;
};

struct Summary {
  EpisodeResult result;
  Json plan;  // the operator's `get_plan`; absent in another role

  std::optional<int64_t> shortest() const {
    return plan["proved"].boolean() == true ? plan["length"].integer() : std::nullopt;
  }
};

EpisodeResult play(Game& game, const Cast& cast, const PlayFlags& options) {
  std::vector<std::string> agents;
  std::set<std::string, std::less<>> people;
  for (const std::string& seat : game.seats) {
    agents.push_back(game.host.expect("observe", one_argument("episode", seat))["agent"].text());
    if (cast.is_person(agents.back())) people.insert(agents.back());
  }
  cast.check_agents(agents);
  const std::unique_ptr<Watcher> display = options.quiet ? nullptr
                                           : can_draw()  ? terminal_display(people, options.delay)
                                                         : plain_display(people);
  return play_episode(game.host, game.seats, [&](const std::string& agent) { return cast.policy_for(agent); },
                      {display.get(), CancelToken(catch_interrupts())});
}

void print_json(const Game& game, const Summary& summary) {
  const EpisodeResult& result = summary.result;
  JsonWriter out;
  out.begin_object()
      .field("status", result.status)
      .field("tick", result.tick)
      .field("shortest", summary.shortest() ? summary.plan["length"] : Json());
  out.field("optimal", summary.plan["optimal"]).field("episode", game.episode);
  if (!game.world.empty()) out.field("world", game.world);
  if (game.seed) out.field("seed", *game.seed);
  out.field("interrupted", result.interrupted).begin_array("seats");
  for (const SeatResult& seat : result.seats) {
    out.begin_object()
        .field("agent", seat.agent)
        .field("episode", seat.handle)
        .field("status", seat.status)
        .field("reward", seat.reward);
    if (!seat.gave_up.empty()) out.field("gave_up", seat.gave_up);
    out.end_object();
  }
  fmt::print("{}\n", out.end_array().end_object().str());
}

void print_words(const Game& game, const Summary& summary) {
  const EpisodeResult& result = summary.result;
  for (const SeatResult& seat : result.seats) {
    if (result.seats.size() > 1)
      fmt::print("{}: {}, reward {:.4g}\n", printable(seat.agent), printable(seat.status), seat.reward);
    if (!seat.gave_up.empty()) fmt::print("{} stopped: {}\n", printable(seat.agent), printable(seat.gave_up));
  }
  const std::map<std::string, std::string> endings = {
      {"won", "Won"}, {"lost", "Lost"}, {"timed_out", "Timed out"}, {"running", "Stopped"}};
  std::string line = fmt::format("{} at tick {}", endings.at(result.status), result.tick);
  if (summary.shortest()) {
    line += fmt::format("; the shortest {}plan takes {}",
                        summary.plan["optimal"].boolean() == true ? "" : "known ", *summary.shortest());
  }
  if (result.seats.size() == 1) line += fmt::format("; reward {:.4g}", result.seats[0].reward);
  fmt::print("{}.\n{} {}\n", line, result.status == "running" ? "Resume it with --episode" : "Episode",
             printable(game.episode));
}

// Above all, the solver's win must not pass for a model's.
void warn_of_idle_flags(const PlayFlags& options, const Cast& cast) {
  const auto warn = [](bool given, std::string_view flag, std::string_view needs) {
    if (given) log_warning(fmt::format("{} does nothing without {}", flag, needs));
  };
  const GameOptions& game = options.game;
  if (!cast.has_model()) {
    warn(options.cast.agent.plan_ahead, "--plan-ahead", "a --model that plays");
    warn(options.cast.agent.text_actions, "--text-actions", "a --model that plays");
    warn(game.design.model.model.empty() && !game.design.model.base_url.empty(), "--base-url", "--model");
  }
  warn(game.design.draw && !game.prompt, "--draw", "a PROMPT");
  if (game.prompt || !game.brief.empty()) return;
  warn(!game.generate.difficulty.empty(), "--difficulty", "a PROMPT or --brief");
  warn(!game.generate.size.empty(), "--size", "a PROMPT or --brief");
  warn(!game.generate.movement.empty(), "--movement", "a PROMPT or --brief");
  warn(game.generate.min_steps.has_value(), "--min-steps", "a PROMPT or --brief");
  warn(game.generate.max_steps.has_value(), "--max-steps", "a PROMPT or --brief");
}

int run_play(const PlayFlags& options) {
  const Cast cast(options.cast, options.game.design.model,
                  options.game.seed ? *options.game.seed : random_seed());
  // The server's log shares our standard error.
  if (options.quiet) setenv("SPDLOG_LEVEL", "warn", 0);
  warn_of_idle_flags(options, cast);
  Game game = launch(options.server, options.game);
  Summary summary;
  try {
    summary.result = play(game, cast, options);
  } catch (const Error& error) {
    throw Error(
        fmt::format("{}\nThe episode is kept; resume it with --episode {}", error.what(), game.episode));
  }
  if (game.host.has_tool("get_plan"))
    summary.plan = game.host.client().call("get_plan", one_argument("episode", game.episode)).structured;
  (options.json ? print_json : print_words)(game, summary);
  return summary.result.status == "won" ? 0 : 1;
}

}  // namespace

void declare_play(Command& command) {
  const auto options = std::make_shared<PlayFlags>();
  declare_game_options(command, options->game);
  declare_cast_options(command, options->cast);
  declare_server_options(command, options->server);
  command.flag("--json", options->json, "End with the result as one line of JSON");
  command.flag("-q,--quiet", options->quiet, "Show only the result");
  command.option("--delay", options->delay, "The pause between steps on a terminal; 90 by default")
      .value_name("MS")
      .range(0, 10'000);
  command.footer(R"(Examples:
  mcp-play "pull the lever to cross the river"
  mcp-play "find the red key and open the door" --view cone --policy human
  mcp-play --world world.json --model anthropic:MODEL

The exit code is 0 for a win, 1 for any other ending and 2 for a fault.)");
  command.on_run([options] { return run_play(*options); });
}

}  // namespace mcpworld::play
