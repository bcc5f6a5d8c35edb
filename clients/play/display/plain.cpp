#include <fmt/format.h>

#include <cstdio>

#include "clients/play/display/board.h"
#include "clients/play/display/displays.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

class PlainDisplay : public Narrator {
 public:
  using Narrator::Narrator;

  void on_prompt(std::string_view agent, std::string_view text) override { on_remark(agent, text); }

 private:
  void show(const Json& observation) override {
    const std::string objective = printable(observation["objective"].text());
    if (!std::exchange(drawn_, true)) {
      Memory memory;
      memory.take_in(observation);
      fmt::print("{}", plain_board(memory, memory.named(observation["agent"].text())));
    }
    if (objectives_.insert(objective).second)
      tell(Tone::plain, "Objective of " + printable(observation["agent"].text()) + ": " + objective);
  }

  void tell(Tone, std::string line) override {
    fmt::print("{}\n", line);
    std::fflush(stdout);
  }

  bool drawn_ = false;
  std::set<std::string> objectives_;
};

}  // namespace

std::unique_ptr<Watcher> plain_display(std::set<std::string, std::less<>> people) {
  return std::make_unique<PlainDisplay>(std::move(people));
}

}  // namespace mcpworld::play
