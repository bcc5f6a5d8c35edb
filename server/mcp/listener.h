// An HTTP listener that is safe to leave running: it checks Host and Origin, bounds what a request
// may hold, and gives each connection a thread that costs nothing while it is idle. It knows no routes.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/base/cancel.h"

namespace mcpworld::mcp {

inline constexpr size_t kMaxConnections = 2048;
inline constexpr size_t kMaxHeaderBytes = size_t{64} << 10;
inline constexpr size_t kMaxUploadBytes = size_t{256} << 20;  // large bodies held at once

using NamedValues = std::vector<std::pair<std::string, std::string>>;

struct HttpRequest {
  std::string method;
  std::string path;
  NamedValues parameters;  // of the query, decoded
  NamedValues headers;     // names in lower case
  std::string body;        // at most kMaxInputBytes
  // Whether the client has hung up or the listener is stopping. Cheap enough to ask every few milliseconds.
  std::function<bool()> abandoned;
  CancelToken stopping;  // the listener is, whatever the client does

  // Each is empty when missing.
  std::string_view header(std::string_view lowercase_name) const;
  std::string_view parameter(std::string_view name) const;
  std::string_view bearer_token() const;
};

struct HttpResponse {
  // Sends bytes at once; false when the client is gone.
  using Send = std::function<bool(std::string_view bytes)>;

  int status = 200;
  std::string content_type;
  std::string body;
  NamedValues headers;
  // In place of `body`: runs once the headers are out, and the response ends when it returns.
  // The request is still alive then.
  std::function<void(const Send&)> stream;
};

struct ListenOptions {
  std::string host = "127.0.0.1";
  int port = 0;  // 0 takes a free one
  // The handler demands a token. Without that, only a loopback address is accepted.
  bool authenticated = false;
  // Admits an Origin on any loopback name and port, such as a developer's own page.
  bool local_origins = false;
};

class Listener {
 public:
  // Runs on many threads at once. An exception is answered with 400 and its message if it is an
  // InputError, and with 500 otherwise.
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  // Binds and starts answering; throws Error if it cannot. On loopback the Host must be a loopback name.
  // An Origin, if there is one, must be that same Host, unless `local_origins` says otherwise.
  Listener(const ListenOptions& options, Handler handler);
  // Stops listening, and waits for the handlers that are running.
  ~Listener();

  int port() const;
  std::string url() const;  // "http://127.0.0.1:8000"

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

bool is_loopback(std::string_view host);

// A refusal, as one line of plain text.
HttpResponse plain_response(int status, std::string_view message);

}  // namespace mcpworld::mcp
