// The ways in which outside text enters the product, each as a function that takes any bytes.
// libFuzzer (driver/) and the ordinary test (replay_test.cpp) call the same ones.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/generate/brief.h"
#include "runtime/world/world.h"

namespace mcpworld::test {

using Inputs = std::vector<std::string>;

struct FuzzTarget {
  std::string_view name;
  // Returns for any input, accepted or refused. Whatever it throws is a finding.
  void (*run)(std::string_view input);
  // Inputs to start from, out of the project's own examples.
  Inputs (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();

// Small, so that a fuzzer spends its time on many worlds rather than on one.
inline constexpr int64_t kFuzzBudget = 20'000;

void fuzz_world(std::string_view input);
void fuzz_brief(std::string_view input);
void fuzz_prompt(std::string_view input);
void fuzz_rpc(std::string_view input);

// The paths, in order, of a folder of the checkout's files whose names have that ending.
std::vector<std::string> source_files(std::string_view folder, std::string_view ending);

Inputs spec_seeds();
Inputs scene_seeds();
Inputs sokoban_seeds();
Inputs brief_seeds();
Inputs prompt_seeds();
Inputs rpc_seeds();

inline void insist(bool holds, std::string_view property) {
  if (!holds) throw std::logic_error("untrue: " + std::string(property));
}

// The spec, written out, is well formed and reads back equal.
void check_round_trip(const Spec& spec);

}  // namespace mcpworld::test
