// A suite: groups of tasks, each a brief, a prompt or a spec with a run of seeds. docs/evaluation.md
// describes the file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/base/json.h"

namespace mcpworld::play {

inline constexpr int kMaxSuiteTasks = 10'000;
inline constexpr size_t kMaxSuiteLabelBytes = 60;  // of a name, a family or a difficulty

struct Group {
  std::string family;
  std::string difficulty;
  std::string kind;  // "brief", "prompt" or "spec"
  Json source;       // that field's value
  int64_t seed = 0;  // of its first task
  int count = 1;
  std::optional<int> step_limit;
  std::vector<std::string> pins;  // none, or each task's world id
};

struct SuiteTask {
  std::string key;  // "keys/hard/3"
  size_t group = 0;
  int64_t seed = 0;
  std::string pin;  // or empty
};

struct Suite {
  std::string origin;  // for messages: the file, or the built-in name
  std::string name;
  std::vector<Group> groups;
  std::vector<SuiteTask> tasks;
  Json document;
};

enum class Pins : uint8_t { keep, discard };

std::vector<std::string_view> built_in_suites();

// Both throw InputError with every fault, each with its place.
Suite read_suite(std::string_view text, const std::string& origin, Pins pins = Pins::keep);
Suite load_suite(const std::string& name_or_path);

// The suite's file with these world ids, one for each task, as its pins.
std::string pinned_text(const Suite& suite, const std::vector<std::string>& worlds);

}  // namespace mcpworld::play
