#include <fmt/format.h>
#include <httplib.h>

#include <future>
#include <mutex>

#include "runtime/base/text.h"
#include "server/mcp/channel.h"

namespace mcpworld::mcp {
namespace {

class HttpChannel : public Channel {
 public:
  HttpChannel(const std::string& url, std::string token) : token_(std::move(token)) {
    if (!url.starts_with("http://") && !url.starts_with("https://")) {
      throw InputError(
          "the server's URL must start with http:// or https://, as in http://127.0.0.1:8000/mcp");
    }
    if (printable(token_) != token_) throw InputError("the token holds a control character; copy it again");
    const size_t slash = url.find('/', url.find("//") + 2);
    origin_ = url.substr(0, slash);
    path_ = slash == std::string::npos ? "/mcp" : url.substr(slash);
    std::signal(SIGPIPE, SIG_IGN);
  }

  Json send(const Outgoing& message) override {
    std::unique_ptr<httplib::Client> connection = take_connection();
    Json response =
        message.options.cancel != nullptr ? post_watching(*connection, message) : post(*connection, message);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(connection));
    return response;
  }

 private:
  std::unique_ptr<httplib::Client> take_connection() {
    const std::lock_guard lock(mutex_);
    if (!idle_.empty()) {
      std::unique_ptr<httplib::Client> connection = std::move(idle_.back());
      idle_.pop_back();
      return connection;
    }
    auto connection = std::make_unique<httplib::Client>(origin_);
    connection->set_keep_alive(true);
    connection->set_tcp_nodelay(true);
    connection->set_connection_timeout(10);
    connection->set_read_timeout(3600);
    return connection;
  }

  httplib::Request make_request(const Outgoing& message) {
    httplib::Request request;
    request.method = "POST";
    request.path = path_;
    request.body = message.text;
    request.headers = {{"Content-Type", "application/json"},
                       {"Accept", "application/json, text/event-stream"}};
    if (!token_.empty()) request.set_header("Authorization", "Bearer " + token_);
    if (message.method != "initialize")
      request.set_header("MCP-Protocol-Version", std::string(message.revision.date));
    if (message.revision.stateless) request.set_header("Mcp-Method", std::string(message.method));
    if (!message.name.empty()) request.set_header("Mcp-Name", message.name);
    if (!session_.empty()) request.set_header("Mcp-Session-Id", session_);
    return request;
  }

  Json post(httplib::Client& connection, const Outgoing& message) {
    httplib::Request request = make_request(message);
    bool events = false;
    std::string received;
    std::string event_data;
    Json response;
    request.response_handler = [&](const httplib::Response& head) {
      events = head.get_header_value("Content-Type").starts_with("text/event-stream");
      if (message.method == "initialize") session_ = head.get_header_value("Mcp-Session-Id");
      return true;
    };
    request.content_receiver = [&](const char* bytes, size_t size, auto, auto) {
      size_t from = received.size();
      received.append(bytes, size);
      for (size_t end = 0; events && (end = received.find('\n', from)) != std::string::npos; from = 0) {
        read_event_line(trim(std::string_view(received).substr(0, end)), event_data, response,
                        message.options);
        received.erase(0, end + 1);
      }
      return received.size() + event_data.size() <= kMaxReplyBytes;
    };
    const httplib::Result result = connection.send(request);
    if (!result) {
      throw Error(fmt::format("no answer from {} ({}); is the server running?", printable(origin_),
                              httplib::to_string(result.error())));
    }
    if (!events) response = Json::try_parse(received).value_or(Json());
    if (response["jsonrpc"].present() || (message.id == 0 && result->status < 300)) return response;
    throw Error(fmt::format("{} answered with HTTP status {}: {}", printable(origin_), result->status,
                            printable(trim(received), 300)));
  }

  static void read_event_line(std::string_view line, std::string& data, Json& response,
                              const CallOptions& options) {
    if (line.starts_with("data:")) data += line.substr(5);
    if (!line.empty()) return;
    const Json message = Json::try_parse(std::exchange(data, "")).value_or(Json());
    if (message["method"].present()) {
      report_progress(message, options);
    } else if (message.present()) {
      response = message;
    }
  }

  // cpp-httplib blocks while it waits for a response, so another thread has to notice the cancellation.
  Json post_watching(httplib::Client& connection, const Outgoing& message) {
    std::future<Json> response = std::async(std::launch::async, [&] { return post(connection, message); });
    bool cancelled = false;
    while (response.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
      if (!message.options.cancel->load()) continue;
      connection.stop();
      if (std::exchange(cancelled, true) || message.revision.stateless) continue;
      send({0, "notifications/cancelled", "", cancellation(message.id), message.revision, {}});
    }
    if (cancelled) throw Cancelled();
    return response.get();
  }

  std::string origin_;
  std::string path_;
  std::string token_;
  std::string session_;  // set by the handshake, before other threads can call
  std::mutex mutex_;
  std::vector<std::unique_ptr<httplib::Client>> idle_;
};

}  // namespace

std::unique_ptr<Channel> http_channel(const std::string& url, const std::string& token) {
  return std::make_unique<HttpChannel>(url, token);
}

}  // namespace mcpworld::mcp
