// Logging to standard error through spdlog, whose headers stay in one file. The level comes from
// the environment variable SPDLOG_LEVEL; the default is info.
#pragma once

#include <string_view>

namespace mcpworld {

void log_debug(std::string_view message);
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

}  // namespace mcpworld
