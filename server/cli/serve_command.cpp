#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "runtime/base/file.h"
#include "runtime/base/log.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/generate/brief_json.h"
#include "server/cli/catalog_option.h"
#include "server/cli/commands.h"
#include "server/cli/serve_http.h"
#include "server/cli/subject.h"
#include "server/mcp/stdio.h"
#include "tools/roles.h"

namespace mcpworld::cli {
namespace {

struct ServeOptions {
  std::optional<std::string> world;
  std::optional<int> level;
  std::optional<std::string> prompt;
  std::optional<std::string> brief;
  std::optional<std::string> episode;
  std::optional<int64_t> seed;
  std::string role = "host";
  bool allow_unproved = false;
  int64_t budget = kDefaultBudget;
  HttpOptions http;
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
          .budget = options.budget,
          .generate = options.generate,
          .designer = Designer(options.design)};
}

std::string admit_world(tools::Service& service, const ServeOptions& options) {
  const std::string& name = *options.world;
  const std::optional<Sight> sight = service.intake().settings().sight;
  if (name == "-" && !options.http.address)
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
  if (options.brief == "-" && !options.http.address)
    throw InputError("--brief cannot be standard input, which carries the protocol");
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

int serve(const ServeOptions& options) {
  options.catalog.apply();
  check_http_options(options.http);
  if (options.level && !options.world) throw InputError("--level needs --world");
  const auto role = static_cast<tools::Role>(std::ranges::find(tools::kRoleNames, options.role) -
                                             tools::kRoleNames.begin());
  tools::Settings settings = settings_of(options);
  const std::unique_ptr<Store> store = open_store(options.database);
  tools::Service service(*store, std::move(settings));
  fix_game(service, options, role);
  if (options.http.address) {
    serve_http(service, options.http, role);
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
  command.option("--budget", options->budget, "States that the proof of a loaded world may search")
      .value_name("N")
      .range(1, kMaxBudget);
  declare_http_options(command, options->http);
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
