#include "tests/mock_provider/mock_provider.h"

#include <fmt/format.h>
#include <httplib.h>

#include "runtime/base/error.h"
#include "tests/mock_provider/service.h"

extern char** environ;

namespace mcpworld::test {
namespace {

const Service& service_for(std::string_view format) {
  if (format == "anthropic") return kAnthropicService;
  if (format == "gemini") return kGeminiService;
  require(format == "openai", "the format must be anthropic, gemini or openai");
  return kOpenAiService;
}

}  // namespace

struct MockProvider::Server {
  Server(const Service& service, Json script, std::string key)
      : service(service), script(std::move(script)), key(std::move(key)) {}

  void answer(const httplib::Request& request, httplib::Response& response) {
    const auto send = [&](int status, const std::string& body) {
      response.status = status;
      response.set_content(body, "application/json");
    };
    const auto fail = [&](int status, const std::string& message) {
      send(status, service.error(status, message));
    };
    const HeaderOf header = [&](const char* name) { return request.get_header_value(name); };
    const Json body = Json::try_parse(request.body).value_or(Json());

    std::unique_lock lock(mutex);
    requests.push_back(body);
    if (!key.empty() && service.key(header) != key) {
      return fail(service.bad_key_status, "Incorrect API key provided: " + service.key(header));
    }
    try {
      require(header("Content-Type").starts_with("application/json"), "the body must be JSON");
      service.check(body, header);
      require(replies < script.size(), "the mock's script has no more replies");
    } catch (const InputError& error) {
      return fail(400, error.what());
    }

    const Json entry = script[replies++];
    if (entry["hang"].present()) stopping.wait(lock, [&] { return stopped; });
    for (const Json& value : entry["headers"]) response.set_header(std::string(value.key()), value.text());
    const int status = static_cast<int>(entry["status"].integer().value_or(200));
    if (entry["body"].present())
      return send(status, entry["body"].is_string() ? entry["body"].text() : entry["body"].dump());
    if (status != 200) return fail(status, entry["message"].text());
    send(status, service.reply(body, entry, replies));
  }

  const Service& service;
  Json script;
  std::string key;
  httplib::Server http;
  std::thread thread;
  int port = 0;

  std::mutex mutex;
  std::condition_variable stopping;
  bool stopped = false;
  size_t replies = 0;
  std::vector<Json> requests;
};

MockProvider::MockProvider(std::string_view format, std::string_view script, std::string key)
    : server_(std::make_unique<Server>(service_for(format), Json::parse(script), std::move(key))) {
  httplib::Server& http = server_->http;
  http.Post(server_->service.path_pattern,
            [this](const httplib::Request& request, httplib::Response& response) {
              server_->answer(request, response);
            });
  http.set_tcp_nodelay(true);
  http.set_keep_alive_max_count(1);  // so that stopping waits for no idle connection
  server_->port = http.bind_to_any_port("127.0.0.1");
  if (server_->port <= 0) throw Error("the mock provider found no free port");
  server_->thread = std::thread([&http] { http.listen_after_bind(); });
  while (!http.is_running()) std::this_thread::yield();
}

MockProvider::~MockProvider() {
  {
    const std::lock_guard lock(server_->mutex);
    server_->stopped = true;
  }
  server_->stopping.notify_all();
  server_->http.stop();
  server_->thread.join();
}

std::string MockProvider::url() const { return fmt::format("http://127.0.0.1:{}", server_->port); }

std::vector<Json> MockProvider::requests() const {
  const std::lock_guard lock(server_->mutex);
  return server_->requests;
}

void clear_provider_variables() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry)
    names.emplace_back(*entry, std::strcspn(*entry, "="));
  for (const std::string& name : names) {
    if (name.starts_with("ANTHROPIC_") || name.ends_with("_API_KEY") || name.ends_with("_BASE_URL"))
      unsetenv(name.c_str());
  }
}

}  // namespace mcpworld::test
