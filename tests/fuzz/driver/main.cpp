// libFuzzer's entry points. `fuzzer TARGET CORPUS [FLAGS]` adds the target's seeds to the folder
// CORPUS and fuzzes it; with files in place of the folder, it runs each once.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "runtime/base/file.h"
#include "tests/fuzz/targets/mutator.h"

namespace {

using namespace mcpworld;

const test::FuzzTarget* target = nullptr;
std::optional<test::Mutator> mutator;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const auto targets = test::fuzz_targets();
  const auto named = std::ranges::find(targets, *count > 2 ? (*arguments)[1] : "", &test::FuzzTarget::name);
  if (named == targets.end()) {
    for (const test::FuzzTarget& known : targets) fmt::print("{}\n", known.name);
    std::exit(*count == 1 ? 0 : 2);
  }
  target = &*named;
  const test::Inputs seeds = target->seeds();
  mutator.emplace(seeds);
  const std::string corpus = (*arguments)[2];
  for (size_t i = 0; i < seeds.size() && std::filesystem::is_directory(corpus); ++i)
    write_file(fmt::format("{}/seed-{}", corpus, i), seeds[i]);
  // libFuzzer would take the target's name for a path.
  (*arguments)[1] = (*arguments)[0];
  ++*arguments;
  --*count;
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  Rng rng(seed);
  if (rng.percent(30)) return LLVMFuzzerMutate(data, size, max_size);
  return mutator->mutate({reinterpret_cast<char*>(data), size}, rng)
      .copy(reinterpret_cast<char*>(data), max_size);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  target->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
