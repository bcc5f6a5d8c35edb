// The Gemini API's generateContent.
#include <algorithm>
#include <cctype>

#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"
#include "runtime/llm/provider.h"

namespace mcpworld::llm {
namespace {
namespace gemini {

constexpr std::string_view kRefusals[] = {
    "SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR"};

std::string path(std::string base, const ModelOptions& options) {
  std::string_view name = options.model;
  if (name.starts_with("models/")) name.remove_prefix(name.find('/') + 1);
  if (!std::ranges::all_of(
          name, [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '.' || c == '_'; })) {
    throw InputError("--model: " + in_quotes(name) +
                     " is not a Gemini name; those have letters, digits and - . _");
  }
  if (!base.ends_with("/v1") && !base.ends_with("/v1beta") && !base.ends_with("/v1alpha")) base += "/v1";
  return base.append("/models/").append(name).append(":generateContent");
}

Headers headers(const std::string& key) {
  if (key.empty()) return {};
  return {{"x-goog-api-key", key}};
}

void write_user_content(JsonWriter& out, const Turn& turn) {
  out.begin_object().field("role", "user").begin_array("parts");
  for (const ToolResult& result : turn.results) {
    out.begin_object().begin_object("functionResponse");
    if (!result.call.id.empty()) out.field("id", result.call.id);
    out.field("name", result.call.name);
    out.begin_object("response").field(result.is_error ? "error" : "output", result.text).end_object();
    out.end_object().end_object();
  }
  if (!turn.text.empty()) out.begin_object().field("text", turn.text).end_object();
  out.end_array().end_object();
}

void write_generation_config(JsonWriter& out, const ModelOptions& options) {
  out.begin_object("generationConfig");
  if (options.max_tokens) out.field("maxOutputTokens", *options.max_tokens);
  if (!options.effort.empty()) {
    std::string level = options.effort;
    for (char& c : level) c = static_cast<char>(std::toupper(c));
    out.begin_object("thinkingConfig").field("thinkingLevel", level).end_object();
  }
  out.end_object();
}

std::string write(const Conversation& conversation, const ModelOptions& options) {
  JsonWriter out;
  out.begin_object();
  if (!conversation.system.empty()) {
    out.begin_object("systemInstruction").begin_array("parts");
    out.begin_object().field("text", conversation.system).end_object().end_array().end_object();
  }
  if (!conversation.tools.empty()) {
    out.begin_array("tools").begin_object().begin_array("functionDeclarations");
    for (const Tool& tool : conversation.tools) {
      out.begin_object().field("name", tool.name).field("description", tool.description);
      // Unlike `parameters`, which takes a subset of OpenAPI, this takes JSON Schema as MCP has it.
      if (tool.schema["properties"].size() > 0) out.field("parametersJsonSchema", tool.schema);
      out.end_object();
    }
    out.end_array().end_object().end_array();
  }
  write_generation_config(out, options);
  out.begin_array("contents");
  for (const Turn& turn : conversation.turns) {
    write_user_content(out, turn);
    if (!turn.answer.empty()) out.raw(turn.answer);
  }
  return out.end_array().end_object().take();
}

std::optional<Reply> read(const Json& body) {
  const Json candidate = body["candidates"][0];
  const Json usage = body["usageMetadata"];
  const bool blocked = body["promptFeedback"]["blockReason"].has_value();
  if (!candidate.is_object() && !usage.is_object() && !blocked) return std::nullopt;

  Reply reply;
  JsonWriter native;
  native.begin_object().field("role", "model").begin_array("parts");
  for (const Json& part : candidate["content"]["parts"]) {
    (part["thought"].boolean().value_or(false) ? reply.thinking : reply.text) += part["text"].text();
    if (const Json call = part["functionCall"]; call.is_object()) {
      const Json arguments = call["args"].has_value() ? call["args"] : Json::parse("{}");
      reply.calls.push_back(
          {call["id"].text(), call["name"].text(), arguments.is_object() ? arguments : Json()});
    }
    native.value(part);
  }
  reply.native = native.end_array().end_object().take();

  const std::string finish = candidate["finishReason"].text();
  if (finish == "MAX_TOKENS" || finish == "CONTINUATION") reply.ending = Ending::cut_off;
  if (blocked || std::ranges::count(kRefusals, finish) > 0) reply.ending = Ending::refused;

  reply.usage.input_tokens = token_count(usage["promptTokenCount"]);
  reply.usage.cached_tokens = token_count(usage["cachedContentTokenCount"]);
  reply.usage.output_tokens =
      token_count(usage["candidatesTokenCount"]) + token_count(usage["thoughtsTokenCount"]);
  return reply;
}

}  // namespace gemini
}  // namespace

const WireFormat kGeminiFormat = {gemini::path, gemini::headers, gemini::write, gemini::read};

}  // namespace mcpworld::llm
