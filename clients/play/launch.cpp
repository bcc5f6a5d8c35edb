#include "clients/play/launch.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "clients/play/episode.h"
#include "runtime/base/file.h"
#include "runtime/base/log.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

using Words = std::vector<std::string>;

// Joined by "=", so that a value may start with a dash.
void pass(Words& words, const std::string& flag, const std::string& value) {
  if (!value.empty()) words.push_back(flag + "=" + value);
}

void pass(Words& words, const std::string& flag, std::optional<int64_t> value) {
  if (value) pass(words, flag, std::to_string(*value));
}

// The flags that no tool has an argument for.
Words setting_flags(const GameOptions& game) {
  Words words = game.prompt ? design_arguments(game.design) : Words();
  pass(words, "--min-steps", game.generate.min_steps);
  pass(words, "--max-steps", game.generate.max_steps);
  pass(words, "--view", game.generate.view);
  if (game.allow_unproved) words.emplace_back("--allow-unproved");
  return words;
}

Words game_flags(const GameOptions& game) {
  Words words = setting_flags(game);
  pass(words, "--prompt", game.prompt.value_or(""));
  pass(words, "--world", game.world);
  pass(words, "--level", game.level);
  pass(words, "--brief", game.brief);
  pass(words, "--episode", game.episode);
  pass(words, "--seed", game.seed);
  pass(words, "--difficulty", game.generate.difficulty);
  pass(words, "--size", game.generate.size);
  pass(words, "--movement", game.generate.movement);
  return words;
}

Json start_by_tool(Host& host, const GameOptions& game, std::string_view view) {
  JsonWriter out;
  out.begin_object();
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) out.field(name, value);
  };
  add("view", view);
  if (game.seed) out.field("seed", *game.seed);
  if (std::error_code unreadable; std::filesystem::exists(game.world, unreadable)) {
    out.field("spec", read_text_file(game.world));
    if (game.level) out.field("level", *game.level);
    return host.expect("load_world", out.end_object().str());
  }
  if (!game.world.empty())
    return host.expect("start_episode", out.field("world", game.world).end_object().str());
  add("prompt", game.prompt.value_or(""));
  add("difficulty", game.generate.difficulty);
  add("size", game.generate.size);
  add("movement", game.generate.movement);
  if (!game.brief.empty()) out.field("brief", Json::parse(read_text_file(game.brief)));
  Json started = host.expect("generate_world", out.end_object().str());
  for (const Json part : started["ignored"]) {
    log_warning("ignored " + in_quotes(part["part"].text()) + ": " + printable(part["why"].text()));
  }
  return started;
}

// Of the game that the handle names, or that the server's command line fixes.
Game join_game(Host host, const std::string& handle) {
  const Json found =
      host.expect(host.has_tool("get_episode") ? "get_episode" : "observe", one_argument("episode", handle));
  Game game{std::move(host), found["world"].text(), found["episode"].text(), seats_in(found),
            found["seed"].integer()};
  if (std::ranges::count(game.seats, handle) > 0) game.seats = {game.episode = handle};
  return game;
}

Game started_game(Host host, const Json& started) {
  return {std::move(host), started["world"].text(), started["episode"].text(), seats_in(started)};
}

// Starts a server whose command line fixes a new game.
Game start_by_flags(const ServerOptions& server, const GameOptions& game) {
  Host host = open_host(server, game_flags(game));
  if (host.has_tool("get_episode")) return join_game(std::move(host), "");
  const bool is_host = host.has_tool("start_episode");
  const Json started = host.expect(is_host ? "start_episode" : "observe");
  if (!is_host && started["pending"].present()) {
    throw InputError(
        "this world has several agents, and the player role opens only one seat; use another role");
  }
  return started_game(std::move(host), started);
}

}  // namespace

