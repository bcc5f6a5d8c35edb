// `serve --http`: the address, the token and the seat URLs.
#pragma once

#include <optional>
#include <string>

#include "runtime/base/options.h"
#include "tools/service.h"

namespace mcpworld::cli {

struct HttpOptions {
  std::optional<std::string> address;  // absent: serve on stdio
  std::string token;
  bool seat_urls = false;
  std::string public_url;
};

void declare_http_options(Command& command, HttpOptions& options);
// Throws InputError for one that makes no sense without an address.
void check_http_options(const HttpOptions& options);

// Prints where it listens, and returns at a stop signal.
void serve_http(tools::Service& service, const HttpOptions& options, tools::Role role);

}  // namespace mcpworld::cli
