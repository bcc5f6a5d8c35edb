#include "server/mcp/negotiation.h"

#include <fmt/format.h>

#include "runtime/base/digest.h"
#include "runtime/base/text.h"

namespace mcpworld::mcp {
namespace {

const Revision* find_with_handshake(std::string_view date) {
  const Revision* revision = find_revision(date);
  return revision != nullptr && !revision->stateless ? revision : nullptr;
}

void check_header(std::string_view header, std::string_view sent, std::string_view in_body) {
  if (sent == in_body) return;
  throw RpcError(kHeaderMismatch,
                 fmt::format("the {} header is {}; it must repeat the body's {}", header,
                             sent.empty() ? "missing" : in_quotes(sent), in_quotes(in_body)));
}

std::string decoded_name(std::string_view header) {
  constexpr std::string_view kOpen = "=?base64?";
  if (header.size() < kOpen.size() + 2 || !header.starts_with(kOpen) || !header.ends_with("?=")) {
    return std::string(header);
  }
  const auto decoded = base64_decode(header.substr(kOpen.size(), header.size() - kOpen.size() - 2));
  if (!decoded) throw RpcError(kHeaderMismatch, "the Mcp-Name header is not valid base64");
  return *decoded;
}

// The specification fixes the order of these checks.
const Revision& stateless_revision(const Request& request, const MirrorHeaders* headers) {
  const std::optional<std::string_view> date = request.meta[kVersionKey].string();
  if (!date || !request.meta[kCapabilitiesKey].is_object()) {
    throw RpcError(kInvalidParams,
                   fmt::format(R"(params._meta needs "{}":"{}" and "{}":{{}}; or use an earlier )"
                               "revision, and send initialize first",
                               kVersionKey, kRevisions[0].date, kCapabilitiesKey));
  }
  if (headers != nullptr) check_header("MCP-Protocol-Version", headers->version, *date);
  const Revision* revision = find_revision(*date);
  if (revision == nullptr || !revision->stateless) {
    JsonWriter data;
    data.begin_object().field("requested", printable(*date, 200)).begin_array("supported");
    for (const Revision& known : kRevisions) {
      if (known.stateless) data.value(known.date);
    }
    throw RpcError(kUnsupportedVersion, "unsupported protocol version " + in_quotes(*date),
                   data.end_array().end_object().take());
  }
  if (headers == nullptr) return *revision;
  check_header("Mcp-Method", headers->method, request.method);
  if (request.method == "tools/call" || request.method == "prompts/get" ||
      request.method == "resources/read") {
    const Json name = request.params[request.method == "resources/read" ? "uri" : "name"];
    check_header("Mcp-Name", decoded_name(headers->name), name.text());
  }
  return *revision;
}

}  // namespace

const Revision* ambient_revision(const Revision* agreed, const MirrorHeaders* headers) {
  if (headers == nullptr) return agreed;
  if (!headers->version.empty()) return find_with_handshake(headers->version);
  return agreed != nullptr ? agreed : &kFirstWithHttp;
}

const Revision& revision_of(const Request& request, const Revision* agreed, const MirrorHeaders* headers) {
  if (request.meta[kVersionKey].present() || request.method == "server/discover") {
    return stateless_revision(request, headers);
  }
  const Revision* ambient = ambient_revision(agreed, headers);
  const bool may_come_first =
      headers == nullptr && (request.method == "initialize" || request.method == "ping");
  if (ambient == nullptr && !may_come_first) return stateless_revision(request, headers);
  if (request.method == "initialize") ambient = find_with_handshake(request.params["protocolVersion"].text());
  return ambient != nullptr ? *ambient : kNewestWithHandshake;
}

}  // namespace mcpworld::mcp
