#include "runtime/llm/http.h"

#include <fmt/format.h>
#include <httplib.h>

#include <csignal>
#include <ctime>
#include <future>

#include "runtime/base/embedded.h"
#include "runtime/base/file.h"
#include "runtime/base/text.h"

namespace mcpworld::llm {
namespace {

constexpr std::chrono::seconds kConnectTimeout{10};
constexpr int kMaxPort = 65535;

bool only(std::string_view text, std::string_view allowed) {
  return !text.empty() && text.find_first_not_of(allowed) == std::string_view::npos;
}

// A host name, an IPv4 address or a bracketed IPv6 one, with an optional port.
bool is_authority(std::string_view text) {
  if (const size_t colon = text.rfind(':'); colon != std::string_view::npos && !text.ends_with(']')) {
    const std::string_view digits = text.substr(colon + 1);
    const int64_t port = only(digits, "0123456789") ? parse_integer(digits).value_or(0) : 0;
    if (port < 1 || port > kMaxPort) return false;
    text = text.substr(0, colon);
  }
  if (text.starts_with('[') && text.ends_with(']'))
    return only(text.substr(1, text.size() - 2), "0123456789abcdef:");
  return only(text, "abcdefghijklmnopqrstuvwxyz0123456789.-_");
}

std::optional<double> leading_number(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return end != text.c_str() && number >= 0 ? std::optional(number) : std::nullopt;
}

std::optional<double> retry_after_seconds(const httplib::Response& response) {
  if (const auto milliseconds = leading_number(response.get_header_value("retry-after-ms")))
    return *milliseconds / 1000;
  const std::string value = response.get_header_value("retry-after");
  std::tm date{};
  if (strptime(value.c_str(), "%a, %d %b %Y %H:%M:%S", &date) == nullptr) return leading_number(value);
  return std::max(0.0, std::difftime(timegm(&date), std::time(nullptr)));
}

ProviderError transport_failure(httplib::Error error, const Url& url) {
  switch (error) {
    case httplib::Error::Connection:
    case httplib::Error::ConnectionTimeout:
      return {fmt::format("cannot connect to {}; check that it is running and reachable", url.origin), true};
    case httplib::Error::Read:
    case httplib::Error::Write: return {"the connection broke before the reply was whole", true};
    case httplib::Error::SSLConnection:
      return {fmt::format("no TLS connection to {}; a local server may want http://", url.origin), true};
    case httplib::Error::Canceled:
      return {fmt::format("the reply is larger than the limit of {} bytes", kMaxInputBytes), false};
    default: break;
  }
  // The rest are about certificates, under names that differ between versions of the library.
  return {fmt::format(
              "the TLS certificate of {} was not accepted ({}); SSL_CERT_FILE names the authorities to trust",
              url.origin, httplib::to_string(error)),
          false};
}

}  // namespace

Url Url::parse(std::string_view text, std::string_view source) {
  text = trim(text);
  while (text.ends_with('/')) text.remove_suffix(1);
  const std::string lower = lowercase(text);
  if (!lower.starts_with("http://") && !lower.starts_with("https://")) {
    throw InputError(fmt::format("{}: must start with http:// or https://, and name a host", source));
  }
  const size_t host = lower.find("//") + 2;
  const size_t path = std::min(lower.find('/', host), lower.size());
  const auto out_of_place = [](unsigned char c) { return c <= ' ' || c > '~' || c == '?' || c == '#'; };
  if (!is_authority(lower.substr(host, path - host)) || std::ranges::any_of(lower, out_of_place)) {
    throw InputError(fmt::format(
        "{}: must have the form http[s]://HOST[:PORT][/PATH], with no password or query", source));
  }
  return {lower.substr(0, path), std::string(text.substr(path))};
}

bool Url::exposed() const {
  const auto is_host = [&](const std::string& host) {
    return (origin + ":").starts_with("http://" + host + ":");
  };
  return origin.starts_with("http://") && !is_host("localhost") && !is_host("127.0.0.1") && !is_host("[::1]");
}

HttpResponse post_json(const Url& url, const Headers& headers, const std::string& body,
                       std::chrono::seconds timeout, CancelToken cancel) {
  std::signal(SIGPIPE, SIG_IGN);  // a peer that hangs up must not end the process
  httplib::Client client(url.origin);
  client.set_connection_timeout(std::min(timeout, kConnectTimeout));
  client.set_read_timeout(2 * timeout);  // the deadline below comes first
  client.set_write_timeout(2 * timeout);
  client.set_tcp_nodelay(true);

  HttpResponse result;
  httplib::Request request;
  request.method = "POST";
  request.path = url.path;
  request.headers = {{"Content-Type", "application/json"},
                     {"Accept", "application/json"},
                     {"User-Agent", fmt::format("mcp-world/{}", version())}};
  request.headers.insert(headers.begin(), headers.end());
  request.body = body;
  request.content_receiver = [&](const char* data, size_t size, uint64_t /*offset*/, uint64_t /*total*/) {
    return result.body.append(data, size).size() <= kMaxInputBytes;
  };

  httplib::Response response;
  httplib::Error error = httplib::Error::Success;
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  std::future<bool> sending =
      std::async(std::launch::async, [&] { return client.send(request, response, error); });
  bool late = false;
  while (sending.wait_for(kCancelPoll) != std::future_status::ready) {
    late = std::chrono::steady_clock::now() > deadline;
    if (late || cancel.requested()) client.stop();
  }
  cancel.throw_if_requested();
  if (late)
    throw ProviderError(fmt::format("no reply within {} s; --model-timeout allows more", timeout.count()),
                        true);
  if (!sending.get()) throw transport_failure(error, url);
  result.status = response.status;
  result.retry_after_seconds = retry_after_seconds(response);
  return result;
}

}  // namespace mcpworld::llm
