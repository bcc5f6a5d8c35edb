// cpp-httplib binds the socket, parses requests and writes responses. Its own connection loop is not
// used: that polls each idle connection 90 times a second, and puts no bound on headers or chunks.
#include "server/mcp/listener.h"

#include <fmt/format.h>
#include <httplib.h>

#include "runtime/base/file.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "server/mcp/acceptor.h"
#include "server/mcp/connection.h"
#include "server/mcp/screening.h"

namespace mcpworld::mcp {
namespace {

class ConnectionStream final : public httplib::Stream {
 public:
  explicit ConnectionStream(Connection& connection) : connection_(connection) {}

  ssize_t read(char* into, size_t size) override { return connection_.read(into, size); }
  ssize_t write(const char* bytes, size_t size) override {
    connection_.write({bytes, size});
    return static_cast<ssize_t>(size);
  }
  socket_t socket() const override { return connection_.socket(); }
  bool is_readable() const override { return true; }
  void get_remote_ip_and_port(std::string&, int&) const override {}
  void get_local_ip_and_port(std::string&, int&) const override {}
#ifdef CPPHTTPLIB_VERSION_NUM  // newer releases
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return true; }
  time_t duration() const override { return 0; }
#else
  bool is_writable() const override { return true; }
#endif

 private:
  Connection& connection_;
};

// One request on its way through the library's callbacks, which have no place for a context.
struct Visit {
  Connection& connection;
  HttpRequest request;
  std::optional<HttpResponse> refusal;
  size_t upload_bytes = 0;
  bool read_to_end = false;
};
thread_local Visit* current = nullptr;

void send_response(HttpResponse response, Connection& connection, httplib::Response& out) {
  out.status = response.status;
  for (auto& [name, value] : response.headers) out.set_header(name, value);
  out.set_header("X-Content-Type-Options", "nosniff");
  if (!response.stream) {
    if (!response.content_type.empty()) out.set_header("Content-Type", response.content_type);
    out.body = std::move(response.body);
    return;
  }
  out.set_chunked_content_provider(response.content_type, [&connection, stream = std::move(response.stream)](
                                                              size_t, httplib::DataSink& sink) {
    connection.flush();
    stream([&](std::string_view bytes) {
      return (bytes.empty() || sink.write(bytes.data(), bytes.size())) && connection.flush();
    });
    sink.done();
    return true;
  });
}

}  // namespace

class Listener::Engine : public httplib::Server {
 public:
  Engine(ListenOptions options, Listener::Handler handler)
      : options_(std::move(options)), handler_(std::move(handler)) {
    if (!options_.authenticated && !is_loopback(options_.host)) {
      throw InputError(
          fmt::format("other machines could reach {}, so it needs a token; set one, or use 127.0.0.1",
                      in_quotes(options_.host)));
    }
    add_callbacks();
    bind_socket();
    acceptor_.emplace(svr_sock_.load(), [this](int socket) { serve(socket); });
  }

  ~Engine() override {
    stopping_ = true;
    acceptor_.reset();
  }

  const ListenOptions& options() const { return options_; }

 private:
  void bind_socket() {
    // The library's default, SO_REUSEPORT, would let a second server take half of the connections.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    const int wanted = options_.port;
    if (wanted == 0) options_.port = bind_to_any_port(options_.host);
    if (options_.port < 0 || (wanted != 0 && !bind_to_port(options_.host, wanted))) {
      throw Error(
          fmt::format("cannot listen on {} port {}: the port is in use or not allowed, or the address is not "
                      "this machine's; choose another",
                      printable(options_.host), wanted));
    }
  }

