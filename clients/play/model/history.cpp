#include "clients/play/model/history.h"

#include <fmt/format.h>

#include "clients/play/model/written_calls.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

constexpr size_t kRecapCalls = 12;
constexpr size_t kRecapCallBytes = 120;
constexpr size_t kRecapResultBytes = 600;
constexpr size_t kRecapWordsBytes = 2000;

}  // namespace

bool History::needs_fresh_start() const {
  return conversation_.turns.empty() || replies_ >= max_replies_ || bytes_ > kMaxConversationBytes;
}

void History::start_afresh(std::string_view observation) {
  conversation_.turns.clear();
  replies_ = 0;
  bytes_ = 0;
  if (!latest_calls_.empty())
    add_text("You are partway through the game. Your latest calls:\n" + join(latest_calls_, "\n"));
  if (!last_words_.empty()) add_text("You last said: " + last_words_);
  add_text(fmt::format("You observe:\n{}", observation));
}

void History::add_reply(const llm::Reply& reply) {
  conversation_.add_reply(reply);
  if (!reply.usable()) return;
  bytes_ += reply.native.size();
  ++replies_;
  if (!reply.text.empty()) last_words_ = printable(reply.text, kRecapWordsBytes);
}

void History::add_result(llm::ToolResult result, bool native) {
  const std::string call = printable(describe(result.call), kRecapCallBytes);
  latest_calls_.push_back(fmt::format("- {}: {}", call, printable(result.text, kRecapResultBytes)));
  if (latest_calls_.size() > kRecapCalls) latest_calls_.pop_front();
  if (!native)
    return add_text(fmt::format("{} of {}:\n{}", result.is_error ? "Error" : "Result", call, result.text));
  bytes_ += result.text.size();
  conversation_.add_result(std::move(result));
}

void History::add_text(std::string_view text) {
  bytes_ += text.size();
  conversation_.add_text(text);
}

}  // namespace mcpworld::play
