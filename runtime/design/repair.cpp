#include "runtime/design/repair.h"

#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/llm/find_json.h"

namespace mcpworld {
namespace {

constexpr size_t kMaxLoggedReplyBytes = 16 << 10;

std::vector<std::string> faults_in(const llm::Reply& reply, const Question& question) {
  if (!reply.usable()) return {std::string(reply.defect())};
  // Prose may quote a fragment before or after the answer, so the largest object counts.
  const llm::FoundJson found = llm::find_json(reply.text);
  Json answer;
  size_t largest = 0;
  for (const Json& value : found.values) {
    const size_t size = value.dump().size();
    if (!value.is_object() || size < largest) continue;
    answer = value;
    largest = size;
  }
  std::vector<std::string> faults = {"the reply holds no JSON object"};
  if (answer.present()) faults = question.judge(answer);
  if (!faults.empty() && found.faulty_bytes > largest) return {"the JSON is broken: " + found.fault};
  return faults;
}

}  // namespace

bool ask_until_accepted(const llm::Model& model, const Question& question, DesignLog& log,
                        const DesignWatcher& watch, CancelToken cancel) {
  log.model = model.name();
  llm::Conversation conversation{.system = question.instructions,
                                 .cache = question.stage == DesignStage::draw};
  conversation.add_text(question.request);
  for (int number = 1; number <= question.max_attempts; ++number) {
    const llm::Reply reply = model.complete(conversation, cancel);
    log.attempts.push_back({question.stage, number, question.max_attempts, faults_in(reply, question),
                            reply.text.substr(0, kMaxLoggedReplyBytes), reply.usage, reply.milliseconds});
    const DesignAttempt& attempt = log.attempts.back();
    if (watch) watch(attempt);
    if (attempt.errors.empty()) return true;
    conversation.add_reply(reply);
    conversation.add_text(
        fmt::format("That was rejected:\n- {}\nFix every fault, and reply with the whole JSON object again.",
                    join(attempt.errors, "\n- ")));
  }
  return false;
}

}  // namespace mcpworld
