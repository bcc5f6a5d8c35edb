// The stdio transport: one JSON-RPC message to a line.
#pragma once

#include "server/mcp/server.h"

namespace mcpworld::mcp {

// Serves this process's standard input and output until the input ends, nobody reads the output, or
// SIGTERM, SIGINT or SIGHUP arrives. Whatever else the process prints from now on goes to standard error.
void serve_stdio(const Server& server);

// The same on two descriptors, without touching signals or the standard streams.
void serve_descriptors(const Server& server, int input, int output, CancelToken stop = {});

}  // namespace mcpworld::mcp
