#pragma once

#include <string_view>

#include "runtime/base/json.h"

namespace mcpworld::play {

struct Step {
  std::string_view agent;
  int tick = 0;        // after it
  std::string action;  // "move up"
  bool ok = true;
  std::string account;  // what came of it, or why it was refused; may be empty
};

// Is told what happens at the seats. Calls come from several threads, but one at a time.
// All text is as the server or a model wrote it, so not yet safe to print.
class Watcher {
 public:
  virtual ~Watcher() = default;

  // Whether it wants to see the board after every action; that slows play.
  virtual bool draws() const { return false; }
  // A result of `observe`: the first of each seat, and with `draws` every one.
  virtual void on_observation(const Json& /*observation*/) {}
  virtual void on_step(const Step& /*step*/) {}
  // One of the messages that `listener` heard.
  virtual void on_message(std::string_view /*listener*/, int /*tick*/, const Json& /*message*/) {}
  // A line from the seat's policy, such as a model's words.
  virtual void on_remark(std::string_view /*agent*/, std::string_view /*text*/) {}
  // Shows this seat's view and a line that asks its player for input.
  virtual void on_prompt(std::string_view /*agent*/, std::string_view /*text*/) {}
};

}  // namespace mcpworld::play
