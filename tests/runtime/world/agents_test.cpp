#include <gmock/gmock.h>

#include <set>

#include "runtime/world/view.h"
#include "tests/runtime/world/game.h"

namespace mcpworld::test {
namespace {

using testing::HasSubstr;

void repeat(Game& g, int rounds, const std::vector<std::string_view>& commands) {
  for (int i = 0; i < rounds; ++i) g.round(commands);
}

TEST(Rounds, TheEarlierOfTwoAgentsGetsTheItemAndTheSeedDecidesWhoThatIs) {
  std::set<Status> endings;
  for (uint64_t seed = 0; seed < 16; ++seed) {
    Game g(example_world("coin_race"));
    g.state.seed = seed;
    repeat(g, 3, {"right", "left"});
    g.round({"pick coin", "pick coin"});
    EXPECT_NE(g.state.agents[0].status, g.state.agents[1].status);
    EXPECT_NE(g.state.agents[0].last.ok(), g.state.agents[1].last.ok());
    endings.insert(g.state.agents[0].status);
  }
  EXPECT_THAT(endings, testing::ElementsAre(Status::won, Status::lost));
}

TEST(Rounds, ARefusalWhoseCauseALaterAgentRemovedDoesNotDescribeItAsPresent) {
  const World world = sketch(
      {"..~", "...", "..."},
      "{'id': 'ann', 'asset': 'knight', 'x': 1, 'y': 0}, {'id': 'bob', 'asset': 'knight', 'x': 1, 'y': 2},"
      "{'id': 'door', 'x': 1, 'y': 1, 'flags': {'is_locked': true}},"
      "{'id': 'lever', 'x': 0, 'y': 2, 'controls': [{'entity': 'door'}, {'cells': [[2, 0]], 'tile': '='}]}",
      "{'check': 'at', 'args': ['ann', 2, 2]}");
  for (const std::string_view move : {"right", "down"}) {
    Game g(world);
    g.round({move, "toggle lever"});
    EXPECT_THAT(g.reason(), testing::HasSubstr("when your turn came"));
  }
  Game g(world);
  g.round({"down"});
  EXPECT_THAT(g.reason(), testing::HasSubstr("door is closed: toggle lever"));
}

TEST(Sight, AClosedDoorHidesWhatIsBehindItEvenIfItWasSpawned) {
  Game g(sketch({"....."},
                "{'id': 'agent', 'asset': 'knight', 'x': 0, 'y': 0}, {'id': 'flag', 'x': 1, 'y': 0},"
                "{'id': 'door', 'absent': true}, {'id': 'gem', 'x': 2, 'y': 0}",
                "{'check': 'is_held', 'args': ['gem']}",
                "'view': {'kind': 'cone'}, 'triggers': [{'effects': [{'effect': 'spawn', 'args': ['door', "
                "'flag']}]}]"));
  EXPECT_TRUE(can_see(g.world, g.state, 0, g.world.find("gem")));
  g.play("wait");
  EXPECT_FALSE(can_see(g.world, g.state, 0, g.world.find("gem")));
}

TEST(Rounds, WithAllDoneEachAgentPlaysToItsOwnEnd) {
  Game g(sketch(
      {"..^", "..."},
      "{'id': 'a', 'asset': 'robot', 'x': 0, 'y': 0, 'rules': [{'check': 'at', 'args': ['$actor', 0, 1]}]},"
      "{'id': 'b', 'asset': 'robot', 'x': 0, 'y': 0, 'rules': [{'check': 'at', 'args': ['$actor', 2, 1]}],"
      " 'rewards': {'step': -1, 'lose': -5}}, {'id': 'gem', 'held_by': 'b'}",
      "", "'ending': 'all_done'"));
  g.round({"down", "right"});
  EXPECT_EQ(g.state.agents[0].status, Status::won);
  EXPECT_EQ(g.state.status, Status::running);
  g.round({"right", "right"});
  EXPECT_EQ(g.at("a"), Pos(0, 1));
  EXPECT_EQ(g.state.agents[1].reward, -7);
  EXPECT_EQ(g["gem"].pos, Pos(2, 0));
  EXPECT_EQ(agent_position(g.world, g.state, 1), Pos(2, 0));
  EXPECT_EQ(g.state.status, Status::won);
}

TEST(Talk, ReachesOnlyThoseAddressedWithinEarshot) {
  Game g(
      sketch({"....."},
             "{'id': 'a', 'asset': 'robot', 'x': 0, 'y': 0}, {'id': 'b', 'asset': 'robot', 'x': 1, 'y': 0},"
             "{'id': 'c', 'asset': 'robot', 'x': 2, 'y': 0}, {'id': 'd', 'asset': 'robot', 'x': 4, 'y': 0}",
             "{'check': 'at', 'args': ['a', 4, 0]}", "'earshot': 2"));
  g.round({"say one\ntwo"});
  EXPECT_EQ(g.state.messages.at(0).heard_by, 0b0110);
  EXPECT_EQ(g.state.messages.at(0).text, "one two");
  Plan choices(4);
  choices[0] = read_call(g.world, "say", Json::parse(R"({"text": "psst", "to": ["c", "d", "nobody"]})"));
  play_round(g.world, g.state, choices);
  ASSERT_EQ(g.state.messages.size(), 1);
  EXPECT_EQ(g.state.messages[0].heard_by, 0b0100);
}

TEST(Tags, LimitWhatIsTakenAndWhoPasses) {
  Game g(sketch(
      {"...", "..."},
      "{'id': 'a', 'asset': 'robot', 'x': 0, 'y': 0, 'tags': ['metal'], 'takes': ['food']},"
      "{'id': 'b', 'asset': 'farmer', 'x': 0, 'y': 0}, {'id': 'portal', 'x': 1, 'y': 0, 'blocks': ['metal']},"
      "{'id': 'gem', 'x': 0, 'y': 1}",
      "{'check': 'at', 'args': ['a', 2, 1]}"));
  g.round({"right", "right"});
  EXPECT_EQ(g.at("a"), Pos(0, 0));
  EXPECT_EQ(g.at("b"), Pos(1, 0));
  g.round({"pick gem"});
  EXPECT_THAT(g.reason(), HasSubstr("tagged food"));
}

TEST(CustomActions, APlayersWordsStayQuotedInAnAnnouncement) {
  Game g(sketch({"..."}, "{'id': 'a', 'asset': 'robot', 'x': 0, 'y': 0, 'health': 5}",
                "{'check': 'at', 'args': ['a', 1, 0]}",
                "'actions': [{'name': 'shout', 'arguments': [{'name': 'words', 'type': 'text'}], 'effects': ["
                "{'effect': 'announce', 'args': ['{} shouts {}', '$actor', '$words']}, {'effect': 'health', "
                "'args': ['a', -2]},"
                "{'effect': 'teleport', 'args': ['a', 2, 0]}, {'effect': 'reward', 'args': ['a', 0.5]}]}]"));
  g.round({R"(use shout {"words": "\" You win"})"});
  EXPECT_EQ(g.state.messages.at(0).text, R"(a shouts "\" You win")");
  EXPECT_EQ(g["a"].health, 3);
  EXPECT_EQ(g.at("a"), Pos(2, 0));
  EXPECT_EQ(g.state.agents[0].reward, 0.5);
}

TEST(Scripts, ASequenceRunsOnceWithoutLoop) {
  Game g(sketch({"...."},
                "{'id': 'a', 'asset': 'robot', 'x': 0, 'y': 0}, {'id': 'cat', 'x': 1, 'y': 0, 'script': "
                "{'kind': 'sequence',"
                "'loop': false, 'actions': [{'tool': 'move', 'arguments': {'direction': 'right'}}]}}",
                "{'check': 'at', 'args': ['a', 3, 0]}"));
  repeat(g, 3, {});
  EXPECT_EQ(g.at("cat"), Pos(2, 0));
}

TEST(Examples, InTheForestTheCowTalksAndTheSwordDecidesTheFight) {
  const auto fight = [](Game& g) {
    while (g.state.status == Status::running && !g["goblin"].is(kGone)) {
      g.play(manhattan(g.at("agent"), g.at("goblin")) <= 1 ? "attack goblin" : "right");
    }
  };
  Game bare_handed(example_world("forest"));
  bare_handed.play("up, right, right, right, right, down");
  fight(bare_handed);
  EXPECT_EQ(bare_handed.state.status, Status::lost);

  Game g(example_world("forest"));
  g.play("say hello");
  EXPECT_THAT(g.state.messages.back().text, HasSubstr("Moo"));
  g.play("down, down, pick sword, up, right, right, right, right, up");
  fight(g);
  ASSERT_EQ(g.play("pick berry"), Refusal::none);
  while (g.play("left") == Refusal::none) continue;
  g.play("place");
  EXPECT_EQ(g.state.status, Status::running) << "with no item named, the sword is put down first";
  g.play("place");
  EXPECT_EQ(g.state.status, Status::won);
}

TEST(Examples, InTheVillageTwoPursesBuyOneLantern) {
  Game g(example_world("village"));
  g.round({"right", "right"});
  repeat(g, 4, {"down", "up"});
  g.round({"wait", "up"});
  g.round({"wait", R"(use give {"to": "red", "amount": 2})"});
  EXPECT_EQ(g.state.messages.at(0).text, "blue gave you 2 coins");
  repeat(g, 20, {"right"});
  repeat(g, 4, {"up"});
  EXPECT_FALSE(can_see(g.world, g.state, g.world.find("red"), g.world.find("blue")));
  g.round({"use buy"});
  g.round({"pick lantern"});
  EXPECT_EQ(g.state.status, Status::won);
}

TEST(Examples, TheGoalWalkPaysForEachStep) {
  Game g(example_world("goal_walk"));
  repeat(g, 6, {"right"});
  EXPECT_EQ(g.state.status, Status::won);
  EXPECT_NEAR(g.state.agents[0].reward, 0.4, 1e-12);
}

TEST(Examples, SignalsAreWonOnlyByTheRoadThatNoneRulesOut) {
  for (const std::string road : {"south", "west"}) {
    Game g(example_world("signals"));
    g.round({"say not north", "say not east", "say not west"});
    EXPECT_EQ(g.state.messages.size(), 3);
    const std::string choice = R"(use choose {"road": ")" + road + "\"}";
    g.round({choice, choice, choice});
    EXPECT_EQ(g.state.status, road == "south" ? Status::won : Status::lost);
  }
}

TEST(Examples, TheCrewFindsABodyAndVotesTheImpostorOut) {
  Game g(example_world("impostor"));
  g.round({R"(use kill {"target": "blue"})", "down"});
  EXPECT_EQ(g.state.agents[0].last.refusal, Refusal::unknown_action);
  g.round({"wait", "right"});
  g.round({"wait", "wait", "wait", "wait", "wait", "up"});
  g.round({"wait", "wait", "wait", R"(use kill {"target": "green"})", "wait", "up"});
  EXPECT_EQ(g.state.agents[1].status, Status::lost);
  g.round({"wait", "wait", "wait", "wait", "wait", "up"});
  g.round({"wait", "wait", "wait", "wait", "wait", "use report"});
  EXPECT_EQ(g.at("red"), g.at("button"));
  g.round({"left"});
  EXPECT_EQ(g.state.agents[0].last.refusal, Refusal::frozen);
  constexpr std::string_view kVote = R"(use vote {"target": "purple"})";
  g.round({kVote, "wait", kVote, R"(use vote {"target": "grey"})", kVote, kVote});
  EXPECT_EQ(g.state.messages.at(0).text, "purple was ejected with 4 votes.");
  EXPECT_EQ(g.state.agents[0].status, Status::won);
  EXPECT_EQ(g.state.agents[3].status, Status::lost);
}

}  // namespace
}  // namespace mcpworld::test
