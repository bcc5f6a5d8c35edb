#include "server/mcp/outline.h"

#include "server/mcp/jsonrpc.h"

namespace mcpworld::mcp {

Outline& Outline::add(std::string_view piece) {
  constexpr size_t kMaxOutlineBytes = 1024;
  for (char c : piece) {
    const bool at_top = depth_ <= 1;
    if (in_string_) {
      in_string_ = escaped_ || c != '"';
      escaped_ = !escaped_ && c == '\\';
    } else if (c == '{' || c == '[') {
      if (++depth_ > 1) c = '0';
    } else if (c == '}' || c == ']') {
      --depth_;
    } else if (c == ' ') {
      continue;
    } else {
      in_string_ = c == '"';
    }
    if (at_top && text_.size() < kMaxOutlineBytes) text_ += c;
  }
  return *this;
}

Json Outline::id() const { return usable_id(Json::try_parse(text_).value_or(Json())); }

}  // namespace mcpworld::mcp
