#include "clients/play/model/turn_record.h"

#include <fmt/format.h>

#include "clients/play/model/written_calls.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

constexpr size_t kMaxKeptBytes = 4096;
constexpr size_t kMaxKeptCalls = 256;
constexpr size_t kMaxShownCallBytes = 100;

// In a call of its own, which costs no tick: the model's calls may be none, or never reach a tool.
void send(Seat& seat, const std::string& turn) {
  seat.call("get_success", "{}", fmt::format(R"({{"mcp-world/turns":[{}]}})", turn));
}

}  // namespace

void record_turn(Seat& seat, std::string_view model, const llm::Reply& reply,
                 std::span<const llm::ToolCall> calls) {
  std::vector<std::string> described;
  for (const llm::ToolCall& call : calls.first(std::min(calls.size(), kMaxKeptCalls))) {
    described.push_back(printable(describe(call), kMaxKeptBytes));
  }
  const std::string_view text = std::string_view(reply.text).substr(0, kMaxKeptBytes);
  if (!text.empty()) seat.remark(text);
  std::string doing = calls.empty() ? "no action" : printable(join(described), kMaxShownCallBytes);
  if (!reply.usable()) doing = reply.defect();
  seat.remark(fmt::format("{} [{}]", doing, llm::describe_cost(reply.usage, reply.milliseconds)));

  JsonWriter turn;
  turn.begin_object().field("model", model).field("text", text);
  turn.field("thinking", std::string_view(reply.thinking).substr(0, kMaxKeptBytes))
      .key("calls")
      .array(described);
  llm::write_cost_members(turn, reply.usage, reply.milliseconds);
  send(seat, turn.end_object().take());
}

void record_failure(Seat& seat, std::string_view model, const llm::ProviderError& error) {
  send(seat,
       JsonWriter().begin_object().field("model", model).field("error", error.what()).end_object().take());
}

}  // namespace mcpworld::play
