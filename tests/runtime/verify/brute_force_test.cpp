// Every proof that the solver gives, against plain brute force over the step function.
#include <gtest/gtest.h>

#include <climits>
#include <cstdlib>

#include "runtime/base/text.h"
#include "runtime/formats/sokoban.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/verify/search/sokoban.h"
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
  if (!truth.shortest) return;
  // A scripted character leaves the search little to prune, so the budget may end before the proof does.
  const bool scripted = world.actors.size() > world.agents.size();
  EXPECT_TRUE(solution.optimal || scripted);
  EXPECT_TRUE(solution.optimal ? solution.rounds == truth.shortest : solution.rounds >= truth.shortest);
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

Spec random_level(Rng& rng) {
  std::string cells = "@$$$...";
  cells.append(rng.between(2, 6), '#').resize(25, ' ');
  rng.shuffle(cells);
  SokobanLevel level{.rows = {"#######", "#######"}};
  for (size_t row = 0; row < cells.size(); row += 5)
    level.rows.insert(level.rows.end() - 1, '#' + cells.substr(row, 5) + '#');
  return read_sokoban(level).spec;
}

// The search for the fewest moves prunes no corrals, so it is the judge of the two quicker ones.
TEST(Sokoban, PushingWithCorralsAndPullingAgreeWithTheFullSearch) {
  int won = 0;
  for (int seed = 0; seed < 30 * worlds_to_try() && !HasFailure(); ++seed) {
    Rng rng(seed);
    const World world(random_level(rng));
    const Problem problem(world, world.start, 0, kNoLimit);
    const GroundPlan ground(problem);
    Warehouse warehouse = Warehouse::of(problem, ground).value();
    std::optional<SearchEnd> truth;
    for (const PushGoal goal : {PushGoal::fewest_moves, PushGoal::any_plan, PushGoal::by_pulling}) {
      StateBudget budget(kDefaultBudget, {});
      Plan plan;
      const SearchEnd end = search_pushes(world.start, ground, warehouse, goal, kNoLimit, budget, plan);
      EXPECT_EQ(end, truth.value_or(end)) << write_sokoban(world.spec);
      EXPECT_EQ(problem.wins(plan, budget), end == SearchEnd::found) << write_sokoban(world.spec);
      truth = end;
    }
    won += truth == SearchEnd::found ? 1 : 0;
  }
  EXPECT_GE(won, 30);
}

TEST(Sokoban, BoxesWithPlacesOfTheirOwnAgreeWithBruteForce) {
  int won = 0;
  for (int seed = 0; seed < 3 * worlds_to_try() && !HasFailure(); ++seed) {
    Rng rng(seed);
    Spec spec = random_level(rng);
    spec.entities.erase(spec.entities.begin() + 1);  // leaves boxes 1 and 2, and targets from 3 on
    const Pos cell = spec.entities[3].pos;
    spec.rules = {rule(Check::on, {2, 4}), rule(Check::at, {1}, {cell.x, cell.y})};
    SCOPED_TRACE(write_spec(spec));
    const World world(std::move(spec));
    const Problem problem(world, world.start, 0, kNoLimit);
    ASSERT_TRUE(Warehouse::of(problem, GroundPlan(problem)));
    const Solution solution = solve(world, world.start);
    expect_agreement(world, solution, brute_force(world, 3000));
    won += solution.verdict == Verdict::yes ? 1 : 0;
  }
  EXPECT_GE(won, 5);
}

INSTANTIATE_TEST_SUITE_P(Worlds, AgainstBruteForce,
                         testing::Values(Flavour::grid, Flavour::cone, Flavour::facing, Flavour::sokoban,
                                         Flavour::company, Flavour::scripted));

}  // namespace
}  // namespace mcpworld::test
