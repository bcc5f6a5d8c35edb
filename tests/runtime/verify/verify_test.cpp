// The four checks and what the report says, on worlds small enough to see through.
#include "runtime/verify/verify.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runtime/base/text.h"
#include "runtime/world/step.h"
#include "tests/support/sketch.h"

namespace mcpworld::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string thing(std::string_view id, int x, int y, std::string_view components,
                  std::string_view more = "") {
  return fmt::format("{{'id': '{}', 'asset': 'gem', 'x': {}, 'y': {}, 'components': ['transform'{}{}]{}{}}}",
                     id, x, y, components.empty() ? "" : ", ", components, more.empty() ? "" : ", ", more);
}
std::string agent(int x, int y) { return thing("agent", x, y, "'holder'"); }
std::string clause(std::string_view check, std::string_view args) {
  return fmt::format("{{'check': '{}', 'args': [{}]}}", check, args);
}

Report report_on(const std::vector<std::string>& map, std::initializer_list<std::string> entities,
                 const std::string& rules, const std::string& extra = "", const VerifyOptions& options = {}) {
  return verify(read_world(sketch_text(map, join(entities), rules, extra)), options);
}

// agent, key, door, gem in a row; or with the key past the door.
Report corridor(int key_x, const std::string& extra = "", const VerifyOptions& options = {}) {
  return report_on(
      {"........"},
      {agent(0, 0), thing("key", key_x, 0, "'pickable'"),
       thing("door", 4, 0, "'openable'", "'locked_by': 'key'"), thing("gem", 7, 0, "'pickable'")},
      clause("is_held", "'gem'"), extra, options);
}

std::vector<std::string> gates_of(const Report& report) {
  std::vector<std::string> gates;
  gates.reserve(report.gates.size());
  for (const Gate& gate : report.gates) {
    gates.push_back(fmt::format("{} {}", report.world->entity(gate.entity).id, name_of(gate.needed)));
  }
  return gates;
}

TEST(Verify, ProvesAShortestPlanAndThatTheDoorIsNeeded) {
  const Report report = corridor(2);
  ASSERT_TRUE(report.valid()) << describe(report);
  EXPECT_EQ(report.solution.rounds, 10);  // six moves, two picks, a toggle and a drop
  EXPECT_TRUE(report.solution.optimal);
  EXPECT_EQ(replay(*report.world, report.solution.plan).status, Status::won);
  EXPECT_THAT(gates_of(report), ElementsAre("door yes"));
  EXPECT_EQ(report.difficulty->depth, 3);
  EXPECT_EQ(report.difficulty->grade, Grade::easy);
}

TEST(Verify, SaysWhyInADesignersWords) {
  EXPECT_THAT(corridor(6).solution.reason, HasSubstr("key is behind door, which it opens"));
  const std::string gem = thing("gem", 4, 0, "'pickable'");
  const std::string held = clause("is_held", "'gem'");
  const std::string lever =
      thing("lever", 5, 0, "'toggleable'", "'controls': [{'cells': [[2, 0]], 'tile': '='}]");
  EXPECT_THAT(report_on({"..~..."}, {agent(0, 0), gem}, held).solution.reason,
              HasSubstr("gem is cut off by water"));
  EXPECT_THAT(report_on({"..~..."}, {agent(0, 0), gem, lever}, held).solution.reason,
              HasSubstr("which it bridges"));
  EXPECT_THAT(
      report_on({"......"}, {agent(0, 0), gem}, held + "," + clause("not_held", "'gem'")).solution.reason,
      HasSubstr("cannot hold at once"));
  EXPECT_THAT(report_on({"......"}, {agent(0, 0), gem, thing("coin", 1, 0, "'pickable'")},
                        held + "," + clause("is_held", "'coin'"))
                  .solution.reason,
              HasSubstr("there is room for 1"));
}

TEST(Verify, ListsEachClauseThatCanNeverHold) {
  const Report report =
      report_on({"..~.."},
                {agent(0, 0), thing("gem", 4, 0, "'pickable'"),
                 thing("door", 1, 0, "'openable'", "'color': 'red', 'flags': ['is_locked']")},
                clause("is_toggled", "'gem'") + "," + clause("is_open", "'door'"));
  EXPECT_THAT(report.check(Stage::solvable).faults,
              ElementsAre(HasSubstr("gem is not toggleable"), HasSubstr("type \"key\" and color \"red\"")));
  EXPECT_THAT(verify(read_world("#######\n#$    #\n# @$..#\n#     #\n#######")).solution.reason,
              HasSubstr("box_1 at (1,1) cannot be pushed"));
}

