// What the mock needs to know about one provider's API.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>

#include "runtime/base/json.h"

namespace mcpworld::test {

using HeaderOf = std::function<std::string(const char* name)>;

struct Service {
  const char* path_pattern;
  int bad_key_status;
  std::string (*key)(const HeaderOf& header);
  // Throws InputError for a request that the real service answers with 400.
  void (*check)(const Json& request, const HeaderOf& header);
  // `serial` counts the replies, and makes ids unique.
  std::string (*reply)(const Json& request, const Json& entry, size_t serial);
  std::string (*error)(int status, const std::string& message);
};

extern const Service kAnthropicService;
extern const Service kGeminiService;
extern const Service kOpenAiService;

inline constexpr std::string_view kMockThinking = "Let me see.";

void require(bool condition, const std::string& message);
void allow_only(const Json& object, std::initializer_list<std::string_view> keys);
void require_tool_name(const Json& name);
std::string bearer_token(const HeaderOf& header);
// The arguments of a scripted call, as JSON text.
std::string arguments_of(const Json& call);

}  // namespace mcpworld::test
