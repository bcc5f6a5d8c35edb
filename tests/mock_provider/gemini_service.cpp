#include <fmt/format.h>

#include <vector>

#include "runtime/base/digest.h"
#include "runtime/base/json_writer.h"
#include "tests/mock_provider/mock_provider.h"
#include "tests/mock_provider/service.h"

namespace mcpworld::test {
namespace {
namespace gemini {

std::string key(const HeaderOf& header) { return header("x-goog-api-key"); }

std::string signature(const std::string& call_name) { return base64_encode(sha256_hex(call_name)); }

// `parameters` takes only this subset of OpenAPI.
void check_schema(const Json& schema) {
  allow_only(schema, {"type", "format", "title", "description", "nullable", "enum", "default", "items",
                      "minItems", "maxItems", "properties", "required", "minLength", "maxLength", "pattern",
                      "minimum", "maximum", "anyOf"});
  for (const Json& property : schema["properties"]) check_schema(property);
  for (const Json& option : schema["anyOf"]) check_schema(option);
  if (schema["items"].present()) check_schema(schema["items"]);
}

void check_declaration(const Json& function) {
  allow_only(function, {"name", "description", "parameters", "parametersJsonSchema"});
  require_tool_name(function["name"]);
  const Json json_schema = function["parametersJsonSchema"];
  require(!json_schema.present() || json_schema["type"].text() == "object",
          "the schema must describe an object");
  if (!function["parameters"].present()) return;
  require(!json_schema.present(), "parameters and parametersJsonSchema exclude each other");
  check_schema(function["parameters"]);
}

void check_contents(const Json& contents) {
  require(contents.size() > 0 && contents[contents.size() - 1]["role"].text() == "user",
          "the last turn must be the user's");
  std::vector<std::string> called;
  for (const Json& content : contents) {
    allow_only(content, {"role", "parts"});
    require(content["role"].text() == "user" || content["role"].text() == "model",
            "the role must be user or model");
    require(content["parts"].size() > 0, "contents.parts must not be empty");
    std::vector<std::string> answered;
    std::vector<std::string> calling;
    for (const Json& part : content["parts"]) {
      allow_only(part, {"text", "thought", "thoughtSignature", "functionCall", "functionResponse"});
      if (const Json response = part["functionResponse"]; response.present()) {
        require(response["response"].is_object(), "functionResponse.response must be an object");
        answered.push_back(response["name"].text());
      } else if (const Json call = part["functionCall"]; call.present()) {
        // Of parallel calls, only the first is signed.
        require(!calling.empty() || part["thoughtSignature"].text() == signature(call["name"].text()),
                "function call is missing its thought_signature");
        calling.push_back(call["name"].text());
      }
    }
    require(answered == called, "the function response parts must match the function call parts before them");
    called = calling;
  }
}

void check(const Json& request, const HeaderOf& /*header*/) {
  allow_only(request, {"contents", "systemInstruction", "tools", "generationConfig"});
  if (request["generationConfig"].present())
    allow_only(request["generationConfig"], {"maxOutputTokens", "thinkingConfig"});
  for (const Json& tool : request["tools"]) {
    for (const Json& function : tool["functionDeclarations"]) check_declaration(function);
  }
  check_contents(request["contents"]);
}

std::string reply(const Json& /*request*/, const Json& entry, size_t /*serial*/) {
  JsonWriter out;
  out.begin_object().begin_array("candidates").begin_object().begin_object("content");
  out.field("role", "model").begin_array("parts");
  out.begin_object().field("text", kMockThinking).field("thought", true).end_object();
  if (entry["text"].present()) out.begin_object().field("text", entry["text"]).end_object();
  bool first = true;
  for (const Json& call : entry["calls"]) {
    out.begin_object().begin_object("functionCall").field("name", call["tool"]);
    out.key("args").raw(arguments_of(call)).end_object();
    if (std::exchange(first, false)) out.field("thoughtSignature", signature(call["tool"].text()));
    out.end_object();
  }
  const std::string ending = entry["ending"].text();
  const char* finish = "STOP";
  if (!ending.empty()) finish = ending == "cut_off" ? "MAX_TOKENS" : "SAFETY";
  out.end_array().end_object().field("finishReason", finish).end_object().end_array();
  constexpr int kThought = 5;
  out.begin_object("usageMetadata").field("promptTokenCount", kMockInputTokens);
  out.field("cachedContentTokenCount", kMockCachedTokens).field("thoughtsTokenCount", kThought);
  return out.field("candidatesTokenCount", kMockOutputTokens - kThought).end_object().end_object().take();
}

std::string error(int status, const std::string& message) {
  const char* name = status >= 500 ? "UNAVAILABLE" : "INVALID_ARGUMENT";
  if (status == 429) name = "RESOURCE_EXHAUSTED";
  return fmt::format(R"({{"error":{{"code":{},"message":{},"status":"{}"}}}})", status, json_string(message),
                     name);
}

}  // namespace gemini
}  // namespace

const Service kGeminiService = {R"(/v1(beta)?/models/[\w.-]+:generateContent)",
                                400,
                                gemini::key,
                                gemini::check,
                                gemini::reply,
                                gemini::error};

}  // namespace mcpworld::test
