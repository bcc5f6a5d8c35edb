#include <gmock/gmock.h>

#include "tests/runtime/world/game.h"

namespace mcpworld::test {
namespace {

using testing::HasSubstr;

constexpr const char* kNever = "{'check': 'at', 'args': ['agent', 99, 99]}";

Game game(const std::vector<std::string>& map, const std::string& others, const std::string& rules = kNever,
          const std::string& extra = "") {
  return Game(sketch(
      map, "{'id': 'agent', 'asset': 'adventurer', 'x': 0, 'y': 0}" + (others.empty() ? "" : "," + others),
      rules, extra));
}

TEST(Rules, ARefusalChangesOnlyTheTickAndSaysWhatWouldWork) {
  Game g = game({".#", ".."}, "");
  EXPECT_EQ(g.play("right"), Refusal::not_walkable);
  EXPECT_EQ(g.reason(), "(1,0) is wall; you can move down");
  EXPECT_EQ(g.state.tick, 1);
  EXPECT_EQ(g.state.entities, g.world.start.entities);
  EXPECT_EQ(g.play("forward"), Refusal::wrong_kind_of_move);
}

TEST(Rules, DeadlyGroundBeatsAWinAndAnEndedEpisodeStays) {
  Game g = game({".^"}, "", "{'check': 'at', 'args': ['agent', 1, 0]}");
  g.play("right");
  EXPECT_EQ(g.state.status, Status::lost);
  const State ended = g.state;
  g.play("left");
  EXPECT_EQ(g.state, ended);
}

TEST(Rules, AWinOnTheLastTickCountsAndTheNextTimesOut) {
  const auto after = [](const char* commands) {
    Game g = game({"..."}, "", "{'check': 'at', 'args': ['agent', 2, 0]}", "'max_steps': 2");
    g.play(commands);
    return g.state;
  };
  EXPECT_EQ(after("right, right").status, Status::won);
  EXPECT_NEAR(after("right, right").agents[0].reward, 0.1, 1e-12);
  EXPECT_EQ(after("right, wait").status, Status::timed_out);
  EXPECT_EQ(after("right, wait").agents[0].reward, 0);
}

TEST(Rules, APushNeedsSafeEmptyGroundBeyond) {
  Game g = game({"...^"}, "{'id': 'boulder', 'x': 1, 'y': 0}");
  EXPECT_EQ(g.play("right"), Refusal::none);
  EXPECT_EQ(g.at("boulder"), Pos(2, 0));
  EXPECT_EQ(g.play("right"), Refusal::push_blocked);
  EXPECT_EQ(
      game({"...."}, "{'id': 'boulder', 'x': 1, 'y': 0}, {'id': 'block', 'x': 2, 'y': 0}").play("right"),
      Refusal::push_blocked);
}

TEST(Rules, WhatIsShutInIsAnsweredLikeWhatDoesNotExist) {
  Game g = game({"...", "..."}, "{'id': 'box', 'x': 1, 'y': 0}, {'id': 'gem', 'inside': 'box'}");
  g.play("pick gem");
  const std::string hidden = g.reason();
  g.play("pick ghost");
  EXPECT_EQ(g.reason(), hidden);
  EXPECT_EQ(g.play("pick box, down, toggle box, pick gem"), Refusal::hands_full);
  EXPECT_EQ(g.at("gem"), Pos(0, 1));
  EXPECT_EQ(g.play("place box"), Refusal::into_itself);
  EXPECT_EQ(g.play("place, pick gem"), Refusal::none);
}

TEST(Rules, AClosedContainerWithASurfaceTakesThingsOnTop) {
  Game g = game({"..", ".."},
                "{'id': 'gem', 'x': 0, 'y': 1}, {'id': 'crate', 'x': 1, 'y': 0, 'components': ['container', "
                "'openable', 'surface']}",
                "{'check': 'inside', 'args': ['gem', 'crate']}");
  g.play("pick gem, place crate");
  EXPECT_EQ(g["gem"].pos, Pos(1, 0));
  EXPECT_EQ(g.state.status, Status::running);
  g.play("pick gem, toggle crate, place crate");
  EXPECT_EQ(g.state.status, Status::won);
}

TEST(Rules, AKeyOfTheSameColourUnlocksForGoodAndIsKept) {
  Game g = game({"...", "..."},
                "{'id': 'door', 'x': 1, 'y': 0, 'color': 'Red', 'flags': {'is_locked': true}},"
                "{'id': 'key', 'x': 0, 'y': 1, 'color': 'red'}");
  EXPECT_EQ(g.play("toggle door"), Refusal::locked);
  EXPECT_THAT(g.reason(), HasSubstr("a red key"));
  EXPECT_EQ(g.play("pick key, toggle door"), Refusal::none);
  EXPECT_TRUE(g["key"].is(kHeld));
  EXPECT_EQ(g.play("place, toggle door, toggle door, right"), Refusal::none);
  EXPECT_EQ(g.play("toggle door"), Refusal::door_obstructed);
}

TEST(Rules, ASwitchWorksDoorsAndCellsButNotUnderAnAgent) {
  Game g = game(
      {"..~", "..."},
      "{'id': 'door', 'x': 0, 'y': 1},"
      "{'id': 'lever', 'x': 1, 'y': 0, 'controls': [{'entity': 'door'}, {'cells': [[2, 0]], 'tile': '='}]}");
  EXPECT_EQ(g.play("toggle door"), Refusal::worked_by_switch);
  EXPECT_EQ(g.play("toggle lever, right, right"), Refusal::none);
  EXPECT_TRUE(g["door"].is(kOpen));
  EXPECT_EQ(g.play("toggle lever"), Refusal::agent_on_cell);
  EXPECT_EQ(g.play("left, toggle lever, right"), Refusal::not_walkable);
}

TEST(Rules, InOrderCountsOnlyStepsTakenInTurn) {
  Game g = game(
      {"..."}, "",
      "{'in_order': [{'check': 'at', 'args': ['agent', 2, 0]}, {'check': 'at', 'args': ['agent', 1, 0]}]}");
  g.play("right, right");
  EXPECT_EQ(g.state.status, Status::running);
  g.play("left");
  EXPECT_EQ(g.state.status, Status::won);
}

TEST(Rules, FailWhenBeatsAWin) {
  const std::string arrival = "{'check': 'at', 'args': ['agent', 1, 0]}";
  Game g = game({".."}, "", arrival, "'fail_when': [" + arrival + "]");
  g.play("right");
  EXPECT_EQ(g.state.status, Status::lost);
}

TEST(Rules, WhatIsBehindAConeIsOutOfViewAndOfReach) {
  Game g = game({"..."}, "{'id': 'gem', 'x': 1, 'y': 0}", kNever, "'view': {'kind': 'cone', 'size': 3}");
  EXPECT_EQ(g.play("right, right, pick gem"), Refusal::out_of_reach);
  EXPECT_THAT(g.reason(), HasSubstr("nothing with that id"));
  EXPECT_EQ(g.play("left, pick gem"), Refusal::none);
}

TEST(Rules, WithFacingMovementThingsBlockAndABoxGivesWay) {
  Game g = game({"...", "^.."}, "{'id': 'box', 'x': 1, 'y': 0}, {'id': 'key', 'inside': 'box'}", kNever,
                "'movement': 'facing'");
  EXPECT_EQ(g.play("forward"), Refusal::blocked);
  EXPECT_EQ(g.play("toggle, forward"), Refusal::blocked);
  EXPECT_TRUE(g["box"].is(kGone));
  EXPECT_EQ(g.play("pick, turn_right, place"), Refusal::no_room_ahead);
  EXPECT_EQ(g.play("turn_left, place"), Refusal::none);
  EXPECT_EQ(g.at("key"), Pos(1, 0));
  EXPECT_EQ(g.play("up"), Refusal::wrong_kind_of_move);
}

TEST(Checks, EachIsFalseUntilItsMomentComes) {
  struct Example {
    const char* rule;
    const char* commands;
  };
  const Example examples[] = {
      {"'is_held', 'args': ['gem']", "pick gem"},
      {"'holds', 'args': ['agent', 'gem']", "pick gem"},
      {"'carrying', 'args': ['red', 'gem']", "pick gem"},
      {"'on', 'args': ['gem', 'flag']", "pick gem, down, place"},
      {"'near', 'args': ['agent', 'door']", "right"},
      {"'near', 'args': ['agent', 'flag', 0]", "down"},
      {"'is_open', 'args': ['door']", "right, toggle door"},
      {"'reachable', 'args': ['agent', 'star']", "right, toggle door"},
      {"'covered', 'args': ['target']", "down, down"},
      {"'is_toggled', 'args': ['lever']", "down, toggle lever"},
      {"'at_least', 'args': ['tick', 2]", "wait, wait"},
      {"'not', 'args': [{'check': 'not_held', 'args': ['gem']}]", "pick gem"},
      {"'any', 'args': [{'check': 'is_open', 'args': ['door']}, {'check': 'is_held', 'args': ['gem']}]",
       "pick gem"},
  };
  for (const Example& example : examples) {
    Game g = game(
        {".....", "..###", ".####", ".####"},
        "{'id': 'gem', 'x': 1, 'y': 0, 'color': 'red'}, {'id': 'door', 'x': 2, 'y': 0}, {'id': 'star', 'x': "
        "4, 'y': 0},"
        "{'id': 'flag', 'x': 0, 'y': 1}, {'id': 'lever', 'x': 1, 'y': 1}, {'id': 'boulder', 'x': 0, 'y': 2},"
        "{'id': 'target', 'x': 0, 'y': 3}",
        std::string("{'check': ") + example.rule + "}");
    g.play(example.commands);
    EXPECT_EQ(g.state.status, Status::won) << example.rule;
    EXPECT_EQ(g.state.tick, split(example.commands, ',').size()) << example.rule;
  }
}

}  // namespace
}  // namespace mcpworld::test
