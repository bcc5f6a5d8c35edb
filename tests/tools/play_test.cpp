// One agent's game through the play tools.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runtime/store/listing.h"
#include "tests/tools/table.h"

namespace mcpworld::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kRight = "{'direction':'right'}";
constexpr std::string_view kGemPlan =
    "{'actions':[{'tool':'move','arguments':{'direction':'right'}},{'tool':'pick','arguments':{'entity_id':'"
    "gem'}},"
    "{'tool':'move','arguments':{'direction':'left'}},{'tool':'toggle','arguments':{'entity_id':'crate'}},"
    "{'tool':'place','arguments':{'target':'crate'}},{'tool':'toggle','arguments':{'entity_id':'crate'}},{'"
    "tool':'wait'}]}";

Json entity_in(const Answer& observation, std::string_view id) {
  for (const Json entity : observation["entities"]) {
    if (entity["id"].string() == id) return entity;
  }
  return {};
}

TEST(Observe, DrawsTheMapThenTheObjectiveThenWhatCanBeDone) {
  Table table;
  table.load(gem_world());
  const Answer seen = table.call("observe");
  EXPECT_EQ(seen.text,
            "Tick 0/96. You are agent (@) at (1,1), holding nothing.\n"
            "  012345\n"
            "0 ######\n"
            "1 #@.*.#\n"
            "2 #X^..#\n"
            "3 ######\n"
            "# wall\n"
            ". floor\n"
            "^ lava (deadly)\n"
            "* gem (3,1) pickable\n"
            "X crate (1,2) closed, container, blocks\n"
            "To win, all at once:\n"
            "[ ] gem is inside crate\n"
            "[x] crate is closed\n"
            "You can: move right, toggle crate");
  EXPECT_EQ(seen["map"], json("['######','#....#','#.^..#','######']"));
  EXPECT_EQ(seen["legend"]["^"]["deadly"].boolean(), true);
  EXPECT_EQ(seen["clauses"][1],
            json("{'clause':'crate is closed','check':'not_open','args':['crate'],'satisfied':true}"));
  EXPECT_EQ(entity_in(seen, "crate")["flags"], json("{'is_open':false,'is_locked':false}"));
  EXPECT_TRUE(seen.images.empty());
  EXPECT_EQ(table.call("observe", "{'image':true}").images.size(), 1);
}

TEST(Observe, ShowsALargeMapThroughAWindowThatMoves) {
  Table table;
  std::vector<std::string> map(70, std::string(130, '.'));
  table.load(sketch_text(map,
                         "{'id':'agent','type':'agent','asset':'adventurer','x':100,'y':2},"
                         "{'id':'gem','type':'gem','asset':'gem','x':1,'y':69}",
                         "{'check':'is_held','args':['gem']}"));
  const Answer here = table.call("observe");
  EXPECT_EQ(here["origin"], json("[66,0]"));
  EXPECT_EQ(here["map"].size(), 64);
  EXPECT_FALSE(entity_in(here, "gem").present());
  EXPECT_THAT(here.text,
              AllOf(HasSubstr("130x70"), HasSubstr("\n   6   7         8"), HasSubstr("\n   678901")));

  const Answer there = table.call("observe", "{'x':0,'y':500}");
  EXPECT_EQ(there["origin"], json("[0,6]"));
  EXPECT_EQ(entity_in(there, "gem")["pos"], json("[1,69]"));
  EXPECT_EQ(there["available"], here["available"]);
}

TEST(Observe, ListsOnlyTheNearestOfACrowdInItsTextButAllThatTheObjectiveNames) {
  std::string entities = "{'id':'agent','type':'agent','asset':'adventurer','x':0,'y':0}";
  for (int i = 1; i < 400; ++i)
    entities += fmt::format(",{{'id':'g{}','type':'gem','asset':'gem','x':{},'y':{}}}", i, i % 20, i / 20);
  Table table;
  table.service.fix_world(table.store_unproved(spec_of(
      sketch_text(std::vector(20, std::string(20, '.')), entities, "{'check':'is_held','args':['g399']}"))));
  const Answer seen = table.call("observe");
  EXPECT_THAT(seen.text, AllOf(HasSubstr("* g1 "), HasSubstr(", g399 (19,19) each gem, pickable\n"),
                               Not(HasSubstr(" g398 ")), HasSubstr("and 249 more")));
  EXPECT_EQ(seen["entities"].size(), 400);
}

