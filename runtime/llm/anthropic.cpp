// Anthropic's Messages API.
#include "runtime/base/json_writer.h"
#include "runtime/llm/provider.h"

namespace mcpworld::llm {
namespace {
namespace anthropic {

// The API demands a limit, and thinking counts against it.
constexpr int kDefaultMaxTokens = 16'000;

std::string path(std::string base, const ModelOptions& /*options*/) {
  if (base.ends_with("/v1/messages")) return base;
  return base + (base.ends_with("/v1") ? "/messages" : "/v1/messages");
}

Headers headers(const std::string& key) {
  Headers list = {{"anthropic-version", "2026-10-21"}};
  // The current SDK sends the first; gateways and compatible servers often read only the second.
  if (!key.empty()) list.insert(list.end(), {{"Authorization", "Bearer " + key}, {"x-api-key", key}});
  return list;
}

void end_block(JsonWriter& out, bool cache_up_to_here) {
  if (cache_up_to_here) out.key("cache_control").raw(R"({"type":"ephemeral"})");
  out.end_object();
}

void write_user_message(JsonWriter& out, const Turn& turn, bool cache) {
  out.begin_object().field("role", "user").begin_array("content");
  for (const ToolResult& result : turn.results) {
    out.begin_object().field("type", "tool_result").field("tool_use_id", result.call.id);
    out.field("content", result.text);
    if (result.is_error) out.field("is_error", true);
    end_block(out, cache && turn.text.empty() && &result == &turn.results.back());
  }
  if (!turn.text.empty()) end_block(out.begin_object().field("type", "text").field("text", turn.text), cache);
  out.end_array().end_object();
}

std::string write(const Conversation& conversation, const ModelOptions& options) {
  JsonWriter out;
  out.begin_object().field("model", options.model);
  out.field("max_tokens", options.max_tokens.value_or(kDefaultMaxTokens));
  if (!options.effort.empty()) out.begin_object("output_config").field("effort", options.effort).end_object();
  if (!conversation.system.empty()) {
    out.begin_array("system").begin_object().field("type", "text").field("text", conversation.system);
    end_block(out, conversation.cache);
    out.end_array();
  }
  if (!conversation.tools.empty()) {
    out.begin_array("tools");
    for (const Tool& tool : conversation.tools) {
      out.begin_object().field("name", tool.name).field("description", tool.description);
      out.field("input_schema", tool.schema).end_object();
    }
    out.end_array();
  }
  out.begin_array("messages");
  for (const Turn& turn : conversation.turns) {
    write_user_message(out, turn, conversation.cache && turn.answer.empty());
    if (!turn.answer.empty()) out.raw(turn.answer);
  }
  return out.end_array().end_object().take();
}

std::optional<Reply> read(const Json& body) {
  if (!body["content"].is_array()) return std::nullopt;
  Reply reply;
  JsonWriter native;
  native.begin_object().field("role", "assistant").begin_array("content");
  for (const Json& block : body["content"]) {
    const std::string type = block["type"].text();
    if (type == "text") {
      const std::string text = block["text"].text();
      reply.text += text;
      // The API may give a blank block, but does not take one back.
      if (text.find_first_not_of(" \t\r\n") == std::string::npos) continue;
    } else if (type == "thinking") {
      reply.thinking += block["thinking"].text();
    } else if (type == "tool_use") {
      const Json input = block["input"];
      reply.calls.push_back({block["id"].text(), block["name"].text(), input.is_object() ? input : Json()});
    }
    native.value(block);
  }
  reply.native = native.end_array().end_object().take();

  const std::string stop = body["stop_reason"].text();
  if (stop == "max_tokens" || stop == "model_context_window_exceeded") reply.ending = Ending::cut_off;
  if (stop == "refusal") reply.ending = Ending::refused;

  const Json usage = body["usage"];
  reply.usage.cached_tokens = token_count(usage["cache_read_input_tokens"]);
  reply.usage.input_tokens = token_count(usage["input_tokens"]) + reply.usage.cached_tokens +
                             token_count(usage["cache_creation_input_tokens"]);
  reply.usage.output_tokens = token_count(usage["output_tokens"]);
  return reply;
}

}  // namespace anthropic
}  // namespace

const WireFormat kAnthropicFormat = {anthropic::path, anthropic::headers, anthropic::write, anthropic::read};

}  // namespace mcpworld::llm
