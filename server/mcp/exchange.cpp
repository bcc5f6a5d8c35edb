#include "server/mcp/exchange.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/digest.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "server/mcp/outline.h"

namespace mcpworld::mcp {
namespace {

constexpr size_t kMaxMessageValues = 1'000'000;  // each takes many times its text in memory

void check_batch(const Json& batch, const Revision* revision) {
  if (revision == nullptr || !revision->batches) {
    throw RpcError(kInvalidRequest, "this protocol revision has no batches; send one message at a time");
  }
  if (batch.size() == 0 || batch.size() > kMaxBatch) {
    throw RpcError(kInvalidRequest, fmt::format("a batch holds 1 to {} messages", kMaxBatch));
  }
}

std::string internal_error(const Json& id, const std::exception& error) {
  log_error(fmt::format("internal error: {}", printable(error.what())));
  return error_message(id, {kInternalError, "internal error; the server's log has the cause"});
}

}  // namespace

Exchange::Exchange(const Server& server, Session& session, std::string_view text,
                   const MirrorHeaders* headers)
    : server_(server), session_(session), items_(1) {
  Json message;
  try {
    message = Json::parse(text, kMaxMessageValues);
    if (message.is_array()) check_batch(message, ambient_revision(session.agreed(), headers));
  } catch (const InputError& error) {
    items_[0].refusal = kParseError;
    items_[0].reply = error_message(Outline().add(text).id(), {kParseError, error.what()});
    return;
  } catch (const RpcError& error) {
    items_[0].refusal = error.code;
    items_[0].reply = error_message({}, error);
    return;
  }
  batch_ = message.is_array();
  if (batch_) items_ = std::vector<Item>(message.size());
  for (size_t i = 0; i < items_.size(); ++i) {
    Item& item = items_[i];
    const Json one = batch_ ? message[i] : message;
    try {
      admit(item, one, headers);
    } catch (const RpcError& error) {
      if (item.revision == nullptr || error.code == kMethodNotFound) item.refusal = error.code;
      item.reply = error_message(usable_id(one), error);
    } catch (const std::exception& error) {
      item.reply = internal_error(usable_id(one), error);
    }
  }
}

Exchange::~Exchange() {
  if (!cancellable_) return;
  const std::lock_guard lock(session_.mutex_);
  std::erase(session_.cancellable_, this);
}

void Exchange::admit(Item& item, const Json& message, const MirrorHeaders* headers) {
  const Request& request = item.request = read_request(message);
  if (!request.id.present()) {
    if (request.method == "notifications/cancelled") cancel_in_session(request.params["requestId"]);
    return;
  }
  if (request.params.has_value() && !request.params.is_object()) {
    throw RpcError(kInvalidParams, R"("params" must be an object)");
  }
  item.revision = &revision_of(request, session_.agreed(), headers);
  if (request.method == "tools/call") return admit_call(item);
  const Method method = find_method(request.method, *item.revision);
  if (method == nullptr) {
    throw RpcError(kMethodNotFound, fmt::format("no method {} in revision {}", in_quotes(request.method),
                                                item.revision->date));
  }
  if (request.method == "initialize") {
    if (batch_) throw RpcError(kInvalidRequest, "initialize must be sent alone, not in a batch");
    session_.agreed_ = item.revision;
  }
  item.method = method;
}

void Exchange::admit_call(Item& item) {
  const Json name = item.request.params["name"];
  const Tool* tool = server_.find_tool(name.string().value_or(""));
  if (tool == nullptr) throw_unknown("tool", name, names_of(server_.definition().tools));
  const Json arguments = item.request.params["arguments"];
  if (arguments.has_value() && !arguments.is_object()) {
    throw RpcError(kInvalidParams, R"("arguments" must be an object)");
  }
  item.tool = tool;
  try {
    item.arguments = tool->input.check(arguments);
    item.pace = tool->pace ? tool->pace(item.arguments) : Pace::quick;
  } catch (const Error& error) {
    item.arguments = arguments;
    item.complaint = fmt::format("Bad arguments for {}. {}", tool->name, error.what());
    item.pace = Pace::quick;
  }
}

void Exchange::cancel_in_session(const Json& id) {
  if (!id.has_value()) return;
  const std::lock_guard lock(session_.mutex_);
  for (Exchange* exchange : session_.cancellable_) {
    for (Item& item : exchange->items_) {
      if (item.request.id == id && item.request.method != "initialize") item.stop = item.cancelled = true;
    }
  }
}

void Exchange::make_cancellable() {
  const std::lock_guard lock(session_.mutex_);
  if (!std::exchange(cancellable_, true)) session_.cancellable_.push_back(this);
}

void Exchange::interrupt() {
  for (Item& item : items_) item.stop = true;
}

bool Exchange::needs_reply() const {
  return std::ranges::any_of(
      items_, [](const Item& item) { return item.request.id.present() || !item.reply.empty(); });
}

bool Exchange::calls_tool() const { return items_[0].tool != nullptr; }

bool Exchange::wants_progress() const {
  return std::ranges::any_of(items_, [](const Item& item) {
    return item.tool != nullptr && ProgressReporter::is_token(item.request.meta["progressToken"]);
  });
}

bool Exchange::is_stateless() const { return items_[0].revision != nullptr && items_[0].revision->stateless; }

bool Exchange::is_handshake() const {
  return items_[0].method != nullptr && items_[0].request.method == "initialize";
}

Pace Exchange::pace() const {
  if (!batch_) return items_[0].pace;
  const bool brief = std::ranges::all_of(items_, [](const Item& item) { return item.pace < Pace::slow; });
  return brief ? Pace::quick : Pace::slow;
}

std::string Exchange::run(const Caller& caller, const Notify& notify) {
  std::string replies;
  for (Item& item : items_) {
    if (item.reply.empty() && item.request.id.present()) item.reply = answer(item, caller, notify);
    if (item.cancelled || item.reply.empty()) continue;
    if (!batch_) return std::move(item.reply);
    replies += replies.empty() ? '[' : ',';
    replies += item.reply;
  }
  if (!replies.empty()) replies += ']';
  return replies;
}

std::string Exchange::answer(Item& item, const Caller& caller, const Notify& notify) const {
  try {
    if (item.tool != nullptr) return call_tool(item, caller, notify);
    JsonWriter out = begin_message(item.request.id);
    item.method({server_, *item.revision, item.request.params, caller}, out.begin_object("result"));
    return finish_result(item, out);
  } catch (const RpcError& error) {
    return error_message(item.request.id, error);
  } catch (const InputError& error) {
    return error_message(item.request.id, {kInvalidParams, error.what()});
  } catch (const std::exception& error) {
    return internal_error(item.request.id, error);
  }
}

std::string Exchange::call_tool(Item& item, const Caller& caller, const Notify& notify) const {
  const CancelToken cancel(item.stop);
  ProgressReporter reporter(item.request.meta["progressToken"], *item.revision, cancel, notify);
  const auto progress = [&](double done, double total, std::string_view text) {
    reporter.report(done, total, text);
  };
  try {
    cancel.throw_if_requested();
    const Call call{item.arguments, item.request.meta, cancel, progress, caller};
    if (item.complaint.empty()) return tool_reply(item, item.tool->handler(call), false);
    if (item.tool->on_bad_arguments) item.tool->on_bad_arguments(call);
    // A result rather than a protocol error in every revision, so that the model reads it and tries again.
    return tool_reply(item, {.text = item.complaint}, true);
  } catch (const Cancelled&) {
    return tool_reply(
        item, {.text = "Stopped unfinished, because the connection was closing. Send it again."}, true);
  } catch (const Error& error) {
    return tool_reply(item, {.text = item.complaint.empty() ? error.what() : item.complaint}, true);
  }
}

std::string Exchange::tool_reply(const Item& item, const ToolResult& result, bool is_error) const {
  JsonWriter out = begin_message(item.request.id);
  out.reserve(result.text.size() * 9 / 8 + result.structured.size() + 256);
  out.begin_object("result").begin_array("content");
  out.begin_object().field("type", "text").field("text", result.text).end_object();
  for (const Image& image : result.images) {
    out.begin_object().field("type", "image").field("mimeType", image.mime_type);
    out.field("data", base64_encode(image.bytes)).end_object();
  }
  out.end_array();
  if (is_error) out.field("isError", true);
  if (item.revision->structured && !result.structured.empty())
    out.key("structuredContent").raw(result.structured);
  return finish_result(item, out);
}

std::string Exchange::finish_result(const Item& item, JsonWriter& out) const {
  if (item.revision->stateless) {
    write_server_info(server_, out.field("resultType", "complete").begin_object("_meta").key(kServerInfoKey));
    out.end_object();
  }
  return out.end_object().end_object().take();
}

}  // namespace mcpworld::mcp