TEST(Observe, TellsWhatTheNextToggleLaysAndHowFarAnOrderedQuestHasGot) {
  Table table;
  table.load(sketch_text(
      {"#######", "#..~..#", "#######"},
      "{'id':'agent','type':'agent','asset':'adventurer','x':2,'y':1},"
      "{'id':'lever','type':'lever','asset':'lever','x':1,'y':1,'controls':[{'cells':[[3,1]],'tile':'='}]}",
      "{'check':'in_order','args':[{'check':'is_toggled','args':['lever']},"
      "{'check':'at','args':['agent',5,1]}]}",
      "'fail_when':[{'check':'at','args':['agent',1,1]}]"));
  const Answer before = table.call("observe");
  EXPECT_EQ(entity_in(before, "lever")["controls"], json("[{'cells':[[3,1]],'tile':'='}]"));
  EXPECT_EQ(before["legend"]["="]["walkable"].boolean(), true);
  EXPECT_THAT(before.text, AllOf(HasSubstr("turns (3,1) to bridge"), HasSubstr("You lose if")));

  EXPECT_EQ(table.call("toggle", "{'entity_id':'lever'}")["effect"].text(),
            "Switched lever on. (3,1) turned to bridge. Step 1 of 2 done.");
  const Answer after = table.call("observe");
  EXPECT_EQ(entity_in(after, "lever")["controls"], json("[{'cells':[[3,1]],'tile':'~'}]"));
  EXPECT_EQ(after["clauses"][size_t{0}]["progress"], json("[1]"));
  EXPECT_EQ(after["fail_when"].size(), 1);
}

TEST(Actions, SayWhatChangedOrWhatWouldWork) {
  Table table;
  table.load(gem_world());
  const Answer refused = table.call("pick", "{'entity_id':'gem'}");
  EXPECT_FALSE(refused.is_error);
  EXPECT_EQ(refused["ok"].boolean(), false);
  EXPECT_THAT(refused.text, AllOf(HasSubstr(refused["reason"].text()), HasSubstr("Tick 1/96")));
  EXPECT_EQ(table.call("toggle", "{'entity_id':'crate'}").text,
            "Opened crate. No longer true: crate is closed. Tick 2/96.");
  EXPECT_EQ(table.call("move", kRight).text, "Moved right to (2,1). Tick 3/96.");
  EXPECT_EQ(table.call("pick", "{'entity_id':'gem'}")["holding"], json("['gem']"));
  const Answer fatal = table.call("move", "{'direction':'down'}");
  EXPECT_THAT(fatal.text, HasSubstr("The lava is deadly. Tick 5/96. You lost."));
  EXPECT_EQ(fatal["terminated"].boolean(), true);
  EXPECT_TRUE(table.call("wait").is_error);
  EXPECT_EQ(table.call("get_success")["tick"].integer(), 5);
}

TEST(Observe, ShrinksTheWindowOfACrowdedLargeMapAlikeEverywhere) {
  std::string entities = "{'id':'agent','type':'agent','asset':'adventurer','x':0,'y':0}";
  for (int i = 1; i < kMaxEntities; ++i)
    entities += fmt::format(",{{'id':'g{}','type':'gem','asset':'gem','x':{},'y':{}}}", i, i % 64, i / 64);
  Table table;
  table.service.fix_world(table.store_unproved(spec_of(
      sketch_text(std::vector(100, std::string(100, '.')), entities, "{'check':'is_held','args':['g9']}"))));
  const Answer crowded = table.call("observe");
  EXPECT_EQ(crowded["entities"].size(), 16 * 16);
  EXPECT_EQ(table.call("observe", "{'x':99,'y':99}")["origin"], json("[84,84]"));
}

