#include "server/mcp/screening.h"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/file.h"
#include "runtime/base/text.h"

namespace mcpworld::mcp {
namespace {

std::string_view value_named(const NamedValues& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &NamedValues::value_type::first);
  return found != values.end() ? std::string_view(found->second) : "";
}

// "localhost:8000", "[::1]"
bool is_loopback_authority(std::string_view authority) {
  const size_t colon = authority.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && authority[colon] == ':') authority = authority.substr(0, colon);
  if (authority.starts_with('[') && authority.ends_with(']'))
    authority = authority.substr(1, authority.size() - 2);
  return is_loopback(authority);
}

bool is_allowed_origin(std::string_view origin, std::string_view host, const ListenOptions& options) {
  if (!origin.starts_with("http://") && !origin.starts_with("https://")) return false;
  const std::string_view authority = origin.substr(origin.find("//") + 2);
  return lowercase(authority) == lowercase(host) ||
         (options.local_origins && is_loopback_authority(authority));
}

}  // namespace

std::string_view HttpRequest::header(std::string_view lowercase_name) const {
  return value_named(headers, lowercase_name);
}

std::string_view HttpRequest::parameter(std::string_view name) const { return value_named(parameters, name); }

std::string_view HttpRequest::bearer_token() const {
  const std::string_view value = header("authorization");
  return lowercase(value.substr(0, 7)) == "bearer " ? trim(value.substr(7)) : "";
}

bool is_loopback(std::string_view host) {
  const std::string name = lowercase(host);
  if (name == "127.0.0.1" || name == "localhost" || name == "::1") return true;
  in_addr address{};
  return name.starts_with("127.") && printable(name) == name &&
         inet_pton(AF_INET, name.c_str(), &address) == 1;
}

HttpResponse plain_response(int status, std::string_view message) {
  return {.status = status, .content_type = "text/plain; charset=utf-8", .body = std::string(message) + '\n'};
}

HttpResponse body_too_large() {
  return plain_response(
      413, fmt::format("the body is larger than the limit of {} MiB; send less", kMaxInputBytes >> 20));
}

std::optional<HttpResponse> screen(const HttpRequest& request, const ListenOptions& options) {
  for (const std::string_view name : {"host", "origin", "content-length", "transfer-encoding"}) {
    if (std::ranges::count(request.headers, name, &NamedValues::value_type::first) > 1) {
      return plain_response(400, fmt::format("the {} header is given twice; keep one", name));
    }
  }
  const std::string_view host = request.header("host");
  if (is_loopback(options.host) && !is_loopback_authority(host)) {
    return plain_response(403, "this server answers only to localhost, 127.0.0.1 and [::1]");
  }
  if (const std::string_view origin = request.header("origin"); !origin.empty()) {
    if (!is_allowed_origin(origin, host, options))
      return plain_response(403, "pages of other sites may not call here");
  }
  const std::string_view length = request.header("content-length");
  const std::string_view transfer = request.header("transfer-encoding");
  if (length.find_first_not_of("0123456789") != std::string_view::npos ||
      (!transfer.empty() && (!length.empty() || lowercase(transfer) != "chunked"))) {
    return plain_response(400, "the body's length is unclear; send Content-Length as a number, or chunks");
  }
  constexpr int64_t kLimit = kMaxInputBytes;
  if (!length.empty() && parse_integer(length).value_or(kLimit + 1) > kLimit) return body_too_large();
  if (const std::string_view coding = request.header("content-encoding");
      !coding.empty() && coding != "identity") {
    return plain_response(415, "compressed bodies are not accepted");
  }
  return std::nullopt;
}

}  // namespace mcpworld::mcp
