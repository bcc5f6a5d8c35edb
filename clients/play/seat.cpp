#include "clients/play/seat.h"

#include "clients/play/command.h"
#include "runtime/base/text.h"

namespace mcpworld::play {

Seat::Seat(Table& table, std::string handle) : table_(table), handle_(std::move(handle)) {
  const Json first =
      table_.host.expect("observe", one_argument("episode", handle_), {.cancel = &table_.stop});
  handle_ = first["episode"].text();
  agent_ = first["agent"].text();
  alone_ = !first["pending"].present();
  take_standing(first);
  observation_ = first;
  const std::lock_guard lock(table_.watching);
  table_.watcher.on_observation(first);
}

mcp::CallResult Seat::send(std::string_view tool, const Json& arguments, const std::string& meta) {
  cancel().throw_if_requested();
  JsonWriter out;
  out.begin_object();
  for (const Json argument : arguments) {
    if (argument.key() != "episode") out.field(argument.key(), argument);
  }
  // Only a wait is cut short: an action that was sent is seen through, so that the tick reported is true.
  const std::atomic<bool>* cancel = arguments["wait_seconds"].present() ? &table_.stop : nullptr;
  mcp::CallResult result =
      table_.host.client().call(tool, out.field("episode", handle_).end_object().str(), {meta, {}, cancel});
  if (!result.is_error) take_standing(result.structured);
  return result;
}

mcp::CallResult Seat::submit(std::string_view tool, std::string_view arguments, const std::string& meta) {
  if (!is_play_tool(tool)) return {true, "There is no tool " + in_quotes(tool) + "."};
  const Json parsed = Json::try_parse(arguments).value_or(Json());
  if (!parsed.is_object()) return {true, "The arguments must be a JSON object."};
  mcp::CallResult result = send(tool, parsed, meta);
  if (result.is_error) {
    // Another seat may have ended the game.
    if (!alone_) send("get_success", {}, "");
  } else if (is_action_tool(tool)) {
    observation_ = {};
    report_actions(tool, parsed, result.structured);
    if (result.structured["observation"].is_object()) take_observation(result.structured["observation"]);
    if (watched() && !pending_) observation();
  } else if (tool == "observe" && !parsed["x"].present() && !parsed["y"].present()) {
    take_observation(result.structured);
  }
  return result;
}

mcp::CallResult Seat::await_round() {
  while (true) {
    mcp::CallResult result = submit("observe", pending_ ? R"({"wait_seconds":20})" : "{}");
    if (result.is_error) throw Error(result.text);
    if (!pending_ || !running()) return result;
    remark("waiting for the other seats");
  }
}

mcp::CallResult Seat::call(std::string_view tool, std::string_view arguments, const std::string& meta) {
  mcp::CallResult result = submit(tool, arguments, meta);
  return pending_ && running() && !result.is_error ? await_round() : result;
}

const Json& Seat::observation() {
  if (!observation_.present()) await_round();
  return observation_;
}

void Seat::take_standing(const Json& result) {
  if (!result["status"].is_string()) return;
  status_ = result["status"].text();
  tick_ = static_cast<int>(result["tick"].integer().value_or(0));
  reward_ = result["reward"].number().value_or(0);
  pending_ = result["pending"].boolean().value_or(pending_);
}

void Seat::take_observation(const Json& observation) {
  if (pending_ && running()) return;
  observation_ = observation;
  const std::lock_guard lock(table_.watching);
  if (!pending_action_.empty()) {
    const Json last = observation["last_action"];
    table_.watcher.on_step({agent_, tick_, std::exchange(pending_action_, ""), last["ok"].boolean() != false,
                            last["reason"].text()});
  }
  report_messages(observation);
  if (watched()) table_.watcher.on_observation(observation);
}

void Seat::report_actions(std::string_view tool, const Json& arguments, const Json& result) {
  const bool several = tool == "act";
  const size_t count = several ? result["results"].size() : 1;
  const std::lock_guard lock(table_.watching);
  for (size_t i = 0; i < count; ++i) {
    const Json outcome = several ? result["results"][i] : result;
    std::string action = several ? describe_call(outcome["tool"].text(), arguments["actions"][i]["arguments"])
                                 : describe_call(tool, arguments);
    if (pending_) {
      pending_action_ = std::move(action);
      return;
    }
    const bool ok = outcome["ok"].boolean() != false;
    table_.watcher.on_step({agent_, tick_ - static_cast<int>(count - 1 - i), std::move(action), ok,
                            outcome[ok ? "effect" : "reason"].text()});
  }
  report_messages(result);
}

void Seat::report_messages(const Json& result) {
  if (std::exchange(heard_up_to_, tick_) == tick_) return;
  for (const Json message : result["messages"]) table_.watcher.on_message(agent_, tick_, message);
}

void Seat::remark(std::string_view text) {
  const std::lock_guard lock(table_.watching);
  table_.watcher.on_remark(agent_, text);
}

void Seat::prompt(std::string_view text) {
  const std::lock_guard lock(table_.watching);
  table_.watcher.on_prompt(agent_, text);
}

}  // namespace mcpworld::play
