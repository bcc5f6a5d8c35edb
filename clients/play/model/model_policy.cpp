#include "clients/play/model/model_policy.h"

#include <fmt/format.h>

#include "clients/play/model/briefing.h"
#include "clients/play/model/history.h"
#include "clients/play/model/turn_record.h"
#include "clients/play/model/written_calls.h"

namespace mcpworld::play {
namespace {

constexpr int kMaxNudges = 2;
constexpr int kMaxCount = 1'000'000;

// One seat's episode.
class Agent {
 public:
  Agent(const llm::Model& model, const AgentOptions& options, Seat& seat)
      : model_(model), options_(options), seat_(seat), history_(briefing(seat, options), options.history) {}

  std::string play() {
    int idle_replies = 0;
    for (int asked = 0; seat_.running(); ++asked) {
      if (asked == options_.max_calls) return fmt::format("the budget of {} model calls is spent", asked);
      // Not straight after a nudge, which would be lost.
      if (idle_replies == 0 && history_.needs_fresh_start())
        history_.start_afresh(run({"", "observe", Json::parse("{}")}).text);
      if (!seat_.running()) break;

      const llm::Reply reply = ask();
      const std::vector<llm::ToolCall> calls = calls_in(reply);
      record_turn(seat_, model_.name(), reply, calls);
      history_.add_reply(reply);
      if (calls.empty()) {
        const std::string_view fault = reply.usable() ? "the reply held no action" : reply.defect();
        if (++idle_replies > kMaxNudges)
          return fmt::format("the model did not act in {} replies in a row: {}", idle_replies, fault);
        for (const llm::ToolCall& call : reply.calls)
          history_.add_result({call, "Not available now.", true}, true);
        history_.add_text(nudge(fault, options_));
      } else if (options_.plan_ahead) {
        return run_blind(calls);
      } else {
        idle_replies = 0;
        run_with_feedback(calls, !reply.calls.empty());
      }
    }
    return "";
  }

 private:
  llm::Reply ask() {
    try {
      return model_.complete(history_.conversation(), seat_.cancel());
    } catch (const llm::ProviderError& error) {
      record_failure(seat_, model_.name(), error);
      throw;
    }
  }

  std::vector<llm::ToolCall> calls_in(const llm::Reply& reply) const {
    if (!reply.usable()) return {};
    const bool written = reply.calls.empty() && (options_.text_actions || options_.plan_ahead);
    std::vector<llm::ToolCall> calls = written ? read_written_calls(reply.text) : reply.calls;
    if (!options_.plan_ahead) return calls;
    calls = unpack_acts(calls);
    std::erase_if(calls, [](const llm::ToolCall& call) { return !is_action_tool(call.name); });
    return calls;
  }

  llm::ToolResult run(const llm::ToolCall& call) {
    const std::string arguments = call.arguments.present() ? offered_members(call.arguments) : "";
    mcp::CallResult result = seat_.call(call.name, arguments);
    const std::string& handle = seat_.handle();
    for (size_t at = 0; !handle.empty() && (at = result.text.find(handle, at)) != std::string::npos;)
      result.text.erase(at, handle.size());
    if (result.is_error) seat_.remark(fmt::format("{} failed: {}", describe(call), result.text));
    return {call, result.text, result.is_error};
  }

  void run_with_feedback(const std::vector<llm::ToolCall>& calls, bool native) {
    for (const llm::ToolCall& call : calls) {
      if (seat_.running()) history_.add_result(run(call), native);
    }
  }

  // One action at a time, since `act` would stop at the first refusal.
  std::string run_blind(const std::vector<llm::ToolCall>& plan) {
    for (const llm::ToolCall& call : plan) {
      if (seat_.running()) run(call);
    }
    return seat_.running() ? "the model's plan ended without a win" : "";
  }

  const llm::Model& model_;
  const AgentOptions& options_;
  Seat& seat_;
  History history_;
};

class ModelPolicy : public Policy {
 public:
  ModelPolicy(std::shared_ptr<const llm::Model> model, const AgentOptions& options)
      : model_(std::move(model)), options_(options) {}

  std::string play(Seat& seat) const override { return Agent(*model_, options_, seat).play(); }

 private:
  std::shared_ptr<const llm::Model> model_;
  AgentOptions options_;
};

}  // namespace

void declare_agent_options(Command& command, AgentOptions& options) {
  command.flag("--plan-ahead", options.plan_ahead, "The model gives one whole plan, which runs blind");
  command.flag("--text-actions", options.text_actions,
               "For a model with no tool calling: it writes its actions out");
  command
      .option("--max-calls", options.max_calls,
              fmt::format("Stop after this many calls to the model (default {})", options.max_calls))
      .range(1, kMaxCount)
      .value_name("N");
  command
      .option("--history", options.history,
              fmt::format("Replies after which the model's conversation starts afresh (default {})",
                          options.history))
      .range(1, kMaxCount)
      .value_name("N");
}

PolicyPointer make_model_policy(std::shared_ptr<const llm::Model> model, const AgentOptions& options) {
  return std::make_shared<ModelPolicy>(std::move(model), options);
}

}  // namespace mcpworld::play
