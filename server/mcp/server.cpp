#include "server/mcp/server.h"

#include <algorithm>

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

Server::Server(ServerDefinition definition) : definition_(std::move(definition)) {
  for (size_t i = 0; i < kRevisions.size(); ++i) {
    for (const Tool& tool : definition_.tools) tool_entries_[i].push_back(tool_entry(tool, kRevisions[i]));
  }
}

const Tool* Server::find_tool(std::string_view name) const {
  const auto found = std::ranges::find(definition_.tools, name, &Tool::name);
  return found != definition_.tools.end() ? &*found : nullptr;
}

const std::vector<std::string>& Server::tool_entries(const Revision& revision) const {
  return tool_entries_[&revision - kRevisions.data()];
}

}  // namespace mcpworld::mcp