  void add_callbacks() {
    set_keep_alive_timeout(std::chrono::seconds(kMaxIdleTime).count());
    set_keep_alive_max_count(std::numeric_limits<int>::max());
    set_pre_routing_handler([this](const httplib::Request& in, httplib::Response& out) {
      const bool takes_body = in.method == "POST" || in.method == "PUT" || in.method == "PATCH";
      if (takes_body && !current->refusal) return HandlerResponse::Unhandled;
      current->read_to_end =
          !in.has_header("Transfer-Encoding") && in.get_header_value("Content-Length") == "0";
      send_response(current->refusal ? *current->refusal : answer(), current->connection, out);
      return HandlerResponse::Handled;
    });
    const auto with_body = [this](const httplib::Request&, httplib::Response& out,
                                  const httplib::ContentReader& read) {
      std::string& body = current->request.body;
      current->read_to_end = read(
          [&](const char* bytes, size_t size) { return body.append(bytes, size).size() <= kMaxInputBytes; });
      send_response(current->read_to_end           ? answer()
                    : body.size() > kMaxInputBytes ? body_too_large()
                                                   : plain_response(400, "the body ended early"),
                    current->connection, out);
    };
    Post("/", with_body).Put("/", with_body).Patch("/", with_body);
    set_post_routing_handler([](const httplib::Request&, httplib::Response& out) {
      if (current->read_to_end) return;
      if (current->connection.exhausted()) out.status = 431;
      out.headers.erase("Keep-Alive");
      if (!out.has_header("Connection")) out.set_header("Connection", "close");
    });
  }

  // Leaves the library only what it needs to read the body, so that it does no routing by regular
  // expression, no form parsing, no ranges and no compression.
  void take_head(httplib::Request& in) {
    HttpRequest& request = current->request;
    request.method = in.method;
    request.path = std::exchange(in.path, "/");
    request.parameters.assign(in.params.begin(), in.params.end());
    request.headers.reserve(in.headers.size());
    for (auto header = in.headers.begin(); header != in.headers.end();) {
      const std::string& name = request.headers.emplace_back(lowercase(header->first), header->second).first;
      const bool needed =
          name == "content-length" || name == "transfer-encoding" || name == "connection" || name == "expect";
      header = needed ? std::next(header) : in.headers.erase(header);
    }
    in.ranges.clear();
    const bool chunked = in.has_header("Transfer-Encoding");
    if (!chunked && !in.has_header("Content-Length")) in.set_header("Content-Length", "0");

    current->refusal = screen(request, options_);
    const size_t length =
        chunked ? kMaxInputBytes : parse_integer(request.header("content-length")).value_or(0);
    if (!current->refusal && length > kMaxHeaderBytes) {
      current->upload_bytes = length;
      if (uploads_.fetch_add(length) + length > kMaxUploadBytes)
        current->refusal = plain_response(503, "too many large requests at once");
    }
    current->connection.allow(current->refusal ? 1 : 2 * kMaxInputBytes);  // chunks have sizes between them
  }

  HttpResponse answer() {
    try {
      return handler_(current->request);
    } catch (const InputError& error) {
      return plain_response(400, error.what());
    } catch (const std::exception& error) {
      log_error(printable(error.what()));
      return plain_response(500, "internal error; the server's log has the cause");
    }
  }

  bool process(ConnectionStream& stream, bool& closing) {
    const auto setup = [this](httplib::Request& in) { take_head(in); };
    try {
#ifdef CPPHTTPLIB_VERSION_NUM
      return process_request(stream, "", 0, "", 0, false, closing, setup);
#else
      return process_request(stream, false, closing, setup);
#endif
    } catch (const std::exception& error) {
      log_error(printable(error.what()));
      return false;
    }
  }

  void serve(int socket) {
    Connection connection(socket);
    ConnectionStream stream(connection);
    for (bool closing = false; !closing && !stopping_ && connection.await_request();) {
      Visit visit{connection};
      visit.request.abandoned = [&] { return stopping_ || connection.hung_up(); };
      visit.request.stopping = CancelToken(stopping_);
      connection.allow(kMaxHeaderBytes);
      current = &visit;
      const bool answered = process(stream, closing);
      current = nullptr;
      uploads_ -= visit.upload_bytes;
      if (!connection.flush() || !answered) return;
      if (!visit.read_to_end) return connection.linger();
    }
  }

  ListenOptions options_;
  Listener::Handler handler_;
  std::atomic<bool> stopping_ = false;
  std::atomic<size_t> uploads_ = 0;
  std::optional<Acceptor> acceptor_;
};

Listener::Listener(const ListenOptions& options, Handler handler)
    : engine_(std::make_unique<Engine>(options, std::move(handler))) {}

Listener::~Listener() = default;

int Listener::port() const { return engine_->options().port; }

std::string Listener::url() const {
  const std::string& host = engine_->options().host;
  return fmt::format("http://{}:{}", host.find(':') == std::string::npos ? host : "[" + host + "]", port());
}

}  // namespace mcpworld::mcp
