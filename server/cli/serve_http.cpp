#include "server/cli/serve_http.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/base/digest.h"
#include "runtime/base/text.h"
#include "runtime/store/listing.h"
#include "server/mcp/signals.h"
#include "tools/routes.h"

namespace mcpworld::cli {
namespace {

constexpr const char* kTokenVariable = "MCP_WORLD_TOKEN";
constexpr size_t kTokenBytes = 16;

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

}  // namespace

void declare_http_options(Command& command, HttpOptions& options) {
  command.option("--http", options.address, "Serve /mcp over HTTP instead of stdio; port 0 takes a free one")
      .value_name("[HOST:]PORT");
  command
      .option("--token", options.token,
              fmt::format("The bearer token that /mcp demands; else ${}", kTokenVariable))
      .value_name("TEXT");
  command.flag("--seat-urls", options.seat_urls, "Start the game now and print a URL for each seat");
  command.option("--public-url", options.public_url, "How others reach this server, for seat URLs")
      .value_name("URL");
}

void check_http_options(const HttpOptions& options) {
  if (!options.address && (options.seat_urls || !options.token.empty() || !options.public_url.empty())) {
    throw InputError("--token, --seat-urls and --public-url need --http");
  }
}

void serve_http(tools::Service& service, const HttpOptions& options, tools::Role role) {
  if (options.seat_urls && !service.has_fixed_game())
    throw InputError("--seat-urls needs --world, --prompt, --brief or --episode");
  std::string token = options.token;
  if (const char* variable = std::getenv(kTokenVariable); token.empty() && variable != nullptr)
    token = variable;
  const bool mint_token = token.empty() && options.seat_urls;
  if (mint_token) token = random_hex(kTokenBytes);

  mcp::ListenOptions listen = parse_address(*options.address);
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

}  // namespace mcpworld::cli
