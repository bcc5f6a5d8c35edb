#include "runtime/base/log.h"

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "runtime/base/text.h"

namespace mcpworld {
namespace {

void write_log(spdlog::level::level_enum level, std::string_view message) {
  static const std::shared_ptr<spdlog::logger> logger = [] {
    spdlog::cfg::load_env_levels();
    auto made = spdlog::stderr_color_mt("mcp-world");
    made->set_pattern("%H:%M:%S %^%l%$: %v");
    return made;
  }();
  if (logger->should_log(level)) logger->log(level, spdlog::string_view_t(printable(message)));
}

}  // namespace

void log_debug(std::string_view message) { write_log(spdlog::level::debug, message); }
void log_info(std::string_view message) { write_log(spdlog::level::info, message); }
void log_warning(std::string_view message) { write_log(spdlog::level::warn, message); }
void log_error(std::string_view message) { write_log(spdlog::level::err, message); }

}  // namespace mcpworld
