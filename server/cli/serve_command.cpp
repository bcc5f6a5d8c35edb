#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "runtime/base/digest.h"
#include "runtime/base/file.h"
#include "runtime/base/log.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/generate/brief_json.h"
#include "runtime/store/listing.h"
#include "server/cli/catalog_option.h"
#include "server/cli/commands.h"
#include "server/cli/subject.h"
#include "server/mcp/signals.h"
#include "server/mcp/stdio.h"
#include "tools/roles.h"
#include "tools/routes.h"

namespace mcpworld::cli {
namespace {

constexpr const char* kTokenVariable = "MCP_WORLD_TOKEN";
constexpr size_t kTokenBytes = 16;

struct ServeOptions {
  std::optional<std::string> world;
  std::optional<int> level;
  std::optional<std::string> prompt;
  std::optional<std::string> brief;
  std::optional<std::string> episode;
  std::optional<int64_t> seed;
  std::string role = "host";
  bool allow_unproved = false;
  std::optional<std::string> http;
  std::string token;
  bool seat_urls = false;
  std::string public_url;
  GenerateOptions generate;
  DesignOptions design;
  DatabaseOptions database;
  CatalogOption catalog;
};

tools::Settings settings_of(const ServeOptions& options) {
  with_options({}, options.generate);  // a bad one is refused now, not at a host's first call
  return {.seed = options.seed,
          .sight =
              options.generate.view.empty() ? std::nullopt : std::optional(read_sight(options.generate.view)),
          .allow_unproved = options.allow_unproved,
          .generate = options.generate,
          .designer = Designer(options.design)};
}

std::string admit_world(tools::Service& service, const ServeOptions& options) {
  const std::string& name = *options.world;
  const std::optional<Sight> sight = service.intake().settings().sight;
  if (name == "-" && !options.http)
    throw InputError("--world cannot be standard input, which carries the protocol");
  if (const std::optional<std::string> source = read_world_source(name)) {
    const tools::Admitted admitted = service.intake().load(read_world(*source, options.level), sight, {});
    for (const std::string& note : admitted.notes) log_warning(printable(note));
    return admitted.world;
  }
  const std::optional<std::string> id = find_world_id(service.store(), name);
  if (!id) throw_unknown_subject(name);
  return service.intake().with_sight(*id, sight, {});
}

void log_ignored(const std::vector<Ignored>& ignored) {
  for (const Ignored& entry : ignored)
    log_warning(fmt::format("ignored {}: {}", in_quotes(entry.part), printable(entry.why)));
}

void fix_generated_world(tools::Service& service, const ServeOptions& options) {
  DesignRequest request{.prompt = options.prompt.value_or(""),
                        .options = options.generate,
                        .seed = service.intake().seed_for({})};
  if (options.brief) {
    std::vector<Ignored> ignored;
    request.brief = read_brief(Json::parse(read_text_file(*options.brief)), ignored);
    log_ignored(ignored);
  }
  const auto make = [&service, request](CancelToken cancel) {
    const tools::Admitted admitted = service.intake().generate(request, {}, cancel);
    log_info(fmt::format("generated world {} from seed {}", admitted.world, request.seed));
    log_ignored(admitted.ignored);
    return admitted.world;
  };
  // A model takes longer than a host waits for the handshake, so it is asked at the first play call.
  if (service.intake().settings().designer.model()) {
    service.fix_world(make);
  } else {
    service.fix_world(make({}));
  }
}

void fix_game(tools::Service& service, const ServeOptions& options, tools::Role role) {
  if (options.episode) {
    if (service.store().open(*options.episode).agent == kWholeEpisode && role == tools::Role::player) {
      throw InputError("--episode: that game has several agents; give a player one seat's handle");
    }
    service.fix_episode(*options.episode);
  } else if (options.world) {
    service.fix_world(admit_world(service, options));
  } else if (options.prompt || options.brief) {
    fix_generated_world(service, options);
  }
}

mcp::ListenOptions parse_address(std::string_view address) {
  mcp::ListenOptions listen;
  if (const size_t colon = address.rfind(':'); colon != std::string_view::npos) {
    const std::string_view host = address.substr(0, colon);
    listen.host = host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
    address.remove_prefix(colon + 1);
  }
  const int64_t port = parse_integer(address).value_or(-1);
  if (port < 0 || port > UINT16_MAX || listen.host.empty()) {
    throw InputError("--http takes PORT or HOST:PORT, with a port from 0 (any free one) to 65535");
  }
  listen.port = static_cast<int>(port);
  return listen;
}

void print_seat_urls(tools::Service& service) {
  const Seat game = service.store().open(service.fixed_episode());
  const Handles handles = episode_handles(service.store(), game);
  for (int agent = 0; agent < std::ssize(game.world->agents); ++agent) {
    if (game.agent != kWholeEpisode && game.agent != agent) continue;
    fmt::print("seat {} {}\n", printable(game.world->entity(game.world->agents[agent]).id),
               service.seat_url(handles.seats.empty() ? handles.handle : handles.seats[agent]));
  }
}

void serve_http(tools::Service& service, const ServeOptions& options, tools::Role role) {
  if (options.seat_urls && !service.has_fixed_game())
    throw InputError("--seat-urls needs --world, --prompt, --brief or --episode");
  std::string token = options.token;
  if (const char* variable = std::getenv(kTokenVariable); token.empty() && variable != nullptr)
    token = variable;
  const bool mint_token = token.empty() && options.seat_urls;
  if (mint_token) token = random_hex(kTokenBytes);

  mcp::ListenOptions listen = parse_address(*options.http);
  listen.authenticated = !token.empty();
  listen.local_origins = true;
  if (!listen.authenticated && !mcp::is_loopback(listen.host)) {
    throw InputError(
        fmt::format("--http: {} is not a loopback address, so it needs a token; give --token or set {}",
                    in_quotes(listen.host), kTokenVariable));
  }
  mcp::catch_stop_signals();
  const mcp::Listener listener(listen, mcp::streamable_http(tools::make_router(service, role, token)));
  std::string address = options.public_url.empty() ? listener.url() : options.public_url;
  if (address.ends_with('/')) address.pop_back();
  if (listen.authenticated) service.offer_seat_urls(address);

  fmt::print("listening on {}{}\n", listener.url(), tools::kMcpPath);
  if (mint_token) fmt::print("token {}\n", token);
  if (options.seat_urls) print_seat_urls(service);
  std::fflush(stdout);
  mcp::wait_for_stop_signal();
}

int serve(const ServeOptions& options) {
  options.catalog.apply();
  if (!options.http && (options.seat_urls || !options.token.empty() || !options.public_url.empty())) {
    throw InputError("--token, --seat-urls and --public-url need --http");
  }
  if (options.level && !options.world) throw InputError("--level needs --world");
  const auto role = static_cast<tools::Role>(std::ranges::find(tools::kRoleNames, options.role) -
                                             tools::kRoleNames.begin());
  tools::Settings settings = settings_of(options);
  const std::unique_ptr<Store> store = open_store(options.database);
  tools::Service service(*store, std::move(settings));
  fix_game(service, options, role);
  if (options.http) {
    serve_http(service, options, role);
  } else {
    mcp::serve_stdio(mcp::Server(tools::define_server(service, role)));
  }
  return 0;
}

void declare_serve(Command& command) {
  const auto options = std::make_shared<ServeOptions>();
  const Option world = command.option("--world", options->world, "Play this file, example or stored world")
                           .value_name("FILE|ID");
  command.option("--level", options->level, "Which level of an XSB file, from 0").value_name("N");
  const Option prompt = command.option("--prompt", options->prompt, "Play a world made from this sentence")
                            .value_name("TEXT")
                            .excludes(world);
  const Option brief = command.option("--brief", options->brief, "Play a world made from this brief")
                           .value_name("FILE")
                           .excludes(world);
  const Option view = command
                          .option("--view", options->generate.view,
                                  "The sight in new episodes: everything, cone[:SIZE] or square[:RADIUS]")
                          .value_name("VIEW");
  command.option("--episode", options->episode, "Resume this episode, or take this seat")
      .value_name("HANDLE")
      .excludes(world)
      .excludes(prompt)
      .excludes(brief)
      .excludes(view);
  command.option("--seed", options->seed, "Of generated worlds and new episodes")
      .value_name("N")
      .range(0, kMaxSeed);
  command.option("--role", options->role, "The tools to offer; host by default")
      .one_of({tools::kRoleNames.begin(), tools::kRoleNames.end()});
  command.flag("--allow-unproved", options->allow_unproved,
               "Also admit a world that the solver could not decide");
  command.option("--http", options->http, "Serve /mcp over HTTP instead of stdio; port 0 takes a free one")
      .value_name("[HOST:]PORT");
  command
      .option("--token", options->token,
              fmt::format("The bearer token that /mcp demands; else ${}", kTokenVariable))
      .value_name("TEXT");
  command.flag("--seat-urls", options->seat_urls, "Start the game now and print a URL for each seat");
  command.option("--public-url", options->public_url, "How others reach this server, for seat URLs")
      .value_name("URL");
  declare_database_options(command, options->database);
  declare_generate_options(command, options->generate);
  declare_design_options(command, options->design);
  options->catalog.declare(command);
  command.footer(
      "Examples:\n"
      "  mcp-world serve                                  a host makes and plays its own worlds\n"
      "  mcp-world serve --role player --world maze.json  one attempt at one world\n"
      "  mcp-world serve --http 8000 --seat-urls --prompt \"two robots work a lever and cross a bridge\"");
  command.on_run([options] { return serve(*options); });
}

const RegisterCommand kServe("serve", "Run the MCP server, on stdio or HTTP", declare_serve);

}  // namespace
}  // namespace mcpworld::cli
