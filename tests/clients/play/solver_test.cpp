#include <fmt/format.h>
#include <gmock/gmock.h>

#include "clients/play/episode.h"
#include "runtime/base/file.h"
#include "tests/support/paths.h"

namespace mcpworld::play {
namespace {

class Solver : public testing::Test {
 protected:
  // A map's entities are given as JSON; "hero" starts at (1,1).
  static std::string world(const std::string& rows, const std::string& entities, const std::string& rest) {
    return R"({"terrain":{"legend":{"#":{"tile":"wall","walkable":false},".":{"tile":"floor","walkable":true},
      "~":{"tile":"water","walkable":false},"=":{"tile":"bridge","walkable":true}},"map":[)" +
           rows + R"(]},"entities":[{"id":"hero","type":"agent","asset":"adventurer","x":1,"y":1},)" +
           entities + "]," + rest + "}";
  }

  EpisodeResult play(const std::string& tool, const std::string& arguments) {
    return play_episode(host_, seats_in(host_.expect(tool, arguments)),
                        [](const std::string&) { return make_policy("solver"); });
  }
  EpisodeResult play_spec(const std::string& spec) { return play("load_world", one_argument("spec", spec)); }

  Host host_{mcp::Client::spawn(
      {test::program_path("mcp-world"), "serve", "--role", "operator", "--db", ":memory:"})};
};

constexpr char kHoldGem[] = R"("rules":[{"check":"is_held","args":["gem"]}])";
constexpr char kNearSighted[] = R"(,"view":{"kind":"square","radius":1})";

TEST_F(Solver, TakesTheShortestWayWhenNothingIsHidden) {
  for (const std::string name :
       {"key_and_door", "drawbridge", "lava_maze", "boulder_pass", "warehouse", "two_robots"}) {
    const EpisodeResult result = play("start_episode", one_argument("world", name));
    EXPECT_EQ(result.status, "won") << name;
    EXPECT_EQ(result.tick, host_.expect("get_plan", one_argument("world", name))["length"].integer()) << name;
  }
}

TEST_F(Solver, WinsTheExamplesWithEveryKindOfSight) {
  for (const std::string name : {"gem_in_crate", "nested_boxes", "boxed_key", "dark_cave", "drawbridge",
                                 "pilgrimage", "key_and_door"}) {
    for (const std::string view : {"everything", "cone", "square:2"}) {
      EXPECT_EQ(play("start_episode", fmt::format(R"({{"world":"{}","view":"{}"}})", name, view)).status,
                "won")
          << name << " " << view;
    }
  }
}

TEST_F(Solver, FindsOutWhatASwitchWorksOutOfSight) {
  const std::string entities = R"({"id":"gem","type":"gem","asset":"gem","x":9,"y":1},
    {"id":"lever","type":"lever","asset":"lever","x":1,"y":3,"controls":[{"cells":[[6,1]],"tile":"="}]})";
  const std::string rows = R"("###########","#.....~...#","#.....~...#","#.....~...#","###########")";
  EXPECT_EQ(play_spec(world(rows, entities, std::string(kHoldGem) + kNearSighted)).status, "won");
}

TEST_F(Solver, CarriesKeysToALockThatNamesNone) {
  const std::string entities = R"({"id":"gem","type":"gem","asset":"gem","x":9,"y":1},
    {"id":"decoy","type":"key","asset":"key","x":2,"y":1},{"id":"coin","type":"coin","asset":"coin","x":1,"y":3},
    {"id":"door","type":"door","asset":"door","x":6,"y":2,"locked_by":"coin"})";
  const std::string rows = R"("###########","#.....#...#","#.........#","#.....#...#","###########")";
  EXPECT_EQ(play_spec(world(rows, entities, std::string(kHoldGem) + kNearSighted)).status, "won");
}

TEST_F(Solver, PushesTowardsWhatItCannotSeeYet) {
  const std::string entities = R"({"id":"gem","type":"gem","asset":"gem","x":7,"y":3},
    {"id":"boulder","type":"boulder","asset":"boulder","x":3,"y":1})";
  const std::string rows = R"("#########","#.......#","#..#....#","#..#....#","#########")";
  EXPECT_EQ(
      play_spec(world(rows, entities, std::string(kHoldGem) + R"(,"view":{"kind":"square","radius":2})"))
          .status,
      "won");
}

