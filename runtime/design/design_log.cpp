#include "runtime/design/design_log.h"

#include <fmt/format.h>

#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

std::string_view name_of(DesignStage stage) { return stage == DesignStage::brief ? "brief" : "draw"; }

}  // namespace

std::string DesignAttempt::summary() const {
  const std::string verdict =
      errors.empty() ? "accepted" : fmt::format("{} fault{}", errors.size(), errors.size() == 1 ? "" : "s");
  return fmt::format("{} {}/{}: {}; {}", name_of(stage), number, limit, verdict,
                     llm::describe_cost(usage, milliseconds));
}

std::string DesignAttempt::describe() const {
  std::string text = summary();
  for (const std::string& error : errors) text += "\n  " + printable(error);
  return text;
}

std::string DesignLog::json() const {
  if (empty()) return "";
  llm::Usage usage;
  int64_t milliseconds = 0;
  JsonWriter out;
  out.begin_object().field("model", model).field("drawn", drawn);
  if (!fallback.empty()) out.field("fallback", fallback);
  out.begin_array("attempts");
  for (const DesignAttempt& attempt : attempts) {
    out.begin_object().field("stage", name_of(attempt.stage)).field("number", attempt.number);
    out.field("ok", attempt.errors.empty()).key("errors").array(attempt.errors).field("reply", attempt.reply);
    llm::write_cost_members(out, attempt.usage, attempt.milliseconds);
    out.end_object();
    usage += attempt.usage;
    milliseconds += attempt.milliseconds;
  }
  llm::write_cost_members(out.end_array(), usage, milliseconds);
  return out.end_object().take();
}

}  // namespace mcpworld
