#pragma once

#include <optional>
#include <string>

#include "runtime/store/connection.h"

namespace mcpworld {

// The one value that starts with `prefix`, among those that `sql` selects from ?1 upward, in order.
// Throws InputError if there are several; `what` names them.
std::optional<std::string> complete_prefix(Connection& connection, std::string_view sql,
                                           std::string_view prefix, std::string_view what);

}  // namespace mcpworld
