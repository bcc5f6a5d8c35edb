// What an MCP server offers: tools, resources and prompts. A Server never changes and keeps nothing
// about its clients, so any number of threads and transports can share one.
//
//   transport (stdio.h, http.h) -> Exchange (exchange.h) -> a tool's handler, or a method (methods.h)
//
// Everything that differs between the protocol's five revisions is in revision.h.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/mcp/revision.h"
#include "server/mcp/tool.h"

namespace mcpworld::mcp {

// Text that is the same for every caller.
struct Resource {
  std::string uri;
  std::string name;
  std::string description;
  std::string mime_type;
  std::string meta;  // `_meta` of the entry and its contents: a JSON object as text, or empty
  std::function<std::string()> read;
};

struct ResourceTemplate {
  std::string uri_template;  // ends in its one variable: "worlds://example/{name}"
  std::string name;
  std::string description;
  std::string mime_type;
  // Empty when there is no such resource.
  std::function<std::optional<std::string>(std::string_view variable, const Caller&)> read;
};

struct PromptArgument {
  std::string name;
  std::string description;
  bool required = false;
};

struct Prompt {
  std::string name;
  std::string description;
  std::vector<PromptArgument> arguments;
  // The text of the one user message. The arguments are strings; an empty one has been dropped.
  std::function<std::string(const Json& arguments)> text;
};

struct ServerDefinition {
  std::string name;
  std::string version;
  std::string instructions;
  std::vector<Tool> tools;
  std::vector<Resource> resources;
  std::vector<ResourceTemplate> templates;
  std::vector<Prompt> prompts;
  std::vector<std::string> extensions;  // such as "io.modelcontextprotocol/ui"
};

class Server {
 public:
  explicit Server(ServerDefinition definition);

  const ServerDefinition& definition() const { return definition_; }
  // Null when there is none.
  const Tool* find_tool(std::string_view name) const;
  // Each tool's entry in `tools/list`, as JSON text.
  const std::vector<std::string>& tool_entries(const Revision& revision) const;

 private:
  struct EntryCache;

  ServerDefinition definition_;
  std::shared_ptr<EntryCache> cache_;  // filled when first asked for, to keep the start quick
};

}  // namespace mcpworld::mcp
