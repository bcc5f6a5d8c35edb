// A playing model's conversation, kept within bounds. Old turns cannot be cut from one (see
// llm::Conversation), so a full one gives way to a new one that opens with a recap.
#pragma once

#include <deque>

#include "runtime/llm/model.h"

namespace mcpworld::play {

inline constexpr size_t kMaxConversationBytes = 256 << 10;

class History {
 public:
  History(llm::Conversation briefing, int max_replies)
      : conversation_(std::move(briefing)), max_replies_(max_replies) {}

  const llm::Conversation& conversation() const { return conversation_; }

  // True at first, too.
  bool needs_fresh_start() const;
  void start_afresh(std::string_view observation);

  void add_reply(const llm::Reply& reply);
  // A call that was not `native` is answered in plain text.
  void add_result(llm::ToolResult result, bool native);
  void add_text(std::string_view text);

 private:
  llm::Conversation conversation_;
  int max_replies_;
  int replies_ = 0;
  size_t bytes_ = 0;
  std::deque<std::string> latest_calls_;  // with their results
  std::string last_words_;
};

}  // namespace mcpworld::play
