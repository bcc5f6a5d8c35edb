// A tool, declared once: its entry in `tools/list` and the check of its arguments both derive from this.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/cancel.h"
#include "runtime/base/json.h"
#include "server/mcp/schema.h"

namespace mcpworld::mcp {

enum class Transport : uint8_t { stdio, http };

// Who is asking. On HTTP the identity is whatever the router gave for the URL and token.
struct Caller {
  Transport transport = Transport::stdio;
  std::string identity;
};

// `total` is 0 when unknown. May be called often and from any thread: reports are thinned out, and
// dropped when the client asked for none or `done` has not risen.
using Progress = std::function<void(double done, double total, std::string_view message)>;

struct Call {
  Json arguments;  // has passed the tool's `input` check
  Json meta;       // the request's `_meta`, or absent
  CancelToken cancel;
  Progress progress;  // always callable
  const Caller& caller;
};

struct Image {
  std::string bytes;  // not yet base64
  std::string mime_type = "image/png";
};

struct ToolResult {
  std::string text;
  std::string structured;  // a JSON object as text; needed exactly when the tool has an `output`
  std::vector<Image> images;
};

// How a call is scheduled. On stdio, calls take effect and are answered in the order sent, except as
// said here.
enum class Pace : uint8_t {
  quick,        // runs on the thread that read it
  independent,  // quick, and cannot depend on an unanswered call, so it may pass one that takes long
  slow,         // computes on a worker; should watch `cancel`
  waiting,      // blocks on a thread of its own until others act, so later calls pass it; must watch `cancel`
};

struct Annotations {
  bool read_only = false;
  bool destructive = false;
  bool idempotent = false;
  bool open_world = false;
};

struct Tool {
  std::string name;
  std::string title;
  std::string description;
  Schema input = Schema::object({});
  std::optional<Schema> output;
  Annotations annotations;
  std::string meta;  // the declaration's `_meta`: a JSON object as text, or empty
  // Decides from the checked arguments; without it every call is quick.
  std::function<Pace(const Json& arguments)> pace;
  // Runs on many threads at once. An Error that it throws becomes an `isError` result with that
  // message; any other exception is logged and answered as an internal error.
  std::function<ToolResult(const Call&)> handler;
  // Optional: runs in the handler's place, with the arguments as sent, when they fail the check.
  std::function<void(const Call&)> on_bad_arguments;
};

}  // namespace mcpworld::mcp
