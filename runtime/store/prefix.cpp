#include "runtime/store/prefix.h"

#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/store/worlds.h"

namespace mcpworld {

std::optional<std::string> complete_prefix(Connection& connection, std::string_view sql,
                                           std::string_view prefix, std::string_view what) {
  const std::string start = lowercase(trim(prefix));
  if (start.size() < kMinIdPrefix) return std::nullopt;
  Query row = connection.query(sql, start);
  if (!row.next() || !row.view(0).starts_with(start)) return std::nullopt;
  std::string whole = row.text(0);
  if (row.next() && row.view(0).starts_with(start)) {
    throw InputError(fmt::format("{} is the start of several {}; give more of it", in_quotes(prefix), what));
  }
  return whole;
}

}  // namespace mcpworld
