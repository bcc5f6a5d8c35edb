#include "clients/play/display/narrator.h"

#include <fmt/format.h>

#include <utility>

#include "runtime/base/text.h"

namespace mcpworld::play {

void Narrator::on_observation(const Json& observation) {
  if (!follows(observation["agent"].text())) return;
  followed_.insert(observation["agent"].text());
  several_ = observation["pending"].present();
  show(observation);
}

void Narrator::on_step(const Step& step) {
  if (!follows(step.agent)) return;
  std::string line =
      fmt::format("{:4} {}{}{}", step.tick, several_ ? step.agent : "", several_ ? ": " : "", step.action);
  const bool talks = step.action.starts_with("say ");
  if (!step.ok || (!step.account.empty() && !talks))
    line = fmt::format("{:<24} {}{}", line, step.ok ? "" : "Refused: ", step.account);
  tell(!step.ok ? Tone::refusal : talks ? Tone::talk : Tone::plain, printable(line));
}

void Narrator::on_message(std::string_view listener, int tick, const Json& message) {
  if (!follows(listener) || followed_.contains(message["from"].text())) return;  // then it was told as a step
  if (std::exchange(talk_tick_, tick) != tick) talk_.clear();
  const std::string audience = message["private"].boolean() == true ? " to " + std::string(listener) : "";
  const std::string line =
      fmt::format("{:4} {} says{}: {}", tick, message["from"].text(), audience, message["text"].dump());
  if (talk_.insert(line).second) tell(Tone::talk, printable(line));
}

void Narrator::on_remark(std::string_view agent, std::string_view text) {
  if (!follows(agent)) return;
  for (const std::string_view line : split_lines(text)) {
    if (!trim(line).empty())
      tell(Tone::remark, printable(fmt::format("     {}| {}", several_ ? agent : "", line)));
  }
}

}  // namespace mcpworld::play
