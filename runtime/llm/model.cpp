#include "runtime/llm/model.h"

namespace mcpworld::llm {

Usage& Usage::operator+=(const Usage& other) {
  input_tokens += other.input_tokens;
  cached_tokens += other.cached_tokens;
  output_tokens += other.output_tokens;
  return *this;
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
