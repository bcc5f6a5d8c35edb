#include "tests/mock_provider/service.h"

#include <algorithm>
#include <cctype>

#include "runtime/base/error.h"

namespace mcpworld::test {

void require(bool condition, const std::string& message) {
  if (!condition) throw InputError(message);
}

void allow_only(const Json& object, std::initializer_list<std::string_view> keys) {
  require(object.is_object(), "expected an object");
  for (const Json& member : object) {
    require(std::ranges::count(keys, member.key()) > 0, "unknown field " + std::string(member.key()));
  }
}

void require_tool_name(const Json& name) {
  const std::string text = name.text();
  const auto allowed = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '-'; };
  require(!text.empty() && text.size() <= 64 && std::ranges::all_of(text, allowed), "invalid tool name");
}

std::string bearer_token(const HeaderOf& header) {
  const std::string value = header("Authorization");
  return value.starts_with("Bearer ") ? value.substr(value.find(' ') + 1) : "";
}

std::string arguments_of(const Json& call) {
  return call["arguments"].present() ? call["arguments"].dump() : "{}";
}

}  // namespace mcpworld::test
