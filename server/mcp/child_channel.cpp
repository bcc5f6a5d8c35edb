#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>

#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "server/mcp/channel.h"
#include "server/mcp/child_process.h"
#include "server/mcp/jsonrpc.h"
#include "server/mcp/lines.h"

namespace mcpworld::mcp {
namespace {

constexpr int kCancelCheckMs = 50;
constexpr int kMaxStrayLinesLogged = 10;

// There is no reading thread, whose hand-off would cost as much as a call: one of the callers reads,
// and passes on what is meant for the others.
class ChildChannel : public Channel {
 public:
  explicit ChildChannel(const std::vector<std::string>& argv)
      : child_(argv), reader_(child_.output(), kMaxReplyBytes) {}

  int process_id() const override { return child_.id(); }

  Json send(const Outgoing& message) override {
    if (message.id == 0) {
      write_line(message.text);
      return {};
    }
    const Inbox inbox(*this, message.id);
    write_line(message.text);
    while (true) {
      Json received = receive(message);
      if (!received["method"].present()) return received;
      report_progress(received, message.options);
    }
  }

 private:
  // Keeps a place for a request's messages while it is open.
  struct Inbox {
    Inbox(ChildChannel& channel, int64_t id) : channel(channel), id(id) {
      const std::lock_guard lock(channel.mutex_);
      channel.inboxes_[id];
    }
    ~Inbox() {
      const std::lock_guard lock(channel.mutex_);
      channel.inboxes_.erase(id);
    }
    ChildChannel& channel;
    int64_t id;
  };

  // A failure shows as the end of the child's output.
  void write_line(const std::string& text) {
    const std::lock_guard lock(writing_);
    write_all(child_.input(), text + '\n');
  }

  Json receive(const Outgoing& message) {
    const std::atomic<bool>* cancel = message.options.cancel;
    std::unique_lock lock(mutex_);
    std::vector<Json>& inbox = inboxes_[message.id];
    while (inbox.empty()) {
      if (ended_) throw Error("the server has stopped; its own message, if any, is above");
      if (cancel != nullptr && *cancel) {
        lock.unlock();
        write_line(cancellation(message.id));
        throw Cancelled();
      }
      if (reading_) {
        delivered_.wait_for(lock, std::chrono::milliseconds(kCancelCheckMs));
      } else {
        read_one(lock);
      }
    }
    Json first = std::move(inbox.front());
    inbox.erase(inbox.begin());
    return first;
  }

  void read_one(std::unique_lock<std::mutex>& lock) {
    reading_ = true;
    lock.unlock();
    const bool ready = reader_.ready(kCancelCheckMs);
    const std::optional<LineReader::Line> line = ready ? reader_.next() : std::nullopt;
    const std::optional<Json> message = line ? Json::try_parse(line->text) : std::nullopt;
    if (line && !message && ++stray_lines_ <= kMaxStrayLinesLogged)
      log_warning("the server printed a line that is not JSON: " + in_quotes(line->text));
    if (message && (*message)["method"].present()) answer_server(*message);
    lock.lock();
    reading_ = false;
    ended_ = ready && (!line || line->too_long);
    if (message) deliver(*message);
    delivered_.notify_all();
  }

  void answer_server(const Json& request) {
    const Json id = usable_id(request);
    if (!id.present()) return;
    write_line(request["method"].string() == "ping"
                   ? begin_message(id).key("result").raw("{}").end_object().take()
                   : error_message(id, {kMethodNotFound,
                                        "this client takes no requests; is the command an MCP server?"}));
  }

  void deliver(const Json& message) {
    const Json id = message["method"].present() ? message["params"]["progressToken"] : message["id"];
    auto inbox = inboxes_.find(id.integer().value_or(0));
    // The server could not read some request; taking it for the newest is better than waiting for ever.
    if (!id.has_value() && message["error"].present() && !inboxes_.empty()) inbox = std::prev(inboxes_.end());
    if (inbox != inboxes_.end()) inbox->second.push_back(message);
  }

  ChildProcess child_;
  LineReader reader_;
  std::mutex writing_;
  std::mutex mutex_;
  std::condition_variable delivered_;
  std::map<int64_t, std::vector<Json>> inboxes_;
  int64_t stray_lines_ = 0;  // for whoever is reading
  bool reading_ = false;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Channel> child_channel(const std::vector<std::string>& argv) {
  return std::make_unique<ChildChannel>(argv);
}

}  // namespace mcpworld::mcp
