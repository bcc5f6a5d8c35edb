// A model served over HTTP: finds its address and key, and retries what is worth retrying.
#pragma once

#include "runtime/llm/provider.h"

namespace mcpworld::llm {

// `options.model` is the bare name.
std::shared_ptr<const Model> open_remote_model(const Provider& provider, const ModelOptions& options);

}  // namespace mcpworld::llm
