#include "server/mcp/server.h"

#include <algorithm>
#include <mutex>

namespace mcpworld::mcp {
namespace {

std::string tool_entry(const Tool& tool, const Revision& revision) {
  JsonWriter out;
  out.begin_object().field("name", tool.name);
  if (revision.structured && !tool.title.empty()) out.field("title", tool.title);
  out.field("description", tool.description).key("inputSchema").raw(tool.input.json(Schema::Use::input));
  if (revision.structured && tool.output) out.key("outputSchema").raw(tool.output->json(Schema::Use::output));
  if (revision.annotations) {
    out.begin_object("annotations")
        .field("readOnlyHint", tool.annotations.read_only)
        .field("destructiveHint", tool.annotations.destructive)
        .field("idempotentHint", tool.annotations.idempotent)
        .field("openWorldHint", tool.annotations.open_world)
        .end_object();
  }
  if (revision.structured && !tool.meta.empty()) out.key("_meta").raw(tool.meta);
  return out.end_object().take();
}

}  // namespace

struct Server::EntryCache {
  std::array<std::once_flag, kRevisions.size()> filled;
  std::array<std::vector<std::string>, kRevisions.size()> entries;
};

Server::Server(ServerDefinition definition)
    : definition_(std::move(definition)), cache_(std::make_shared<EntryCache>()) {}

const Tool* Server::find_tool(std::string_view name) const {
  const auto found = std::ranges::find(definition_.tools, name, &Tool::name);
  return found != definition_.tools.end() ? &*found : nullptr;
}

const std::vector<std::string>& Server::tool_entries(const Revision& revision) const {
  const size_t index = &revision - kRevisions.data();
  std::call_once(cache_->filled[index], [&] {
    for (const Tool& tool : definition_.tools) cache_->entries[index].push_back(tool_entry(tool, revision));
  });
  return cache_->entries[index];
}

}  // namespace mcpworld::mcp
