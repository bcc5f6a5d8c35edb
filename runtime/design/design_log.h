// The record of a model's work on a world: each attempt with its faults, tokens and time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/llm/model.h"

namespace mcpworld {

enum class DesignStage : uint8_t { brief, draw };

struct DesignAttempt {
  DesignStage stage = DesignStage::brief;
  int number = 1;
  int limit = 1;
  std::vector<std::string> errors;  // none if it was accepted
  std::string reply;                // cut short if it is long
  llm::Usage usage;
  int64_t milliseconds = 0;

  // "draw 2/6: 3 faults; 1200 tokens in, 800 out, 4.1 s". It tells a player nothing of the world.
  std::string summary() const;
  // For the operator: the summary, then the errors, a line each, all safe for a terminal.
  std::string describe() const;
};

// Called as each attempt ends, on the designing thread.
using DesignWatcher = std::function<void(const DesignAttempt&)>;

struct DesignLog {
  std::string model;
  std::vector<DesignAttempt> attempts;
  bool drawn = false;    // the map is the model's own
  std::string fallback;  // what took over from the model, and why; safe to show to a player

  bool empty() const { return attempts.empty(); }
  // One object, with totals; the empty string for an empty log.
  std::string json() const;
};

}  // namespace mcpworld
