#include "server/mcp/methods.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/fields.h"
#include "runtime/base/text.h"

namespace mcpworld::mcp {
namespace {

constexpr size_t kPageSize = 100;
constexpr int kFixedTextLifeMs = 300'000;

// Always private: what is offered depends on the caller's URL and token.
void write_cache_life(const MethodCall& call, JsonWriter& out, int milliseconds) {
  if (call.revision.stateless) out.field("ttlMs", milliseconds).field("cacheScope", "private");
}

void write_offer(const ServerDefinition& definition, JsonWriter& out) {
  out.begin_object("capabilities");
  for (const char* feature : {"tools", "resources", "prompts"}) out.key(feature).raw("{}");
  if (!definition.extensions.empty()) {
    out.begin_object("extensions");
    for (const std::string& extension : definition.extensions) out.key(extension).raw("{}");
    out.end_object();
  }
  out.end_object();
  if (!definition.instructions.empty()) out.field("instructions", definition.instructions);
}

void initialize(const MethodCall& call, JsonWriter& out) {
  write_server_info(call.server, out.field("protocolVersion", call.revision.date).key("serverInfo"));
  write_offer(call.server.definition(), out);
}

void discover(const MethodCall& call, JsonWriter& out) {
  out.begin_array("supportedVersions");
  for (const Revision& revision : kRevisions) out.value(revision.date);
  write_offer(call.server.definition(), out.end_array());
  write_cache_life(call, out, kFixedTextLifeMs);
}

void ping(const MethodCall&, JsonWriter&) {}

template <typename Entry, typename Write>
void write_page(const MethodCall& call, JsonWriter& out, std::string_view name,
                const std::vector<Entry>& entries, Write write) {
  size_t first = 0;
  if (const Json cursor = call.params["cursor"]; cursor.has_value()) {
    first = static_cast<size_t>(parse_integer(cursor.text()).value_or(0));
    if (first == 0 || first >= entries.size() || first % kPageSize != 0) {
      throw RpcError(kInvalidParams,
                     "unknown cursor; send a nextCursor of this list, or none for its first page");
    }
  }
  const size_t end = std::min(first + kPageSize, entries.size());
  out.begin_array(name);
  for (size_t i = first; i < end; ++i) write(entries[i]);
  out.end_array();
  if (end < entries.size()) out.field("nextCursor", std::to_string(end));
  write_cache_life(call, out, kFixedTextLifeMs);
}

void list_tools(const MethodCall& call, JsonWriter& out) {
  write_page(call, out, "tools", call.server.tool_entries(call.revision),
             [&](const std::string& entry) { out.raw(entry); });
}

template <typename Named>
JsonWriter& begin_entry(JsonWriter& out, const Named& named) {
  return out.begin_object().field("name", named.name).field("description", named.description);
}

void write_meta(const MethodCall& call, JsonWriter& out, const std::string& meta) {
  if (call.revision.structured && !meta.empty()) out.key("_meta").raw(meta);
}

void list_resources(const MethodCall& call, JsonWriter& out) {
  write_page(call, out, "resources", call.server.definition().resources, [&](const Resource& resource) {
    begin_entry(out, resource).field("uri", resource.uri).field("mimeType", resource.mime_type);
    write_meta(call, out, resource.meta);
    out.end_object();
  });
}

void list_templates(const MethodCall& call, JsonWriter& out) {
  write_page(call, out, "resourceTemplates", call.server.definition().templates,
             [&](const ResourceTemplate& entry) {
               begin_entry(out, entry)
                   .field("uriTemplate", entry.uri_template)
                   .field("mimeType", entry.mime_type)
                   .end_object();
             });
}

void read_resource(const MethodCall& call, JsonWriter& out) {
  const std::optional<std::string_view> uri = call.params["uri"].string();
  if (!uri) throw RpcError(kInvalidParams, R"(params needs "uri", as a string)");
  const auto answer = [&](const std::string& text, const std::string& type, const std::string& meta,
                          int life) {
    out.begin_array("contents").begin_object().field("uri", *uri).field("mimeType", type).field("text", text);
    write_meta(call, out, meta);
    write_cache_life(call, out.end_object().end_array(), life);
  };
  for (const Resource& resource : call.server.definition().resources) {
    if (resource.uri == *uri)
      return answer(resource.read(), resource.mime_type, resource.meta, kFixedTextLifeMs);
  }
  for (const ResourceTemplate& entry : call.server.definition().templates) {
    const std::string prefix = entry.uri_template.substr(0, entry.uri_template.find('{'));
    if (!uri->starts_with(prefix)) continue;
    if (const auto text = entry.read(uri->substr(prefix.size()), call.caller)) {
      return answer(*text, entry.mime_type, "", 0);
    }
  }
  throw RpcError(call.revision.missing_resource_code,
                 fmt::format("no resource {}; resources/list names them", in_quotes(*uri)),
                 JsonWriter().begin_object().field("uri", printable(*uri, 2048)).end_object().take());
}

void list_prompts(const MethodCall& call, JsonWriter& out) {
  write_page(call, out, "prompts", call.server.definition().prompts, [&](const Prompt& prompt) {
    begin_entry(out, prompt).begin_array("arguments");
    for (const PromptArgument& argument : prompt.arguments) {
      begin_entry(out, argument).field("required", argument.required).end_object();
    }
    out.end_array().end_object();
  });
}

void get_prompt(const MethodCall& call, JsonWriter& out) {
  const std::vector<Prompt>& prompts = call.server.definition().prompts;
  const auto prompt = std::ranges::find(prompts, call.params["name"].text(), &Prompt::name);
  if (prompt == prompts.end()) throw_unknown("prompt", call.params["name"], names_of(prompts));
  std::vector<Property> properties;
  for (const PromptArgument& argument : prompt->arguments) {
    properties.push_back({argument.name, Schema::string(), "", argument.required});
  }
  const std::string text =
      prompt->text(Schema::object(properties).check(call.params["arguments"], "arguments"));
  out.field("description", prompt->description).begin_array("messages").begin_object().field("role", "user");
  out.begin_object("content").field("type", "text").field("text", text).end_object().end_object().end_array();
}

}  // namespace

Method find_method(std::string_view name, const Revision& revision) {
  if (name == "initialize") return revision.stateless ? nullptr : initialize;
  if (name == "ping") return revision.stateless ? nullptr : ping;
  if (name == "server/discover") return discover;
  if (name == "tools/list") return list_tools;
  if (name == "resources/list") return list_resources;
  if (name == "resources/templates/list") return list_templates;
  if (name == "resources/read") return read_resource;
  if (name == "prompts/list") return list_prompts;
  if (name == "prompts/get") return get_prompt;
  return nullptr;
}

void throw_unknown(std::string_view what, const Json& name, const std::vector<std::string_view>& known) {
  throw RpcError(kInvalidParams, name.is_string()
                                     ? unknown_word(what, *name.string(), known)
                                     : fmt::format("params needs the {}'s \"name\", as a string", what));
}

void write_server_info(const Server& server, JsonWriter& out) {
  out.begin_object()
      .field("name", server.definition().name)
      .field("version", server.definition().version)
      .end_object();
}

}  // namespace mcpworld::mcp
