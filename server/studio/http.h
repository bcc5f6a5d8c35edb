// Small things that the Studio's handlers share.
#pragma once

#include <atomic>
#include <future>
#include <optional>
#include <thread>

#include "runtime/base/json_writer.h"
#include "server/mcp/listener.h"

namespace mcpworld::studio {

using Request = mcp::HttpRequest;
using Response = mcp::HttpResponse;

// Ends the object that `out` has begun.
Response object_response(JsonWriter& out);

// Empty if it is missing. Throws InputError for anything but a whole number from 0 to `most`.
std::optional<int64_t> number_parameter(const Request& request, std::string_view name, int64_t most);
inline bool flag_parameter(const Request& request, std::string_view name) {
  return number_parameter(request, name, 1) == 1;
}

// Cancels long work once the page has stopped waiting for it, as it does with each keystroke in the editor.
class HangUpWatch {
 public:
  explicit HangUpWatch(const Request& request);
  ~HangUpWatch();

  CancelToken token() const { return CancelToken(hung_up_); }

 private:
  std::atomic<bool> hung_up_ = false;
  std::promise<void> finished_;
  std::thread watcher_;
};

}  // namespace mcpworld::studio
