#include "runtime/llm/options.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/fields.h"
#include "runtime/base/text.h"
#include "runtime/llm/remote_model.h"
#include "runtime/llm/scripted_model.h"

namespace mcpworld::llm {
namespace {

constexpr std::string_view kScripted = "scripted";
constexpr int kMaxTokens = 10'000'000;
constexpr int kMaxTimeoutSeconds = 86'400;
constexpr int kMaxRetries = 100;

std::vector<std::string_view> provider_names() {
  std::vector<std::string_view> names;
  for (const Provider& provider : providers()) names.push_back(provider.name);
  names.push_back(kScripted);
  return names;
}

}  // namespace

void declare_model_options(Command& command, ModelOptions& options) {
  command.option("--model", options.model, "A language model. Providers: " + join(provider_names()))
      .value_name("PROVIDER:NAME");
  command.option("--base-url", options.base_url, "Where the model is served; a key is then optional")
      .value_name("URL");
  command.option("--env-file", options.env_file, "A file of NAME=VALUE lines with the provider's key")
      .value_name("FILE");
  command.option("--effort", options.effort, "How hard the model thinks, if it has that setting")
      .one_of({"none", "minimal", "low", "medium", "high", "xhigh", "max"})
      .value_name("LEVEL");
  command.option("--max-tokens", options.max_tokens, "The most tokens in one reply, thinking included")
      .range(1, kMaxTokens)
      .value_name("N");
  command
      .option("--model-timeout", options.timeout_seconds,
              fmt::format("How long to wait for one reply (default {})", options.timeout_seconds))
      .range(1, kMaxTimeoutSeconds)
      .value_name("SECONDS");
  command
      .option("--model-retries", options.retries,
              fmt::format("Further tries after overload or a time-out (default {})", options.retries))
      .range(0, kMaxRetries)
      .value_name("N");
}

std::vector<std::string> model_arguments(const ModelOptions& options) {
  std::vector<std::string> arguments;
  if (options.model.empty()) return arguments;
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) arguments.insert(arguments.end(), {flag, value});
  };
  add("--model", options.model);
  add("--base-url", options.base_url);
  add("--env-file", options.env_file);
  add("--effort", options.effort);
  add("--max-tokens", options.max_tokens ? std::to_string(*options.max_tokens) : "");
  add("--model-timeout", std::to_string(options.timeout_seconds));
  add("--model-retries", std::to_string(options.retries));
  return arguments;
}

bool names_model(std::string_view name) {
  const size_t colon = name.find(':');
  return colon != std::string_view::npos &&
         std::ranges::count(provider_names(), lowercase(name.substr(0, colon))) > 0;
}

std::shared_ptr<const Model> open_model(const ModelOptions& options) {
  if (options.model.empty()) return nullptr;
  ModelOptions chosen = options;
  if (const size_t at = chosen.model.find("@http"); at != std::string::npos) {
    chosen.base_url = chosen.model.substr(at + 1);
    chosen.model.resize(at);
  }
  const size_t colon = chosen.model.find(':');
  if (colon == std::string::npos || colon + 1 == chosen.model.size()) {
    throw InputError(fmt::format("--model: {} is not PROVIDER:NAME; the providers are {}",
                                 in_quotes(chosen.model), join(provider_names())));
  }
  const std::string provider_name = lowercase(chosen.model.substr(0, colon));
  chosen.model.erase(0, colon + 1);
  if (provider_name == kScripted) return open_scripted_model(chosen.model);
  for (const Provider& provider : providers()) {
    if (provider.name == provider_name) return open_remote_model(provider, chosen);
  }
  throw InputError("--model: " + unknown_word("provider", provider_name, provider_names()));
}

}  // namespace mcpworld::llm
