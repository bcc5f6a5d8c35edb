#include "clients/play/policies/keyboard.h"

#include <poll.h>
#include <unistd.h>

#include <string_view>

#include "server/mcp/lines.h"

namespace mcpworld::play {
namespace {

constexpr int kEscape = 27;
constexpr int kEndOfText = 4;  // Ctrl-D

std::optional<int> next_byte() {
  if (!mcp::wait_for_events(STDIN_FILENO, POLLIN, 50)) return std::nullopt;
  unsigned char byte = 0;
  return read(STDIN_FILENO, &byte, 1) == 1 && byte != kEndOfText ? byte : int{Keyboard::kEnd};
}

}  // namespace

Keyboard::Keyboard() {
  termios mode{};
  if (tcgetattr(STDIN_FILENO, &mode) != 0) return;
  saved_ = mode;
  mode.c_lflag &= ~(ICANON | ECHO);
  mode.c_cc[VMIN] = 1;
  mode.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

Keyboard::~Keyboard() {
  if (saved_) tcsetattr(STDIN_FILENO, TCSANOW, &*saved_);
}

int Keyboard::next(CancelToken cancel) const {
  std::optional<int> byte;
  while (!(byte = next_byte())) cancel.throw_if_requested();
  if (*byte != kEscape) return *byte;
  if (!next_byte()) return kOther;  // else it was the "[" or "O" of a sequence, which ends in a letter or "~"
  while ((byte = next_byte()) && *byte < '@') continue;
  const size_t arrow = std::string_view("CBDA").find(static_cast<char>(byte.value_or(0)));
  return arrow == std::string_view::npos ? kOther : kRight + static_cast<int>(arrow);
}

}  // namespace mcpworld::play