TEST(Observe, TellsInItsTextWhatOnlyTheSpecWouldShow) {
  Table table;
  table.load(sketch_text({"........."},
                         "{'id':'agent','asset':'knight','x':1,'y':0,'damage':1},"
                         "{'id':'sword','held_by':'agent','damage':2},{'id':'gem','x':2,'y':0},"
                         "{'id':'lever','x':3,'y':0,'locked_by':'gem'},"
                         "{'id':'cow','x':0,'y':0,'script':{'lines':['Moo.']}}",
                         "{'check':'is_held','args':['gem']}",
                         "'view':{'kind':'square','radius':2},'earshot':4"));
  const Answer seen = table.call("observe");
  EXPECT_THAT(seen.text, AllOf(HasSubstr("Of the 9x1 map you see 2 each way."), HasSubstr("Damage 3."),
                               HasSubstr("talks"), HasSubstr("say (heard within 4)")));
  EXPECT_EQ(seen["damage"].integer(), 3);
  EXPECT_THAT(seen.text, HasSubstr("held by agent, damage 2"));
  EXPECT_EQ(entity_in(seen, "sword")["damage"].integer(), 2);
  EXPECT_FALSE(entity_in(seen, "agent")["damage"].present());
  EXPECT_EQ(entity_in(seen, "lever")["flags"]["is_locked"].boolean(), true);
}

TEST(Actions, TellWhatTheRoundDidToTheAgentEvenIfRefused) {
  Table table;
  table.load(sketch_text({"...."},
                         "{'id':'agent','asset':'knight','x':2,'y':0,'health':4},"
                         "{'id':'goblin','x':3,'y':0,'damage':2,'script':{'kind':'chase','range':1}}",
                         "{'check':'at','args':['agent',0,0]}"));
  EXPECT_THAT(table.call("move", kRight).text,
              AllOf(HasSubstr("goblin is in the way"), HasSubstr("Your health is now 2.")));
  EXPECT_THAT(table.call("move", kRight).text, AllOf(HasSubstr("You died."), Not(HasSubstr("out of view"))));
  EXPECT_THAT(table.call("get_success").text, HasSubstr("You died."));
}

TEST(Actions, ACustomOneTellsWhereItLeadsAndWhatIsShownOfItsCost) {
  Table table;
  table.load(
      gem_world("'counters':[{'name':'mana','start':3,'shown':true},{'name':'doom'}],'actions':[{'name':'"
                "blink','effects':["
                "{'effect':'teleport','args':['$actor',4,2]},{'effect':'subtract','args':['mana',1]},"
                "{'effect':'set','args':['doom',1]}]}]"));
  EXPECT_EQ(table.call("use", "{'action':'blink'}")["effect"].text(),
            "Used blink. You are now at (4,2). mana is now 2.");
}

TEST(Act, RunsToTheWinAndNoFurther) {
  Table table;
  table.load(gem_world());
  const Answer won = table.call("act", kGemPlan);
  EXPECT_EQ(won["done"].integer(), 6);
  EXPECT_EQ(won["status"].text(), "won");
  EXPECT_DOUBLE_EQ(*won["reward"].number(), 1 - 0.9 * 6 / 96);
  EXPECT_THAT(won.text,
              AllOf(HasSubstr("2. Picked up gem."), Not(HasSubstr("Moved")), HasSubstr("You won!")));
}

TEST(Act, StopsAtTheFirstRefusalAndCanObserve) {
  Table table;
  table.load(gem_world());
  const Answer stopped = table.call("act",
                                    "{'observe':true,'actions':[{'tool':'wait'},{'tool':'move','arguments':{'"
                                    "direction':'up'}},{'tool':'wait'}]}");
  EXPECT_EQ(stopped["ok"].boolean(), false);
  EXPECT_EQ(stopped["tick"].integer(), 2);
  EXPECT_EQ(stopped["observation"], table.call("observe").structured);
}

