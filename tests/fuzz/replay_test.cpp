// The fuzz targets without libFuzzer: on all that it has found, and on seeded changes of the seeds.
#include <gtest/gtest.h>

#include "runtime/base/file.h"
#include "tests/fuzz/targets/mutator.h"

namespace mcpworld::test {
namespace {

class Fuzz : public testing::TestWithParam<size_t> {
 protected:
  const FuzzTarget& target_ = fuzz_targets()[GetParam()];
};

TEST_P(Fuzz, WhatWasFoundStaysMended) {
  for (const std::string& path : source_files("tests/fuzz/findings", "." + std::string(target_.name)))
    EXPECT_NO_THROW(target_.run(read_file(path))) << path;
}

TEST_P(Fuzz, SeedsAndChangesOfThemBreakNoProperty) {
  constexpr int kInputs = 60;
  const Inputs seeds = target_.seeds();
  ASSERT_FALSE(seeds.empty());
  const Mutator mutator(seeds);
  Rng rng(1);
  for (int i = 0; i < kInputs; ++i) {
    std::string input = rng.pick(seeds);
    for (int changes = i % 4; changes > 0; --changes) input = mutator.mutate(input, rng);
    EXPECT_NO_THROW(target_.run(input)) << input;
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzz, testing::Range<size_t>(0, fuzz_targets().size()),
                         [](const auto& test) { return std::string(fuzz_targets()[test.param].name); });

}  // namespace
}  // namespace mcpworld::test
