// A model that gives prepared replies in order, for tests and demonstrations. A script is a JSON
// array. Each reply is a string, or an object with any of:
//
//   {"text": "...", "calls": [{"tool": "move", "arguments": {"direction": "up"}}], "ending": "cut_off"}
//
// {"error": "..."} fails as a provider would, and so does asking past the end.
#pragma once

#include <memory>

#include "runtime/llm/model.h"

namespace mcpworld::llm {

// Throws InputError for an ill-formed script.
std::shared_ptr<const Model> scripted_model(const Json& script, const std::string& name);
std::shared_ptr<const Model> open_scripted_model(const std::string& path);

}  // namespace mcpworld::llm