TEST(MalformedCalls, CostNoTickButAreCounted) {
  Table table;
  const std::string episode = table.load(gem_world())["episode"].text();
  const std::pair<const char*, const char*> calls[] = {
      {"move", "{'direction':'north'}"},
      {"move", "{}"},
      {"pick", "{}"},
      {"place", "{'target':7}"},
      {"wait", "{'long':true}"},
      {"act", "{'actions':[]}"},
      {"act", "{'actions':[{'tool':'wait'},{'tool':'move','arguments':{'direction':3}}]}"},
      {"act", "{'actions':[{'tool':'load_world'}]}"},
      {"act", "{'actions':[{'tool':'wait','arguments':{'episode':'other'}}]}"}};
  for (const auto& [tool, arguments] : calls)
    EXPECT_TRUE(table.call(tool, arguments).is_error) << tool << arguments;
  const EpisodeSummary summary = summarize_episode(table.store, table.store.open(episode));
  EXPECT_EQ(summary.tick, 0);
  EXPECT_EQ(summary.malformed, std::size(calls));
}

TEST(Meta, AnExpectedTickMakesAResentCallHarmless) {
  Table table;
  table.load(gem_world());
  const Answer first = table.call("move", kRight, "{'mcp-world/tick':0}");
  const Answer again = table.call("move", kRight, "{'mcp-world/tick':0}");
  EXPECT_EQ(again["duplicate"].boolean(), true);
  EXPECT_EQ(again["pos"], first["pos"]);
  EXPECT_TRUE(table.call("wait", "{}", "{'mcp-world/tick':0}").is_error);
  EXPECT_TRUE(table.call("wait", "{}", "{'mcp-world/tick':5}").is_error);
  EXPECT_TRUE(table.call("wait", "{}", "{'mcp-world/tick':'soon'}").is_error);
  EXPECT_EQ(table.call("get_success")["tick"].integer(), 1);
}

TEST(Meta, AModelsWordsAreKeptWhateverTheCallDoes) {
  Table table;
  const std::string episode = table.load(gem_world())["episode"].text();
  const auto turn = [](int number) {
    return fmt::format("{{'mcp-world/turns':[{{'text':'turn {}','output_tokens':7}}]}}", number);
  };
  table.call("observe", "{}", turn(0));
  table.call("move", "{}", turn(1));
  table.call("act", kGemPlan, turn(2));
  table.call("wait", "{}", turn(3));
  const std::vector<Note> notes = read_notes(table.store, table.store.open(episode));
  ASSERT_EQ(notes.size(), 4);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(notes[i].text, fmt::format("turn {}", i));
}

TEST(Episode, MayBeLeftOutOnlyWhileOneHasBeenStartedOnStdio) {
  Table table;
  EXPECT_THAT(table.call("observe").text, HasSubstr("start_episode"));
  const Answer first = table.load(gem_world());
  EXPECT_EQ(table.call("observe")["episode"], first["episode"]);
  table.caller.transport = mcp::Transport::http;
  EXPECT_TRUE(table.call("observe").is_error);
  table.caller.transport = mcp::Transport::stdio;
  table.load(gem_world());
  EXPECT_THAT(table.call("observe").text, HasSubstr("several"));
  EXPECT_FALSE(table.call_as(first["episode"], "observe").is_error);
  EXPECT_THAT(table.call("observe", "{'episode':'nonsense'}").text, HasSubstr("No episode has the handle"));
}

TEST(Episode, OfAFixedWorldStartsAtTheFirstPlayCall) {
  Table table(tools::Role::player);
  table.service.fix_world(table.store_unproved(spec_of(gem_world())));
  table.request("tools/list");
  EXPECT_EQ(count_all(table.store).episodes, 0);
  table.call("wait");
  EXPECT_EQ(table.call("wait")["tick"].integer(), 2);
  EXPECT_EQ(count_all(table.store).episodes, 1);
}

}  // namespace
}  // namespace mcpworld::test
