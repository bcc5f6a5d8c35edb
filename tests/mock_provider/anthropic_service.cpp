#include <fmt/format.h>

#include <set>

#include "runtime/base/digest.h"
#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"
#include "tests/mock_provider/mock_provider.h"
#include "tests/mock_provider/service.h"

namespace mcpworld::test {
namespace {
namespace anthropic {

// The TypeScript SDK sends the first, and the Python one the second.
std::string key(const HeaderOf& header) {
  const std::string token = bearer_token(header);
  return token.empty() ? header("x-api-key") : token;
}

constexpr int kMaxCacheMarks = 4;

// A thinking block is bound to the messages before it; where the cache marks stand does not count.
std::string signature(const Json& messages, size_t before) {
  std::string prefix;
  for (size_t i = 0; i < before; ++i) {
    prefix += messages[i]["content"].text();
    for (const Json& block : messages[i]["content"]) {
      prefix += block["text"].text() + block["id"].text() + block["content"].text();
    }
  }
  return sha256_hex(prefix);
}

void check_tool(const Json& tool) {
  allow_only(tool, {"name", "description", "input_schema", "cache_control"});
  require_tool_name(tool["name"]);
  const Json schema = tool["input_schema"];
  require(schema["type"].text() == "object", "input_schema.type must be object");
  require(!schema["oneOf"].present() && !schema["allOf"].present() && !schema["anyOf"].present(),
          "input_schema does not support oneOf, allOf or anyOf at the top level");
}

void check_messages(const Json& messages) {
  require(messages.size() > 0 && messages[0]["role"].text() == "user",
          "the first message must be the user's");
  require(messages[messages.size() - 1]["role"].text() == "user", "the last message must be the user's");
  std::set<std::string> unanswered;
  for (size_t i = 0; i < messages.size(); ++i) {
    allow_only(messages[i], {"role", "content"});
    const Json content = messages[i]["content"];
    require(content.size() > 0 || !content.text().empty(), "messages must have non-empty content");
    size_t next = 0;
    for (; content[next]["type"].text() == "tool_result"; ++next) {
      allow_only(content[next], {"type", "tool_use_id", "content", "is_error", "cache_control"});
      require(unanswered.erase(content[next]["tool_use_id"].text()) == 1, "unexpected tool_use_id");
    }
    require(unanswered.empty(), "tool_use ids were found without tool_result blocks immediately after");
    for (; next < content.size(); ++next) {
      const Json block = content[next];
      const std::string type = block["type"].text();
      if (type == "text") {
        require(!trim(block["text"].text()).empty(), "text blocks must contain non-whitespace text");
      } else if (type == "thinking") {
        require(
            block["signature"].text() == signature(messages, i) && block["thinking"].text() == kMockThinking,
            "invalid signature in thinking block");
      } else {
        require(type == "tool_use" && block["input"].is_object(), "unexpected block " + type);
        require(content[0]["type"].text() == "thinking", "expected a thinking block before tool_use");
        unanswered.insert(block["id"].text());
      }
    }
  }
}

void check(const Json& request, const HeaderOf& header) {
  require(!header("anthropic-version").empty(), "the anthropic-version header is required");
  allow_only(request, {"model", "max_tokens", "system", "tools", "messages", "output_config", "thinking"});
  require(request["model"].is_string() && request["max_tokens"].integer() > 0,
          "model and max_tokens are required");
  for (const Json& tool : request["tools"]) check_tool(tool);
  check_messages(request["messages"]);
  int marks = 0;
  for (const Json& block : request["system"]) marks += block["cache_control"].present();
  for (const Json& message : request["messages"]) {
    for (const Json& block : message["content"]) marks += block["cache_control"].present();
  }
  require(marks <= kMaxCacheMarks, "too many blocks with cache_control");
}

std::string reply(const Json& request, const Json& entry, size_t serial) {
  JsonWriter out;
  out.begin_object().field("id", fmt::format("msg_{}", serial)).field("type", "message");
  out.field("role", "assistant").field("model", request["model"]).begin_array("content");
  out.begin_object().field("type", "thinking").field("thinking", kMockThinking);
  out.field("signature", signature(request["messages"], request["messages"].size())).end_object();
  if (entry["text"].present())
    out.begin_object().field("type", "text").field("text", entry["text"]).end_object();
  int index = 0;
  for (const Json& call : entry["calls"]) {
    out.begin_object().field("type", "tool_use").field("id", fmt::format("toolu_{}_{}", serial, index++));
    out.field("name", call["tool"]).key("input").raw(arguments_of(call)).end_object();
  }
  const std::string ending = entry["ending"].text();
  const char* stop = index > 0 ? "tool_use" : "end_turn";
  if (!ending.empty()) stop = ending == "cut_off" ? "max_tokens" : "refusal";
  out.end_array().field("stop_reason", stop).key("stop_sequence").null().begin_object("usage");
  constexpr int kWritten = 10;
  out.field("input_tokens", kMockInputTokens - kMockCachedTokens - kWritten);
  out.field("cache_creation_input_tokens", kWritten).field("cache_read_input_tokens", kMockCachedTokens);
  return out.field("output_tokens", kMockOutputTokens).end_object().end_object().take();
}

std::string error(int status, const std::string& message) {
  const char* type = status >= 500 ? "overloaded_error" : "invalid_request_error";
  if (status == 401) type = "authentication_error";
  if (status == 429) type = "rate_limit_error";
  return fmt::format(R"({{"type":"error","error":{{"type":"{}","message":{}}}}})", type,
                     json_string(message));
}

}  // namespace anthropic
}  // namespace

const Service kAnthropicService = {"/v1/messages",  401, anthropic::key, anthropic::check, anthropic::reply,
                                   anthropic::error};

}  // namespace mcpworld::test
