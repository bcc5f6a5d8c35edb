// Finding the JSON in what a model wrote: bare, in a code fence, or in the midst of prose.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/json.h"

namespace mcpworld::llm {

struct FoundJson {
  // The outermost objects, and arrays of objects or strings, in the order written. Trailing commas
  // and // comments, which models often add, are forgiven.
  std::vector<Json> values;
  // What is wrong with the longest stretch that starts like JSON and is not; empty if there is none.
  std::string fault;
  size_t faulty_bytes = 0;
};

FoundJson find_json(std::string_view text);

}  // namespace mcpworld::llm