TEST_F(Solver, TriesAPushIntoTheUnseenOnlyOnce) {
  const std::string entities = R"({"id":"gem","type":"gem","asset":"gem","x":4,"y":3},
    {"id":"stuck","type":"boulder","asset":"boulder","x":2,"y":1},
    {"id":"loose","type":"boulder","asset":"boulder","x":2,"y":3})";
  const std::string rows = R"("#######","#..####","#.#####","#.....#","#######")";
  EXPECT_EQ(play_spec(world(rows, entities, std::string(kHoldGem) + kNearSighted)).status, "won");
}

TEST_F(Solver, WaitsForACharacterToLeaveTheDoorway) {
  const std::string entities = R"({"id":"gem","type":"gem","asset":"gem","x":5,"y":1},
    {"id":"cow","type":"cow","asset":"cow","x":3,"y":1,"script":{"kind":"sequence","loop":false,"actions":[
      {"tool":"wait"},{"tool":"wait"},{"tool":"wait"},{"tool":"move","arguments":{"direction":"down"}}]}})";
  EXPECT_EQ(play_spec(world(R"("#######","#.....#","###.###","#######")", entities, kHoldGem)).status, "won");
}

TEST_F(Solver, ArmsItselfForAFightThatItWouldLoseBareHanded) {
  EXPECT_EQ(play("start_episode", one_argument("world", "forest")).status, "won");
}

TEST_F(Solver, BacksOutOfADeadEndThatItsConeFaces) {
  const std::string spec =
      world(R"("###","..#",".##")", R"({"id":"gem","type":"gem","asset":"gem","x":0,"y":2})",
            std::string(kHoldGem) + R"(,"view":{"kind":"cone","size":7})");
  EXPECT_EQ(play_spec(spec).status, "won");
}

TEST_F(Solver, StopsWhenOnlyACustomActionCouldWin) {
  const EpisodeResult result = play_spec(world(
      R"("####","#..#","####")", R"({"id":"gem","type":"gem","asset":"gem","x":2,"y":1})",
      R"("counters":[{"name":"rings"}],"actions":[{"name":"ring","effects":[{"effect":"add","args":["rings",1]}]}],
         "rules":[{"check":"at_least","args":["rings",1]}])"));
  EXPECT_EQ(result.status, "running");
  EXPECT_THAT(result.seats.at(0).gave_up, testing::HasSubstr("no way"));
}

TEST_F(Solver, LeavesAGameThatItCannotWinOnlyIfItHoldsEverySeat) {
  const std::string village = one_argument("world", "village");
  EXPECT_THAT(play("start_episode", village).seats.at(0).gave_up, testing::HasSubstr("custom actions"));
  const auto beside_an_idler = [](const std::string& agent) {
    return make_policy(agent == "red" ? "solver" : "idle");
  };
  const EpisodeResult result =
      play_episode(host_, seats_in(host_.expect("start_episode", village)), beside_an_idler);
  EXPECT_EQ(result.status, "timed_out");
  EXPECT_EQ(result.seats.at(0).gave_up, "");
}

TEST_F(Solver, WinsGeneratedWorlds) {
  for (const std::string prompt :
       {"find the key in a chest, unlock the door and take the gem", "pull the lever to cross the river",
        "two robots; one has to work the lever so that the other can cross"}) {
    for (const std::string more :
         {R"("seed":1)", R"("seed":2,"view":"cone")", R"("seed":3,"view":"square:2")",
          R"("seed":4,"movement":"facing")", R"("seed":5,"size":"80x70")"}) {
      EXPECT_EQ(play("generate_world", fmt::format(R"({{"prompt":"{}",{}}})", prompt, more)).status, "won")
          << prompt << more;
    }
  }
}

TEST_F(Solver, ASeatLetsOnlyPlayToolsThroughAndOnlyToItsOwnEpisode) {
  const std::string vault = one_argument("spec", read_file(test::source_path("tests/fixtures/vault.json")));
  const std::string other = one_argument("episode", host_.expect("load_world", vault)["episode"].text());
  Watcher nobody;
  const std::atomic<bool> stop = false;
  Table table{host_, nobody, stop};
  Seat seat(table, host_.expect("load_world", vault)["episode"].text());
  EXPECT_TRUE(seat.call("get_plan").is_error);
  for (const Json& tool : seat.tools()) EXPECT_TRUE(is_play_tool(tool["name"].text()));
  seat.call("wait", other);
  EXPECT_EQ(seat.tick(), 1);
  EXPECT_EQ(host_.expect("get_success", other)["tick"].integer(), 0);
}

}  // namespace
}  // namespace mcpworld::play