TEST(Verify, FindsByExperimentWhyEveryWayOfPlayingFails) {
  const std::string lever =
      thing("lever", 1, 0, "'toggleable'", "'controls': [{'entity': 'a'}, {'entity': 'b'}]");
  EXPECT_THAT(report_on({"......"},
                        {agent(0, 0), lever, thing("a", 3, 0, "'openable'"),
                         thing("b", 4, 0, "'openable'", "'flags': ['is_open']")},
                        clause("is_toggled", "'lever'") + "," + clause("at", "'agent', 5, 0"))
                  .solution.reason,
              AllOf(HasSubstr(": \"agent is at (5,0)\" is never met"),
                    HasSubstr("could be won if b started closed")));
  EXPECT_THAT(
      report_on({"....."}, {agent(0, 0), thing("rock", 1, 0, "'pushable'")}, clause("at", "'agent', 4, 0"))
          .solution.reason,
      HasSubstr("without rock, which is in the way at (1,0)"));
  EXPECT_THAT(report_on({"..."}, {agent(0, 0)}, clause("at", "'agent', 2, 0"),
                        "'fail_when': [" + clause("at", "'agent', 1, 0") + "]")
                  .solution.reason,
              HasSubstr("if \"agent is at (1,0)\" did not lose it"));
}

TEST(Verify, NamesAMisplacedObjectOfASceneWhereTheFileHasIt) {
  const Report report = verify(
      read_world(R"({"grid_size": 5, "agent_spawn": {"pos": [0, 0]}, "objective": {"type": "reach_goal"},
      "objects": [{"type": "wall", "pos": [1, 2]}, {"type": "wall", "pos": [2, 2]}, {"type": "goal", "pos": [2, 2]}]})"));
  EXPECT_THAT(report.check(Stage::placement).faults,
              ElementsAre(HasSubstr("agent_spawn: (0,0) is wall"), HasSubstr("objects[2]: (2,2) is wall")));
}

TEST(Verify, KeepsToAStatedMaxSteps) {
  EXPECT_TRUE(corridor(2, "'max_steps': 10").valid());
  const Report one_short = corridor(2, "'max_steps': 9");
  EXPECT_EQ(one_short.solution.verdict, Verdict::no);
  EXPECT_THAT(one_short.solution.reason, AllOf(HasSubstr("max_steps (9)"), HasSubstr("10 rounds")));
  EXPECT_THAT(corridor(2, "'max_steps': 3").solution.reason, HasSubstr("at least 6 moves"));
}

TEST(Verify, RaisesADefaultMaxStepsThatThePlanExceeds) {
  std::string to_and_fro;
  for (int lap = 0; lap < 5; ++lap)
    to_and_fro += clause("at", "'agent', 2, 0") + "," + clause("at", "'agent', 0, 0") + ",";
  const Report report =
      report_on({"..."}, {agent(0, 0)}, clause("in_order", to_and_fro + clause("at", "'agent', 1, 0")));
  EXPECT_EQ(report.solution.rounds, 21);
  EXPECT_EQ(report.world->max_steps, 63);
  EXPECT_EQ(replay(*report.world, report.solution.plan).status, Status::won);
}

TEST(Verify, ListsEveryPlacementFaultWithACellOfItsOwn) {
  const Report report = report_on({"..^#", "...."},
                                  {agent(0, 0), thing("gem", 2, 0, "'pickable'"),
                                   thing("coin", 0, 0, "'pickable'"), thing("star", 9, 9, "'pickable'")},
                                  clause("is_held", "'gem'"));
  EXPECT_FALSE(report.valid() || report.undecided());
  EXPECT_THAT(describe_faults(report),
              AllOf(HasSubstr("entities[1] \"gem\": (2,0) is lava; the nearest free cell is (1,0)"),
                    HasSubstr("(0,0) is taken by \"agent\"; the nearest free cell is (0,1)"),
                    HasSubstr("outside the map")));
}

TEST(Verify, AnAgentOrABoxMayStartOnAMarkButNotOnABlocker) {
  const auto placed = [](std::string_view upper, std::string_view lower) {
    return report_on({"...."}, {agent(0, 0), thing("upper", 2, 0, upper), thing("lower", 2, 0, lower)},
                     clause("at", "'agent', 1, 0"))
        .check(Stage::placement)
        .ok;
  };
  EXPECT_TRUE(placed("'pushable'", "'surface'"));
  EXPECT_TRUE(placed("'holder'", "'holder'"));
  EXPECT_FALSE(placed("'holder'", "'holder', 'blocking'"));
  EXPECT_FALSE(placed("'pushable'", "'openable'"));
  EXPECT_FALSE(placed("'holder'", "'pickable'"));
  EXPECT_FALSE(placed("'surface'", "'toggleable'"));
}

TEST(Verify, RejectsAWorldThatIsWonAtTheStart) {
  const Report report = report_on({"..."}, {agent(0, 0)}, clause("at", "'agent', 0, 0"));
  EXPECT_FALSE(report.check(Stage::non_trivial).ok);
  EXPECT_FALSE(report.valid());
}

TEST(Verify, GivesUpRatherThanGuess) {
  const Report report = corridor(2, "", {.search = {.budget = 1}});
  EXPECT_TRUE(report.undecided());
  EXPECT_TRUE(report.solution.plan.empty());
}

