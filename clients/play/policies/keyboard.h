#pragma once

#include <termios.h>

#include <optional>

#include "runtime/base/cancel.h"

namespace mcpworld::play {

// Standard input, a key at a time. A terminal neither echoes nor waits for Enter while this lives.
class Keyboard {
 public:
  // Beyond the bytes. The arrows are in the order of Dir.
  enum Key { kRight = 256, kDown, kLeft, kUp, kOther, kEnd };

  Keyboard();
  ~Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  // Throws Cancelled.
  int next(CancelToken cancel) const;

 private:
  std::optional<termios> saved_;
};

}  // namespace mcpworld::play
