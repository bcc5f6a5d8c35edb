#include "server/mcp/stdio.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "runtime/base/file.h"
#include "server/mcp/lines.h"
#include "server/mcp/scheduler.h"
#include "server/mcp/signals.h"

namespace mcpworld::mcp {

void serve_descriptors(const Server& server, int input, int output, CancelToken stop) {
  std::mutex writing;
  std::atomic<bool> output_closed = false;
  const Notify send = [&](std::string message) {
    if (message.empty()) return;
    message += '\n';
    const std::lock_guard lock(writing);
    if (!write_all(output, message)) output_closed = true;
  };
  const auto stopped = [&] { return stop.requested() || output_closed; };

  const Caller caller;
  Session session;
  Scheduler scheduler([&](Exchange& exchange) { send(exchange.run(caller, send)); },
                      [&] { return stopped() || wait_for_events(output, 0, 0); });
  LineReader reader(input, kMaxInputBytes);
  while (!stopped()) {
    const std::optional<LineReader::Line> line = reader.next();
    if (!line || stopped()) break;
    if (line->too_long) {
      scheduler.await_lane();
      send(error_message(
          line->id, {kInvalidRequest, fmt::format("the line is longer than the limit of {} MiB; send less",
                                                  kMaxInputBytes >> 20)}));
    } else if (auto exchange = std::make_unique<Exchange>(server, session, line->text);
               exchange->needs_reply()) {
      scheduler.submit(std::move(exchange), line->text.size());
    }
  }
}

void serve_stdio(const Server& server) {
  const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (output < 0) throw Error("standard output is closed, so no reply could be sent");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  serve_descriptors(server, STDIN_FILENO, output, CancelToken(catch_stop_signals(STDIN_FILENO)));
  close(output);
}

}  // namespace mcpworld::mcp