TEST(Verify, ReplaysACandidateInsteadOfTrustingIt) {
  const Plan plan = corridor(2).solution.plan;
  const Report proved = corridor(2, "", {.search = {.budget = 1, .candidate = plan}});
  EXPECT_TRUE(proved.valid());
  EXPECT_FALSE(proved.solution.optimal);
  EXPECT_EQ(corridor(6, "", {.search = {.candidate = plan}}).solution.verdict, Verdict::no);
}

TEST(Verify, StopsWhenCancelled) {
  const std::atomic<bool> cancelled = true;
  EXPECT_THROW(corridor(2, "", {.search = {.cancel = CancelToken(cancelled)}}), Cancelled);
}

TEST(Gates, ADoorThatCanBeWalkedAroundIsNotNeededThoughTheShortestPlanUsesIt) {
  const Report report =
      report_on({".....", "..#..", "....."}, {agent(0, 0), thing("door", 2, 0, "'openable'")},
                clause("at", "'agent', 4, 0"));
  EXPECT_EQ(report.solution.rounds, 5);
  EXPECT_THAT(gates_of(report), ElementsAre("door no"));
}

TEST(Gates, ARuleAboutTheLeverDoesNotMakeItsBridgeNeeded) {
  const auto gates = [](const std::string& second_row) {
    return gates_of(report_on(
        {"..~..", second_row},
        {agent(0, 0), thing("lever", 1, 0, "'toggleable'", "'controls': [{'cells': [[2, 0]], 'tile': '='}]")},
        clause("at", "'agent', 4, 0") + "," + clause("is_toggled", "'lever'")));
  };
  EXPECT_THAT(gates("..~.."), ElementsAre("lever yes"));
  EXPECT_THAT(gates("....."), ElementsAre("lever no"));
}

TEST(Gates, NamesTheAgentsWhoAreNeeded) {
  const Report report =
      report_on({"..~...", "..~###", "######", "..####"},
                {agent(0, 0), thing("helper", 0, 3, "'holder'"), thing("idler", 0, 1, "'holder'"),
                 thing("lever", 1, 3, "'toggleable'", "'controls': [{'cells': [[2, 0]], 'tile': '='}]")},
                clause("at", "'agent', 5, 0"));
  EXPECT_EQ(report.solution.rounds, 5);
  EXPECT_THAT(gates_of(report), ElementsAre("agent yes", "helper yes", "idler no", "lever yes"));
}

TEST(Solve, OneAgentsWalkDoesNotCountForAnother) {
  std::vector<std::string> rows(40, std::string(40, '.'));
  rows[20] = std::string(40, '#');
  const World world = sketch(rows, join(std::array{agent(0, 0), thing("friend", 0, 39, "'holder'")}),
                             clause("at", "'friend', 39, 0"));
  EXPECT_EQ(solve(world, world.start, {.budget = 2000}).verdict, Verdict::no);
}

TEST(Difficulty, CountsTheRoundsInWhichOneSlipIsFatal) {
  const auto traps = [](const std::string& second_row) {
    return report_on({"....", second_row}, {agent(0, 0)}, clause("at", "'agent', 3, 0")).difficulty->traps;
  };
  EXPECT_EQ(traps("####"), 0);
  EXPECT_EQ(traps("^#^#"), 2);
}

TEST(Solve, FindsTheTickAtWhichAWorldIsSpoilt) {
  const World world =
      sketch({"....", "....", "...."}, join(std::array{agent(0, 1), thing("box", 1, 1, "'pushable'")}),
             clause("at", "'box', 2, 2"));
  State state = world.start;
  step(world, state, move_action(Dir::east));
  EXPECT_EQ(solve(world, state).verdict, Verdict::yes);
  step(world, state, move_action(Dir::east));
  EXPECT_EQ(solve(world, state).verdict, Verdict::no);
}

TEST(Examples, EachIsProvedAndACompetitiveOneClaimsOnlyWhatItShows) {
  for (const std::string& name : example_names()) {
    const Report report = verify(example_world(name).spec, {.search = {.budget = kDefaultBudget / 4}});
    ASSERT_TRUE(report.valid()) << name << "\n" << describe(report);

    for (const SideResult& side : report.sides) {
      const State end = replay(*report.world, side.solution.plan);
      EXPECT_EQ(end.agents[report.world->traits[side.agents[0]].agent].status, Status::won) << name;
      EXPECT_FALSE(report.solution.optimal);
    }
  }
  const Report impostor = verify(example_world("impostor").spec);
  EXPECT_EQ(impostor.sides.size(), 2);
  EXPECT_THAT(describe(impostor),
              AllOf(HasSubstr("says nothing of who wins"), HasSubstr("holds for seed 0")));
}

TEST(Examples, ACrewThatCanOnlyWinByVotingCallsAMeeting) {
  Spec spec = example_world("impostor").spec;
  spec.rules = {Rule(spec.rules[0].rules[0])};
  EXPECT_THAT(describe(verify(spec)), AllOf(testing::StartsWith("Valid"), HasSubstr("use call_meeting")));
}

}  // namespace
}  // namespace mcpworld::test
