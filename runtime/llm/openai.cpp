// OpenAI's chat completions, which OpenRouter and the local servers speak too.
#include "runtime/base/digest.h"
#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"
#include "runtime/llm/provider.h"

namespace mcpworld::llm {
namespace {
namespace openai {

// Where compatible servers put thinking and its signatures, which they expect to get back.
constexpr std::string_view kThinkingFields[] = {"reasoning_content", "reasoning", "reasoning_details",
                                                "extra_content"};

// A base URL includes the version here, so one is added only to a bare host or OpenRouter's /api.
std::string path(std::string base, const ModelOptions& /*options*/) {
  if (base.empty() || base == "/api") base += "/v1";
  return base.ends_with("/chat/completions") ? base : base + "/chat/completions";
}

Headers headers(const std::string& key) {
  if (key.empty()) return {};
  return {{"Authorization", "Bearer " + key}};
}

std::string write(const Conversation& conversation, const ModelOptions& options,
                  std::string_view limit_field) {
  JsonWriter out;
  out.begin_object().field("model", options.model);
  if (options.max_tokens) out.field(limit_field, *options.max_tokens);
  if (!options.effort.empty()) out.field("reasoning_effort", options.effort);
  if (!conversation.tools.empty()) {
    out.begin_array("tools");
    for (const Tool& tool : conversation.tools) {
      out.begin_object().field("type", "function").begin_object("function").field("name", tool.name);
      out.field("description", tool.description).field("parameters", tool.schema).end_object().end_object();
    }
    out.end_array();
  }
  out.begin_array("messages");
  const auto write_text = [&](std::string_view role, const std::string& text) {
    if (!text.empty()) out.begin_object().field("role", role).field("content", text).end_object();
  };
  write_text("system", conversation.system);
  for (const Turn& turn : conversation.turns) {
    for (const ToolResult& result : turn.results) {
      out.begin_object().field("role", "tool").field("tool_call_id", result.call.id);
      out.field("content", result.is_error ? "Error: " + result.text : result.text).end_object();
    }
    write_text("user", turn.text);
    if (!turn.answer.empty()) out.raw(turn.answer);
  }
  return out.end_array().end_object().take();
}

// Local servers also give arguments as an object, or as nothing.
Json read_arguments(const Json& given) {
  if (given.is_object()) return given;
  if (given.has_value() && !given.is_string()) return {};
  const std::string_view text = trim(given.string().value_or(""));
  const Json parsed = Json::try_parse(text.empty() ? "{}" : text).value_or(Json());
  return parsed.is_object() ? parsed : Json();
}

ToolCall read_call(const Json& given, JsonWriter& native) {
  ToolCall call{given["id"].text(), given["function"]["name"].text(),
                read_arguments(given["function"]["arguments"])};
  if (call.id.empty()) call.id = "call_" + random_hex(8);
  native.begin_object().field("id", call.id).field("type", "function");
  // Servers that parse the history reject broken arguments in it.
  native.begin_object("function").field("name", call.name);
  native.field("arguments", call.arguments.present() ? call.arguments.dump() : "{}").end_object();
  if (given["extra_content"].has_value()) native.field("extra_content", given["extra_content"]);
  native.end_object();
  return call;
}

// Servers with no reasoning parser leave the thinking in the text, some without the opening tag.
void separate_thinking(Reply& reply) {
  constexpr std::string_view kOpen = "<think>";
  constexpr std::string_view kClose = "</think>";
  const size_t close = reply.text.find(kClose);
  if (close == std::string::npos) return;
  std::string_view thinking = trim(std::string_view(reply.text).substr(0, close));
  if (thinking.starts_with(kOpen)) thinking.remove_prefix(kOpen.size());
  reply.thinking = thinking;
  reply.text.erase(0, close + kClose.size());
}

std::optional<Reply> read(const Json& body) {
  const Json choice = body["choices"][0];
  const Json message = choice["message"];
  const std::string finish = choice["finish_reason"].text();
  if (!message.is_object() || finish == "error") return std::nullopt;

  Reply reply;
  reply.text = message["content"].text();
  for (const Json& part : message["content"]) reply.text += part["text"].text();
  reply.thinking = message[message["reasoning"].is_string() ? "reasoning" : "reasoning_content"].text();

  JsonWriter native;
  native.begin_object().field("role", "assistant").key("content");
  reply.text.empty() ? native.null() : native.value(reply.text);
  for (const std::string_view field : kThinkingFields) {
    if (message[field].has_value()) native.field(field, message[field]);
  }
  if (message["tool_calls"].size() > 0) {
    native.begin_array("tool_calls");
    for (const Json& call : message["tool_calls"]) reply.calls.push_back(read_call(call, native));
    native.end_array();
  }
  reply.native = native.end_object().take();
  separate_thinking(reply);

  const std::string refusal = message["refusal"].text();
  reply.text += refusal;
  if (finish == "length") reply.ending = Ending::cut_off;
  if (finish == "content_filter" || !refusal.empty()) reply.ending = Ending::refused;

  const Json usage = body["usage"];
  reply.usage.input_tokens = token_count(usage["prompt_tokens"]);
  reply.usage.cached_tokens = token_count(usage["prompt_tokens_details"]["cached_tokens"]);
  reply.usage.output_tokens = token_count(usage["completion_tokens"]);
  return reply;
}

// OpenAI's reasoning models reject the older name of the limit; Ollama knows no other.
std::string write_for_openai(const Conversation& conversation, const ModelOptions& options) {
  return write(conversation, options, "max_completion_tokens");
}

std::string write_for_others(const Conversation& conversation, const ModelOptions& options) {
  return write(conversation, options, "max_tokens");
}

}  // namespace openai
}  // namespace

const WireFormat kOpenAiFormat = {openai::path, openai::headers, openai::write_for_openai, openai::read};
const WireFormat kCompatibleFormat = {openai::path, openai::headers, openai::write_for_others, openai::read};

}  // namespace mcpworld::llm
