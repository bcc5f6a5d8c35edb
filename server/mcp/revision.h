// The protocol's five revisions, and everything in which they differ.
#pragma once

#include <array>
#include <string_view>

namespace mcpworld::mcp {

struct Revision {
  std::string_view date;
  bool batches = false;
  bool annotations = false;  // on tools; also a message in a progress report
  bool structured = false;   // `structuredContent`, `outputSchema`, `title` and `_meta` on entries
  // No handshake, ping or session: each request names its revision, and each result its type and
  // cache life. Over HTTP, hanging up cancels.
  bool stateless = false;
  int missing_resource_code = -32002;
};

inline constexpr std::array<Revision, 5> kRevisions = {{
    {.date = "2026-07-28",
     .annotations = true,
     .structured = true,
     .stateless = true,
     .missing_resource_code = -32602},
    {.date = "2025-11-25", .annotations = true, .structured = true},
    {.date = "2025-06-18", .annotations = true, .structured = true},
    {.date = "2025-03-26", .batches = true, .annotations = true},
    {.date = "2024-11-05"},
}};

constexpr const Revision* find_revision(std::string_view date) {
  for (const Revision& revision : kRevisions) {
    if (revision.date == date) return &revision;
  }
  return nullptr;
}

// What `initialize` answers when the client asks for a revision that has no such handshake.
inline constexpr const Revision& kNewestWithHandshake = kRevisions[1];
// What an HTTP request speaks that names none.
inline constexpr const Revision& kFirstWithHttp = kRevisions[3];

// The keys of `_meta` that replace the handshake.
inline constexpr std::string_view kVersionKey = "io.modelcontextprotocol/protocolVersion";
inline constexpr std::string_view kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
inline constexpr std::string_view kServerInfoKey = "io.modelcontextprotocol/serverInfo";

}  // namespace mcpworld::mcp
