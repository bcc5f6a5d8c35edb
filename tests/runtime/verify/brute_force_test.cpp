// Every proof that the solver gives, against plain brute force over the step function.
#include <gtest/gtest.h>

#include <climits>
#include <cstdlib>

#include "runtime/base/text.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/verify/verify.h"
#include "runtime/world/step.h"
#include "tests/runtime/verify/random_worlds.h"

namespace mcpworld::test {
namespace {

// MCP_WORLD_SOAK=100 tries a hundred times as many worlds.
int worlds_to_try() {
  const char* soak = std::getenv("MCP_WORLD_SOAK");
  return 100 * static_cast<int>(parse_integer(soak != nullptr ? soak : "1").value_or(1));
}

void expect_agreement(const World& world, const Solution& solution, const Truth& truth) {
  if (solution.verdict == Verdict::no) {
    EXPECT_FALSE(truth.shortest) << solution.reason;
    EXPECT_FALSE(solution.reason.empty());
  }
  if (truth.shortest || truth.none_within == INT_MAX) {
    EXPECT_NE(solution.verdict, Verdict::unknown);
  }
  if (solution.verdict != Verdict::yes) return;
  EXPECT_EQ(replay(world, solution.plan).status, Status::won);
  EXPECT_GT(solution.rounds, truth.none_within);
  if (truth.shortest) {
    EXPECT_TRUE(solution.optimal);
    EXPECT_EQ(solution.rounds, truth.shortest);
  }
}

class AgainstBruteForce : public testing::TestWithParam<Flavour> {};

TEST_P(AgainstBruteForce, VerdictsAndLengthsAgree) {
  int won = 0;
  int refuted = 0;
  for (int seed = 0; seed < worlds_to_try() && !HasFailure(); ++seed) {
    Rng rng(seed, static_cast<uint64_t>(GetParam()));
    const Report report = verify(random_spec(GetParam(), rng), {.search = {.budget = 2'000'000}});
    if (!report.check(Stage::well_formed).ok || !report.check(Stage::placement).ok) continue;
    SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << write_spec(report.world->spec));
    const Truth truth = brute_force(*report.world, 3000);
    expect_agreement(*report.world, report.solution, truth);
    won += truth.shortest ? 1 : 0;
    refuted += truth.none_within == INT_MAX ? 1 : 0;
  }
  EXPECT_GE(std::min(won, refuted), 5);
}

// Mid-game states have what no start has: things in hand, stacked, or under the agent.
TEST_P(AgainstBruteForce, SolvesFromStatesMetInPlay) {
  for (int seed = 0; seed < worlds_to_try() / 2 && !HasFailure(); ++seed) {
    Rng rng(seed, 100 + static_cast<uint64_t>(GetParam()));
    const Report report = verify(random_spec(GetParam(), rng), {.search = {.budget = 1}});
    if (!report.check(Stage::well_formed).ok || !report.check(Stage::placement).ok) continue;
    World world = *report.world;
    if (!world.spec.max_steps) world.max_steps = kMaxSteps;
    world.start = random_play(world, 60, rng);
    if (world.start.status != Status::running) continue;
    SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << write_spec(world.spec));
    expect_agreement(world, solve(world, world.start, {.budget = 2'000'000}), brute_force(world, 3000));
  }
}

INSTANTIATE_TEST_SUITE_P(Worlds, AgainstBruteForce,
                         testing::Values(Flavour::grid, Flavour::cone, Flavour::facing, Flavour::sokoban,
                                         Flavour::company, Flavour::scripted));

}  // namespace
}  // namespace mcpworld::test
