// Choosing a model: the command-line flags, and the Model that they name.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/base/options.h"
#include "runtime/llm/model.h"

namespace mcpworld::llm {

struct ModelOptions {
  std::string model;  // PROVIDER:NAME or PROVIDER:NAME@URL; empty for none
  std::string base_url;
  std::string env_file;
  std::string effort;
  std::optional<int> max_tokens;
  int timeout_seconds = 600;
  int retries = 4;
};

// --model, --base-url, --env-file, --effort, --max-tokens, --model-timeout and --model-retries.
void declare_model_options(Command& command, ModelOptions& options);
// The flags that give another process the same options; none when no model is named.
std::vector<std::string> model_arguments(const ModelOptions& options);

// Whether `name` has the form PROVIDER:NAME with a known provider.
bool names_model(std::string_view name);

// Null when no model is named. Calls nobody. Throws InputError for an unknown provider, a bad
// address or a missing key.
std::shared_ptr<const Model> open_model(const ModelOptions& options);

}  // namespace mcpworld::llm