void declare_server_options(Command& command, ServerOptions& options) {
  const Option server = command.option("--server", options.command, "Start this shell command as the server")
                            .value_name("COMMAND");
  const Option url = command.option("--url", options.url, "Connect to a server over HTTP")
                         .value_name("URL")
                         .excludes(server);
  command.option("--token", options.token, "The bearer token for --url; else MCP_WORLD_TOKEN")
      .value_name("TOKEN");
  command.option("--role", options.role, "The server's role; operator by default")
      .one_of({"host", "player", "operator"})
      .excludes(url);
  command.option("--db", options.database, "The server's database, or :memory:")
      .value_name("FILE")
      .excludes(url);
  command.option("--durability", options.durability, "What an answered action survives")
      .one_of({"full", "process"})
      .excludes(url);
  command.option("--catalog", options.catalog, "A folder of more assets for the server")
      .value_name("DIR")
      .excludes(url);
}

Host open_host(const ServerOptions& options, const Words& more) {
  if (!options.url.empty()) {
    const char* variable = std::getenv("MCP_WORLD_TOKEN");
    return Host(mcp::Client::connect(
        options.url, options.token.empty() && variable != nullptr ? variable : options.token));
  }
  const bool own = options.command.empty();
  Words flags = more;
  pass(flags, "--role", own && options.role.empty() ? "operator" : options.role);
  pass(flags, "--db", options.database);
  pass(flags, "--durability", options.durability);
  pass(flags, "--catalog", options.catalog);
  const std::string script = options.command + (flags.empty() ? "" : R"( "$@")");
  Words argv = own ? Words{server_program(), "serve"} : Words{"/bin/sh", "-c", script, "sh"};
  argv.insert(argv.end(), flags.begin(), flags.end());
  // Our own server does answer, however long it first takes to prove a world.
  constexpr std::chrono::seconds kPatience(60);
  return Host(
      mcp::Client::spawn(argv, mcp::kNewestWithHandshake, own ? std::nullopt : std::optional(kPatience)));
}

void declare_game_options(Command& command, GameOptions& options) {
  const Option prompt =
      command.option("PROMPT,--prompt", options.prompt, "Play a world made from this sentence");
  const Option world = command.option("--world", options.world, "Play this file, example or stored world")
                           .value_name("FILE|ID")
                           .excludes(prompt);
  command.option("--level", options.level, "Which level of an XSB file, from 0").value_name("N");
  const Option brief = command.option("--brief", options.brief, "Play a world made from this brief")
                           .value_name("FILE")
                           .excludes(world);
  command.option("--episode", options.episode, "Resume this episode, or take this seat")
      .value_name("HANDLE")
      .excludes(prompt)
      .excludes(world)
      .excludes(brief);
  command.option("--seed", options.seed, "Of the world, the episode and the random policy")
      .value_name("N")
      .range(0, kMaxSeed);
  command.option("--view", options.generate.view, "The sight: everything, cone[:SIZE] or square[:RADIUS]")
      .value_name("VIEW");
  command.flag("--allow-unproved", options.allow_unproved, "Admit a world that the search could not decide");
  declare_generate_options(command, options.generate);
  declare_design_options(command, options.design);
}

Game launch(const ServerOptions& server, const GameOptions& game) {
  if (game.prompt && trim(*game.prompt).empty())
    throw InputError("the prompt is empty; try \"put the gem in the crate\"");
  const bool is_new = game.prompt || !game.world.empty() || !game.brief.empty();
  const bool remote = !server.url.empty();
  if (!remote && server.command.empty()) {
    if (!is_new && game.episode.empty()) {
      throw InputError(
          "name a game: a PROMPT such as \"put the gem in the crate\", --world, --brief or --episode; see "
          "--help");
    }
    return is_new ? start_by_flags(server, game)
                  : join_game(open_host(server, game_flags(game)), game.episode);
  }
  if (remote &&
      (game.generate.min_steps || game.generate.max_steps || game.allow_unproved || game.design.draw)) {
    throw InputError(
        "--min-steps, --max-steps, --draw and --allow-unproved are settings of the server; give them to it");
  }
  // Tools are preferred to flags here, since a command such as a pipeline may have no place for flags.
  Host host = open_host(server, setting_flags(game));
  if (!is_new) return join_game(std::move(host), game.episode);
  if (!remote && !host.has_tool("start_episode")) return start_by_flags(server, game);
  const Json started = start_by_tool(host, game, remote ? game.generate.view : "");
  return started_game(std::move(host), started);
}

}  // namespace mcpworld::play
