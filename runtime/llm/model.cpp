#include "runtime/llm/model.h"

#include <fmt/format.h>

namespace mcpworld::llm {

Usage& Usage::operator+=(const Usage& other) {
  input_tokens += other.input_tokens;
  cached_tokens += other.cached_tokens;
  output_tokens += other.output_tokens;
  return *this;
}

std::string describe_cost(const Usage& usage, int64_t milliseconds) {
  const std::string cached = usage.cached_tokens > 0 ? fmt::format(" ({} cached)", usage.cached_tokens) : "";
  return fmt::format("{} tokens in{}, {} out, {:.1f} s", usage.input_tokens, cached, usage.output_tokens,
                     static_cast<double>(milliseconds) / 1000);
}

void write_cost_members(JsonWriter& out, const Usage& usage, int64_t milliseconds) {
  out.field("input_tokens", usage.input_tokens).field("cached_tokens", usage.cached_tokens);
  out.field("output_tokens", usage.output_tokens).field("milliseconds", milliseconds);
}

std::string_view Reply::defect() const {
  switch (ending) {
    case Ending::cut_off: return "the reply was cut off at the token limit";
    case Ending::refused: return "the reply was a refusal";
    case Ending::complete: break;
  }
  return "the reply was empty";
}

Turn& Conversation::open_turn() {
  if (turns.empty() || !turns.back().answer.empty()) turns.emplace_back();
  return turns.back();
}

void Conversation::add_text(std::string_view text) {
  std::string& said = open_turn().text;
  if (!said.empty()) said += "\n\n";
  said += text;
}

void Conversation::add_result(ToolResult result) { open_turn().results.push_back(std::move(result)); }

void Conversation::add_reply(const Reply& reply) {
  if (reply.usable()) open_turn().answer = reply.native;
}

}  // namespace mcpworld::llm
