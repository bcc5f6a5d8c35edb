#include <fmt/format.h>

#include <cstdio>
#include <filesystem>

#include "runtime/base/own_path.h"
#include "server/cli/catalog_option.h"
#include "server/cli/commands.h"
#include "server/cli/database_options.h"
#include "server/mcp/signals.h"
#include "server/studio/studio.h"

namespace mcpworld::cli {
namespace {

struct StudioOptions {
  int port = 0;
  DatabaseOptions database;
  DesignOptions design;
  CatalogOption catalog;
};

int run_studio(const StudioOptions& options) {
  options.catalog.apply();
  const std::unique_ptr<Store> store = open_store(options.database);
  studio::Studio studio(*store,
                        {.database = database_path(options.database),
                         .design = options.design,
                         .player = std::filesystem::path(own_program_path()).replace_filename("mcp-play")});
  mcp::catch_stop_signals();
  const mcp::Listener listener({.port = options.port},
                               [&](const mcp::HttpRequest& request) { return studio.answer(request); });
  fmt::print("The Studio is at {}{}\nWhoever has that address sees every plan. Ctrl-C stops it.\n",
             listener.url(), studio.home());
  std::fflush(stdout);
  mcp::wait_for_stop_signal();
  return 0;
}

void declare_studio(Command& command) {
  const auto options = std::make_shared<StudioOptions>();
  command.option("--port,--http", options->port, "On 127.0.0.1; by default a free one")
      .value_name("PORT")
      .range(0, UINT16_MAX);
  declare_database_options(command, options->database);
  declare_design_options(command, options->design);
  options->catalog.declare(command);
  command.footer(
      "Examples:\n"
      "  mcp-world studio                          watch what any host plays in the default database\n"
      "  mcp-world studio --model anthropic:MODEL  also let that model design and play");
  command.on_run([options] { return run_studio(*options); });
}

const RegisterCommand kStudio("studio", "Make, play and watch worlds in a browser", declare_studio);

}  // namespace
}  // namespace mcpworld::cli
