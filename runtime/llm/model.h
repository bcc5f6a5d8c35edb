// A language model, whoever serves it: a conversation goes in, and one whole reply comes out.
//
//   Conversation conversation{.system = rules, .tools = tools};
//   conversation.add_text(observation);
//   const Reply reply = model.complete(conversation, cancel);
//   conversation.add_reply(reply);  // then add_result for each of reply.calls
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/base/cancel.h"
#include "runtime/base/error.h"
#include "runtime/base/json.h"
#include "runtime/base/json_writer.h"

namespace mcpworld::llm {

struct Tool {
  std::string name;
  std::string description;
  Json schema;  // of the arguments
};

struct ToolCall {
  std::string id;  // empty where the provider gives none
  std::string name;
  Json arguments;  // absent when what the model wrote is not a JSON object
};

struct Usage {
  int64_t input_tokens = 0;   // the cached ones included
  int64_t cached_tokens = 0;  // read from the provider's prompt cache
  int64_t output_tokens = 0;  // thinking included

  Usage& operator+=(const Usage& other);
};

// "1200 tokens in (900 cached), 80 out, 4.1 s"
std::string describe_cost(const Usage& usage, int64_t milliseconds);
// The three counts and "milliseconds", into an object that the caller has begun.
void write_cost_members(JsonWriter& out, const Usage& usage, int64_t milliseconds);

enum class Ending : uint8_t { complete, cut_off, refused };

struct Reply {
  std::string text;
  std::string thinking;         // as far as the provider shows it
  std::vector<ToolCall> calls;  // none unless the reply is complete
  Ending ending = Ending::complete;
  Usage usage;
  int64_t milliseconds = 0;  // retries included
  // The provider's own JSON for this turn, signatures and all, to be sent back untouched.
  std::string native;

  bool usable() const { return ending == Ending::complete && !(text.empty() && calls.empty()); }
  // For a reply that is not usable: "the reply was empty".
  std::string_view defect() const;
};

struct ToolResult {
  ToolCall call;
  std::string text;
  bool is_error = false;
};

// What the model is told at once, and its answer. Only the last turn has no answer.
struct Turn {
  std::vector<ToolResult> results;
  std::string text;
  std::string answer;  // Reply::native
};

// It only grows: a change to an earlier turn would void the provider's cache and the signatures
// of the thinking after it. To forget, start another.
struct Conversation {
  std::string system;
  std::vector<Tool> tools;
  bool cache = true;  // writing to a cache costs extra: turn it off for a single question
  std::vector<Turn> turns;

  void add_text(std::string_view text);
  void add_result(ToolResult result);
  // Leaves out a reply that is not usable, since providers reject empty and unfinished turns.
  void add_reply(const Reply& reply);

 private:
  Turn& open_turn();
};

// The service failed, as opposed to the model doing badly. The message never holds a key.
class ProviderError : public Error {
 public:
  ProviderError(const std::string& message, bool transient) : Error(message), transient_(transient) {}

  // Whether the same request may work later: true of overload, false of a bad key.
  bool transient() const { return transient_; }

 private:
  bool transient_;
};

class Model {
 public:
  virtual ~Model() = default;

  // "PROVIDER:NAME".
  virtual std::string name() const = 0;
  // Safe to call from several threads at once. Throws ProviderError or Cancelled.
  virtual Reply complete(const Conversation& conversation, CancelToken cancel) const = 0;
};

}  // namespace mcpworld::llm
