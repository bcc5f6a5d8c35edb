// Decides which revision a request speaks.
#pragma once

#include "server/mcp/jsonrpc.h"
#include "server/mcp/revision.h"

namespace mcpworld::mcp {

// The HTTP headers that repeat parts of a request; each is empty when missing.
struct MirrorHeaders {
  std::string_view version;
  std::string_view method;
  std::string_view name;
};

// `agreed` comes from an earlier handshake, if any; `headers` is null on stdio. Throws RpcError.
const Revision& revision_of(const Request& request, const Revision* agreed, const MirrorHeaders* headers);

// The same for a message that says nothing about it itself. Null on stdio before the handshake.
const Revision* ambient_revision(const Revision* agreed, const MirrorHeaders* headers);

}  // namespace mcpworld::mcp
