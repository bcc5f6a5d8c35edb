// The services that can be named in --model, and the three wire formats that they speak.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/llm/model.h"
#include "runtime/llm/options.h"

namespace mcpworld::llm {

using Headers = std::vector<std::pair<std::string, std::string>>;

// In each function `options.model` is the bare name, and `key` may be empty.
struct WireFormat {
  // The request's path, given the path of the base URL without a final slash.
  std::string (*path)(std::string base, const ModelOptions& options);
  Headers (*headers)(const std::string& key);
  std::string (*write)(const Conversation& conversation, const ModelOptions& options);
  // Empty when `body` is not a reply in this format.
  std::optional<Reply> (*read)(const Json& body);
};

extern const WireFormat kAnthropicFormat;
extern const WireFormat kGeminiFormat;
extern const WireFormat kOpenAiFormat;
// OpenAI's, as other servers speak it.
extern const WireFormat kCompatibleFormat;

struct Provider {
  std::string_view name;
  const WireFormat* format;
  std::string_view base_url;
  std::string_view base_url_variable;
  std::vector<std::string_view> key_variables;  // the first that is set counts
  bool needs_key;                               // at its own address
};

std::span<const Provider> providers();

// A count in a reply's usage; 0 for what cannot be one.
int64_t token_count(const Json& value);

}  // namespace mcpworld::llm
