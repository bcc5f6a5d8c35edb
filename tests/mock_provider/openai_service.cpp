#include <fmt/format.h>

#include <set>

#include "runtime/base/json_writer.h"
#include "tests/mock_provider/mock_provider.h"
#include "tests/mock_provider/service.h"

namespace mcpworld::test {
namespace {
namespace openai {

// In OpenRouter's form, which passes on the signatures of the model behind it.
const Json& reasoning_details() {
  static const Json kDetails = Json::parse(R"([{"type":"reasoning.encrypted","data":"c2lnbmVk"}])");
  return kDetails;
}

void check_messages(const Json& messages) {
  require(messages.size() > 0, "messages must not be empty");
  std::set<std::string> unanswered;
  for (const Json& message : messages) {
    const std::string role = message["role"].text();
    if (role == "tool") {
      allow_only(message, {"role", "tool_call_id", "content"});
      require(unanswered.erase(message["tool_call_id"].text()) == 1,
              "a tool message must answer a tool call");
      continue;
    }
    require(role == "system" || role == "user" || role == "assistant", "unknown role " + role);
    require(unanswered.empty(), "tool_calls must be followed by a tool message for each tool_call_id");
    require(message["content"].is_string() || message["tool_calls"].present(), "content is required");
    if (!message["tool_calls"].present()) continue;
    require(message["tool_calls"].size() > 0, "tool_calls must not be an empty array");
    require(message["reasoning_details"] == reasoning_details(), "reasoning_details must be sent back");
    for (const Json& call : message["tool_calls"]) {
      require(Json::try_parse(call["function"]["arguments"].text()).has_value(),
              "arguments must be JSON in a string");
      unanswered.insert(call["id"].text());
    }
  }
  require(unanswered.empty(), "tool_calls must be followed by a tool message for each tool_call_id");
}

void check(const Json& request, const HeaderOf& /*header*/) {
  allow_only(request,
             {"model", "messages", "tools", "max_tokens", "max_completion_tokens", "reasoning_effort"});
  require(request["model"].is_string(), "model is required");
  require(!request["tools"].present() || request["tools"].size() > 0, "tools must not be an empty array");
  for (const Json& tool : request["tools"]) {
    require(tool["type"].text() == "function", "a tool's type must be function");
    allow_only(tool["function"], {"name", "description", "parameters"});
    require_tool_name(tool["function"]["name"]);
    const Json schema = tool["function"]["parameters"];
    require(schema["type"].text() == "object" && schema["properties"].is_object(),
            "object schema missing properties");
    require(!schema["oneOf"].present() && !schema["anyOf"].present(), "no oneOf or anyOf at the top level");
  }
  check_messages(request["messages"]);
}

std::string reply(const Json& request, const Json& entry, size_t serial) {
  JsonWriter out;
  out.begin_object().field("id", fmt::format("chatcmpl-{}", serial)).field("object", "chat.completion");
  out.field("created", 0)
      .field("model", request["model"])
      .begin_array("choices")
      .begin_object()
      .field("index", 0);
  out.begin_object("message").field("role", "assistant").key("refusal").null().key("content");
  entry["text"].present() ? out.value(entry["text"]) : out.null();
  out.field("reasoning", kMockThinking).field("reasoning_details", reasoning_details());
  const char* finish = "stop";
  if (entry["calls"].size() > 0) {
    finish = "tool_calls";
    out.begin_array("tool_calls");
    int index = 0;
    for (const Json& call : entry["calls"]) {
      out.begin_object().field("id", fmt::format("call_{}_{}", serial, index++)).field("type", "function");
      out.begin_object("function").field("name", call["tool"]);
      // Arguments given as a string go out as they are, broken or not.
      out.field("arguments", call["arguments"].is_string() ? call["arguments"].text() : arguments_of(call));
      out.end_object().end_object();
    }
    out.end_array();
  }
  if (entry["ending"].present()) finish = entry["ending"].text() == "cut_off" ? "length" : "content_filter";
  out.end_object().field("finish_reason", finish).end_object().end_array().begin_object("usage");
  out.field("prompt_tokens", kMockInputTokens).field("completion_tokens", kMockOutputTokens);
  out.field("total_tokens", kMockInputTokens + kMockOutputTokens);
  out.begin_object("prompt_tokens_details").field("cached_tokens", kMockCachedTokens).end_object();
  return out.end_object().end_object().take();
}

std::string error(int status, const std::string& message) {
  return fmt::format(R"({{"error":{{"message":{},"type":"{}","param":null,"code":null}}}})",
                     json_string(message), status >= 500 ? "server_error" : "invalid_request_error");
}

}  // namespace openai
}  // namespace

const Service kOpenAiService = {
    "(/api)?/v1/chat/completions", 401, bearer_token, openai::check, openai::reply, openai::error};

}  // namespace mcpworld::test
