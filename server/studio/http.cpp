#include "server/studio/http.h"

#include <fmt/format.h>

#include "runtime/base/text.h"

namespace mcpworld::studio {

Response object_response(JsonWriter& out) {
  return {.content_type = "application/json", .body = out.end_object().take()};
}

std::optional<int64_t> number_parameter(const Request& request, std::string_view name, int64_t most) {
  const std::string_view text = trim(request.parameter(name));
  if (text.empty()) return std::nullopt;
  const std::optional<int64_t> number = parse_integer(text);
  if (number && *number >= 0 && *number <= most) return number;
  throw InputError(fmt::format("{} is {}; give a whole number from 0 to {}", name, in_quotes(text), most));
}

HangUpWatch::HangUpWatch(const Request& request)
    : watcher_([this, &request, finished = finished_.get_future()] {
        while (!hung_up_ && finished.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
          hung_up_ = request.abandoned();
        }
      }) {}

HangUpWatch::~HangUpWatch() {
  finished_.set_value();
  watcher_.join();
}

}  // namespace mcpworld::studio
