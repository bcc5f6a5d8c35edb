#include "server/mcp/client.h"

#include <fmt/format.h>

#include <csignal>
#include <future>

#include "runtime/base/digest.h"
#include "runtime/base/embedded.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "server/mcp/channel.h"
#include "server/mcp/jsonrpc.h"

namespace mcpworld::mcp {
namespace {

constexpr std::chrono::seconds kSlowHandshake(5);

// Continues the open object of `out` with the members of another.
void splice_members(JsonWriter& out, std::string_view object) {
  object = trim(object);
  if (object.size() < 2) return;
  if (const std::string_view members = trim(object.substr(1, object.size() - 2)); !members.empty())
    out.raw(members);
}

}  // namespace

std::string Channel::cancellation(int64_t id) {
  return fmt::format(R"({{"jsonrpc":"2.0","method":"notifications/cancelled","params":{{"requestId":{}}}}})",
                     id);
}

void Channel::report_progress(const Json& notification, const CallOptions& options) {
  if (!options.progress || notification["method"].string() != "notifications/progress") return;
  const Json params = notification["params"];
  options.progress(params["progress"].number().value_or(0), params["total"].number().value_or(0),
                   params["message"].string().value_or(""));
}

Client Client::spawn(const std::vector<std::string>& argv, const Revision& revision,
                     std::optional<std::chrono::seconds> patience) {
  std::unique_ptr<Channel> channel = child_channel(argv);
  const int child = channel->process_id();
  // On a thread, since a read blocks on a child that prints half a line.
  std::future<Client> client =
      std::async(std::launch::async, [&] { return Client(std::move(channel), revision); });
  const auto start = std::chrono::steady_clock::now();
  const auto silent_for = [&](std::chrono::seconds time) {
    return client.wait_until(start + time) != std::future_status::ready;
  };
  if ((!patience || *patience > kSlowHandshake) && silent_for(kSlowHandshake))
    log_warning("the server has not answered the MCP handshake yet; still waiting");
  if (patience && silent_for(*patience)) {
    kill(-child, SIGKILL);
    throw Error(
        fmt::format("the server did not answer the MCP handshake in {} s; its command must speak MCP on "
                    "standard input and output",
                    patience->count()));
  }
  return client.get();
}

Client Client::spawn_shell(const std::string& command_line, const Revision& revision) {
  return spawn({"/bin/sh", "-c", command_line}, revision);
}

Client Client::connect(const std::string& url, const std::string& token, const Revision& revision) {
  return {http_channel(url, token), revision};
}

Client::Client(std::unique_ptr<Channel> channel, const Revision& revision)
    : channel_(std::move(channel)), revision_(&revision) {
  if (revision.stateless) {
    instructions_ = request("server/discover")["instructions"].text();
    return;
  }
  JsonWriter params;
  params.begin_object().field("protocolVersion", revision.date).key("capabilities").raw("{}");
  params.begin_object("clientInfo").field("name", "mcp-play").field("version", version()).end_object();
  const Json result = request("initialize", params.end_object().str());
  revision_ = find_revision(result["protocolVersion"].text());
  if (revision_ == nullptr) {
    throw Error("the server speaks an unknown revision of MCP, " +
                in_quotes(result["protocolVersion"].text()));
  }
  instructions_ = result["instructions"].text();
  constexpr std::string_view kMethod = "notifications/initialized";
  channel_->send(
      {0, kMethod, "", begin_message().field("method", kMethod).end_object().take(), *revision_, {}});
}

Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

int Client::process_id() const { return channel_->process_id(); }

Json Client::request(std::string_view method, std::string_view params, const CallOptions& options) {
  if (options.cancel != nullptr && *options.cancel) throw Cancelled();
  const int64_t id = channel_->next_id();
  JsonWriter out = begin_message();
  splice_members(out.field("id", id).field("method", method).begin_object("params"), params);
  if (revision_->stateless || options.progress || !options.meta.empty()) {
    splice_members(out.begin_object("_meta"), options.meta);
    if (options.progress) out.field("progressToken", id);
    if (revision_->stateless) out.field(kVersionKey, revision_->date).key(kCapabilitiesKey).raw("{}");
    out.end_object();
  }
  Outgoing message{id, method, "", out.end_object().end_object().take(), *revision_, options};
  // In JSON text a line break can only be white space, and on stdio it would end the message.
  for (size_t at = 0; (at = message.text.find('\n', at)) != std::string::npos;) message.text[at] = ' ';
  if (revision_->stateless)
    message.name = Json::parse(params)[method == "resources/read" ? "uri" : "name"].text();

  const Json response = channel_->send(message);
  if (const Json error = response["error"]; error.has_value()) {
    throw RemoteError(static_cast<int>(error["code"].integer().value_or(0)),
                      printable(error["message"].text(), 2000));
  }
  return response["result"];
}

CallResult Client::call(std::string_view tool, std::string_view arguments, const CallOptions& options) {
  JsonWriter params;
  params.begin_object()
      .field("name", tool)
      .key("arguments")
      .raw(arguments.empty() ? "{}" : arguments)
      .end_object();
  const Json reply = request("tools/call", params.str(), options);
  CallResult result{.is_error = reply["isError"].boolean().value_or(false),
                    .structured = reply["structuredContent"]};
  for (const Json block : reply["content"]) {
    if (block["type"].string() == "text") {
      if (!result.text.empty()) result.text += '\n';
      result.text += block["text"].string().value_or("");
    } else if (block["type"].string() == "image") {
      result.images.push_back({base64_decode(block["data"].text()).value_or(""), block["mimeType"].text()});
    }
  }
  return result;
}

std::vector<Json> Client::list_tools() {
  constexpr int kMaxPages = 1000;
  std::vector<Json> tools;
  std::string params = "{}";
  for (int page = 0; page < kMaxPages; ++page) {
    const Json result = request("tools/list", params);
    for (const Json tool : result["tools"]) tools.push_back(tool);
    if (!result["nextCursor"].is_string()) return tools;
    params = JsonWriter().begin_object().field("cursor", result["nextCursor"]).end_object().take();
  }
  throw Error("the server's list of tools does not end");
}

}  // namespace mcpworld::mcp
