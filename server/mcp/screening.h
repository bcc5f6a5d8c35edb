#pragma once

#include <optional>

#include "server/mcp/listener.h"

namespace mcpworld::mcp {

// The refusal, if any, that a request earns by its headers alone: a foreign Host or Origin, or a body
// that is too large or of unclear length.
std::optional<HttpResponse> screen(const HttpRequest& request, const ListenOptions& options);

HttpResponse body_too_large();

}  // namespace mcpworld::mcp
