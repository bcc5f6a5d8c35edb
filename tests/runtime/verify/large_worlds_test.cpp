// Worlds far beyond brute force, and outside cases with known answers. Effort is counted in states.
#include <gmock/gmock.h>

#include "runtime/base/file.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/formats/sokoban.h"
#include "runtime/verify/verify.h"
#include "runtime/world/step.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace mcpworld::test {
namespace {

constexpr int kDoors = 10;

// Eleven rooms in a row, with a locked door between each two and a flag to reach in the last.
Spec rooms(int side, Movement movement, int (*room_of_key)(int door)) {
  Rng rng(side);
  Spec spec{.width = side, .height = side, .movement = movement};
  spec.legend = {{'#', "wall", "wall", false}, {'.', "floor", "floor"}};
  spec.tiles.assign(static_cast<size_t>(side) * side, 1);
  const int pitch = side / (kDoors + 1);
  const auto add = [&](const std::string& id, Components components, Pos pos) {
    spec.entities.push_back(
        {.id = id, .type = "thing", .asset = "gem", .components = components, .pos = pos});
    return static_cast<EntityId>(spec.entities.size() - 1);
  };
  add("agent", kHolder, {0, 0});
  for (int door = 0; door < kDoors; ++door) {
    const Pos doorway{(door + 1) * pitch, rng.below(side)};
    for (int y = 0; y < side; ++y) spec.tiles[y * side + doorway.x] = y == doorway.y ? 1 : 0;
    const EntityId key =
        add("key" + std::to_string(door), kPickable, {room_of_key(door) * pitch + 2, 1 + door * pitch});
    EntitySpec& lock = spec.entities[add("door" + std::to_string(door), kOpenable, doorway)];
    lock.flags = kLocked;
    lock.locked_by = key;
  }
  spec.rules = {rule(Check::on, {0, add("flag", kTransform, {side - 1, side - 1})})};
  return spec;
}

TEST(TenDoors, AreProvedAndEachIsNeededWhereverTheKeysLie) {
  for (const int side : {64, 128}) {
    for (const Movement movement : {Movement::grid, Movement::facing}) {
      for (const auto room_of_key : {+[](int door) { return door; }, +[](int) { return 0; }}) {
        const Report report = verify(rooms(side, movement, room_of_key), {.search = {.shortest = false}});
        ASSERT_TRUE(report.valid()) << describe(report);
        EXPECT_LT(report.solution.states, kDefaultBudget / 8);
        EXPECT_EQ(replay(*report.world, report.solution.plan).status, Status::won);
        EXPECT_EQ(std::ranges::count(report.gates, Verdict::yes, &Gate::needed), kDoors);
      }
    }
  }
}

TEST(TenDoors, AreRefutedInOnePassIfTheLastKeyIsOutOfReach) {
  const Report report =
      verify(rooms(64, Movement::grid, [](int door) { return door == kDoors - 1 ? kDoors : 0; }));
  EXPECT_THAT(report.solution.reason, testing::HasSubstr("key9 is behind door9, which it opens"));
  EXPECT_LT(report.solution.states, 64 * 64);
}

TEST(TenDoors, NeverCostMuchMoreThanTheBudget) {
  Spec spec = rooms(64, Movement::grid, [](int) { return 0; });
  spec.max_steps = 1500;
  const Report report = verify(spec, {.search = {.budget = 200'000}});
  EXPECT_TRUE(report.undecided());
  EXPECT_LT(report.solution.states, 220'000);
}

// Calls `visit` with each line of a file of known answers.
template <typename Visit>
void for_each_case(std::string_view name, const Visit& visit) {
  const std::optional<std::string> path = case_file(name);
  if (!path) GTEST_SKIP() << "MCP_WORLD_CASES is not set";
  const std::string text = read_text_file(*path);
  for (const std::string_view line : split_lines(text)) {
    if (!line.empty()) visit(Json::parse(line));
  }
}

TEST(KnownAnswers, VerdictsAndLengthsMatch) {
  for (const char* name : {"grid-worlds.jsonl", "scenes.jsonl"}) {
    for_each_case(name, [](const Json& known) {
      const Solution solution =
          verify(read_world(known[known["spec"].present() ? "spec" : "scene"])).solution;
      EXPECT_EQ(solution.verdict, *known["solvable"].boolean() ? Verdict::yes : Verdict::no) << known.dump();
      EXPECT_EQ(solution.rounds, known["shortest"].integer().value_or(0)) << known.dump();
      EXPECT_EQ(solution.optimal, *known["solvable"].boolean()) << known.dump();
    });
  }
}

TEST(KnownAnswers, MiniGridScenesAreSolvable) {
  for_each_case("minigrid-traces.jsonl", [](const Json& trace) {
    EXPECT_TRUE(verify(read_world(trace["scene"]), {.search = {.shortest = false}}).valid())
        << trace["scene"].dump();
  });
}

TEST(KnownAnswers, HardBoxobanLevelsGetShortestPlans) {
  const std::optional<std::string> path = case_file("boxoban-hard.txt");
  if (!path) GTEST_SKIP() << "MCP_WORLD_CASES is not set";
  for (const SokobanLevel& level : split_sokoban(read_text_file(*path))) {
    EXPECT_TRUE(verify(read_sokoban(level)).solution.optimal) << level.title;
  }
}

TEST(VerifyCommand, ExitsWithTheVerdict) {
  const std::string levels = "; fine\n######\n#@ $.#\n######\n\n; stuck\n######\n#$@ .#\n######\n";
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"verify", "-"});
    return run_built("mcp-world", arguments, levels);
  };
  const ProgramResult valid = run({"--level", "0", "--json"});
  EXPECT_EQ(valid.exit_code, 0) << valid.err;
  const Json report = Json::parse(valid.out);
  EXPECT_EQ(report["solvable"].text(), "yes");
  EXPECT_EQ(report["optimal"].boolean(), true);
  EXPECT_EQ(report["checks"][3]["name"].text(), "solvable");
  EXPECT_EQ(report["plan"][1], Json::parse(R"({"tool": "move", "arguments": {"direction": "right"}})"));
  EXPECT_EQ(run({"--level", "1"}).exit_code, 1);
  EXPECT_EQ(run({"--level", "2"}).exit_code, 2);
  EXPECT_EQ(run({"--level", "0", "--budget", "1"}).exit_code, 3);
  const ProgramResult all = run({"--all-levels"});
  EXPECT_EQ(all.exit_code, 1);
  EXPECT_THAT(all.out, testing::EndsWith("1 valid, 1 rejected, 0 undecided\n"));
  EXPECT_EQ(run_built("mcp-world", {"verify", "-"}, "{broken").exit_code, 2);
}

}  // namespace
}  // namespace mcpworld::test
