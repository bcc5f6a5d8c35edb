#include "server/mcp/http.h"

#include <condition_variable>
#include <future>

#include "runtime/base/text.h"
#include "server/mcp/exchange.h"
#include "server/mcp/http_sessions.h"

namespace mcpworld::mcp {
namespace {

constexpr std::chrono::milliseconds kHangUpCheck(25);

HttpResponse json_response(int status, std::string body, NamedValues headers = {}) {
  return {status, "application/json", std::move(body), std::move(headers)};
}

HttpResponse refuse(int status, std::string message, NamedValues headers = {}) {
  return json_response(status, error_message({}, {kInvalidRequest, std::move(message)}), std::move(headers));
}

HttpResponse event_stream(std::function<void(const HttpResponse::Send&)> stream) {
  return {.content_type = "text/event-stream",
          .headers = {{"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}},
          .stream = std::move(stream)};
}

int status_of(const Exchange& exchange) {
  if (exchange.refusal() == 0) return 200;
  if (exchange.refusal() != kMethodNotFound) return 400;
  return exchange.is_stateless() ? 404 : 200;  // to the other clients, 404 says that the session is gone
}

bool is_json(std::string_view content_type) {
  return lowercase(trim(content_type.substr(0, content_type.find(';')))) == "application/json";
}

// Members end in reverse order, so the exchange leaves the session before that can go.
struct Post {
  Post(const Route& route, std::shared_ptr<Session> joined, std::string_view body,
       const MirrorHeaders& headers)
      : caller{Transport::http, route.identity},
        session(std::move(joined)),
        exchange(*route.server, *session, body, &headers) {}

  Caller caller;
  std::shared_ptr<Session> session;
  Exchange exchange;
};

class StreamableHttp {
 public:
  explicit StreamableHttp(Router router) : router_(std::move(router)) {}

  HttpResponse handle(const HttpRequest& request) {
    const Route route = router_(request.path, request.bearer_token());
    if (route.server == nullptr) {
      if (!route.needs_token) return refuse(404, "nothing is served at this path; check the URL");
      return refuse(401, "send this server's token, as: Authorization: Bearer TOKEN",
                    {{"WWW-Authenticate", "Bearer"}});
    }
    const MirrorHeaders headers{request.header("mcp-protocol-version"), request.header("mcp-method"),
                                request.header("mcp-name")};
    const bool has_sessions = ambient_revision(nullptr, &headers) != nullptr;
    const std::string_view session_id = has_sessions ? request.header("mcp-session-id") : "";
    const bool ends_session = request.method == "DELETE" && !session_id.empty();
    if (request.method != "POST" && !ends_session)
      return refuse(405, "send MCP messages by POST", {{"Allow", "POST"}});

    std::shared_ptr<Session> session =
        session_id.empty() ? std::make_shared<Session>() : sessions_.find(session_id, route);
    if (!session) return refuse(404, "unknown session; send initialize again, without Mcp-Session-Id");
    if (ends_session) {
      sessions_.remove(session_id);
      return {};
    }
    if (!is_json(request.header("content-type"))) return refuse(415, "send Content-Type: application/json");
    return answer(std::make_shared<Post>(route, std::move(session), request.body, headers), request, route);
  }

 private:
  HttpResponse answer(const std::shared_ptr<Post>& post, const HttpRequest& request, const Route& route) {
    Exchange& exchange = post->exchange;
    if (!exchange.needs_reply()) {
      const std::string_view version = request.header("mcp-protocol-version");
      if (version.empty() || find_revision(version) != nullptr) return {.status = 202};
      return refuse(400, "unsupported protocol version " + in_quotes(version));
    }
    if (exchange.pace() >= Pace::slow) exchange.make_cancellable();
    if (exchange.wants_progress() &&
        request.header("accept").find("text/event-stream") != std::string_view::npos) {
      return event_stream([this, post, &request](const HttpResponse::Send& send) {
        const Notify notify = [&](const std::string& message) {
          send("event: message\ndata: " + message + "\n\n");
        };
        if (const std::string reply = run(*post, request, notify); !reply.empty()) notify(reply);
      });
    }
    std::string reply = run(*post, request, [](const std::string&) {});
    if (reply.empty())
      return event_stream([](const HttpResponse::Send&) {});  // cancelled, so nothing may be sent
    HttpResponse response = json_response(status_of(exchange), std::move(reply));
    if (exchange.is_handshake())
      response.headers.emplace_back("Mcp-Session-Id", sessions_.add(post->session, route));
    return response;
  }

  // A long call gets a thread, so that the connection's own can watch for a hang-up.
  std::string run(Post& post, const HttpRequest& request, const Notify& notify) {
    Exchange& exchange = post.exchange;
    if (exchange.pace() < Pace::slow) return exchange.run(post.caller, notify);
    std::future<std::string> reply = std::async(std::launch::async, [&] {
      const Turn turn(*this, exchange.pace() == Pace::slow ? 1 : 0);
      return exchange.run(post.caller, notify);
    });
    while (reply.wait_for(kHangUpCheck) != std::future_status::ready) {
      if (request.stopping.requested() || (exchange.is_stateless() && request.abandoned()))
        exchange.interrupt();
    }
    return reply.get();
  }

  // Bounds the memory that searches take together.
  class Turn {
   public:
    Turn(StreamableHttp& http, int weight) : http_(http), weight_(weight) {
      std::unique_lock lock(http.mutex_);
      http.turn_ended_.wait(lock, [&] { return http.slow_calls_ + weight <= kMaxSlowCalls; });
      http.slow_calls_ += weight;
    }
    ~Turn() {
      const std::lock_guard lock(http_.mutex_);
      http_.slow_calls_ -= weight_;
      http_.turn_ended_.notify_one();
    }

   private:
    StreamableHttp& http_;
    int weight_;
  };

  Router router_;
  HttpSessions sessions_;
  std::mutex mutex_;
  std::condition_variable turn_ended_;
  int slow_calls_ = 0;
};

}  // namespace

Listener::Handler streamable_http(Router router) {
  return [http = std::make_shared<StreamableHttp>(std::move(router))](const HttpRequest& request) {
    return http->handle(request);
  };
}

}  // namespace mcpworld::mcp
