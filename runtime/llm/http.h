// One HTTP POST with a deadline, which can be cancelled. TLS certificates are verified, and
// redirects are not followed, so a key goes to no host but the one named.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "runtime/base/cancel.h"
#include "runtime/llm/provider.h"

namespace mcpworld::llm {

// How often a wait looks at its cancel token.
inline constexpr std::chrono::milliseconds kCancelPoll{20};

struct Url {
  std::string origin;  // scheme, host and port
  std::string path;    // without a final slash

  // Throws InputError that names `source` but does not repeat the text, which may hold a secret.
  static Url parse(std::string_view text, std::string_view source);
  // Whether others on the network can read what is sent.
  bool exposed() const;
};

struct HttpResponse {
  int status = 0;
  std::string body;
  std::optional<double> retry_after_seconds;
};

// Throws ProviderError when no whole response came, or Cancelled.
HttpResponse post_json(const Url& url, const Headers& headers, const std::string& body,
                       std::chrono::seconds timeout, CancelToken cancel);

}  // namespace mcpworld::llm
