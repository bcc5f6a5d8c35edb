// The top level of a message that cannot be read whole, with 0 for each array or object in it. That
// is enough to find its id, so that the sender gets the refusal and does not wait for a time-out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/base/json.h"

namespace mcpworld::mcp {

class Outline {
 public:
  // Takes the message's text, in pieces of any size.
  Outline& add(std::string_view piece);
  // Absent if even the top level is not JSON, or is long.
  Json id() const;

 private:
  std::string text_;
  int64_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace mcpworld::mcp
