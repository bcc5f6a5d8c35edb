#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "clients/play/command.h"
#include "clients/play/policies/keyboard.h"
#include "clients/play/policies/policies.h"
#include "runtime/base/text.h"
#include "runtime/world/action.h"
#include "runtime/world/limits.h"

namespace mcpworld::play {
namespace {

constexpr char kHelp[] = "arrows or wasd move, 1-9 or e choose, space waits, : types a command, q quits";

// What works from here, other than moves.
std::vector<std::string> choices_in(const Json& observation) {
  std::vector<std::string> choices;
  for (const Json action : observation["available"]) {
    std::string text = action.text();
    for (const Json held : observation["holding"]) {
      if (text == "place " + held.text()) text += " here";
    }
    if (!text.starts_with("move ") && text != "wait") choices.push_back(std::move(text));
  }
  // Putting a thing on the floor is the least likely wish.
  std::ranges::sort(choices, {}, [](const std::string& text) {
    return std::pair(text == "place" || text.ends_with(" here"), text);
  });
  for (const Json action : observation["actions"]) {
    if (action["parameters"].size() == 0) choices.push_back("use " + action["name"].text());
  }
  choices.resize(std::min<size_t>(choices.size(), 9));
  return choices;
}

// What to type for a custom action that has arguments: `:use vote TARGET`.
std::string usage_of(const Json& action) {
  std::string usage = ":use " + action["name"].text();
  for (const Json parameter : action["parameters"]) {
    std::vector<std::string> choices;
    for (const Json choice : parameter["choices"]) choices.push_back(choice.text());
    usage += " <" + (choices.empty() ? parameter["name"].text() : join(choices, "|")) + ">";
  }
  return usage;
}

std::string_view move_for(int key, bool facing) {
  const size_t letter =
      key < Keyboard::kRight ? std::string_view("dsaw").find(static_cast<char>(key)) : key - Keyboard::kRight;
  constexpr std::array<std::string_view, 4> kFacing = {"turn_right", "", "turn_left", "forward"};
  return letter >= 4 ? "" : facing ? kFacing[letter] : kMoveNames[letter];
}

class HumanPolicy : public Policy {
 public:
  std::string play(Seat& seat) const override {
    while (seat.running()) {
      const std::optional<std::string> command = ask(seat);
      if (!command) return "the player has quit";
      try {
        const ToolCall call = read_command(*command, seat.observation()["actions"]);
        if (const mcp::CallResult result = seat.call(call.tool, call.arguments); result.is_error)
          seat.remark(result.text);
      } catch (const InputError& error) {
        seat.remark(error.what());
      }
    }
    return "";
  }

 private:
  std::optional<std::string> ask(Seat& seat) const {
    const Json observation = seat.observation();
    const std::vector<std::string> choices = choices_in(observation);
    std::string menu;
    for (size_t i = 0; i < choices.size(); ++i) menu += fmt::format("{} {}   ", i + 1, choices[i]);
    for (const Json action : observation["actions"]) {
      if (action["parameters"].size() > 0) menu += usage_of(action) + "   ";
    }
    const std::lock_guard turn(turn_);
    while (true) {
      seat.prompt(menu + '\n' + kHelp);
      const int key = keyboard_.next(seat.cancel());
      if (key == 'q' || key == Keyboard::kEnd) return std::nullopt;
      if (key == ' ') return "wait";
      const std::string_view move = move_for(key, observation["movement"].string() == "facing");
      if (!move.empty()) return std::string(move);
      if (const size_t choice = key == 'e' ? 0 : key - '1'; choice < choices.size()) return choices[choice];
      if (std::string line = key == ':' ? read_line(seat) : ""; !line.empty()) return line;
    }
  }

  std::string read_line(Seat& seat) const {
    std::string line;
    while (true) {
      if (seat.watched()) seat.prompt(":" + line + "_");
      const int key = keyboard_.next(seat.cancel());
      if (key == '\n' || key == '\r' || key == Keyboard::kEnd) return line;
      if (key == Keyboard::kOther) return "";
      if (key == '\b' || key == 127) {
        while (!line.empty() && (line.back() & 0xC0) == 0x80) line.pop_back();
        if (!line.empty()) line.pop_back();
      } else if (key < Keyboard::kRight && line.size() < 2 * kMaxSpeechBytes) {
        line += static_cast<char>(key);
      }
    }
  }

  Keyboard keyboard_;
  mutable std::mutex turn_;  // several people share the keyboard
};

}  // namespace

PolicyPointer human_policy() { return std::make_shared<HumanPolicy>(); }

}  // namespace mcpworld::play
