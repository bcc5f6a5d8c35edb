// What each role is offered, and the host's and operator's tools.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runtime/base/file.h"
#include "runtime/store/listing.h"
#include "tests/support/paths.h"
#include "tests/tools/table.h"
#include "tools/examples.h"
#include "tools/teaching.h"

namespace mcpworld::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using tools::Role;

std::vector<std::string> listed(Table& table, const char* what, const char* key) {
  std::vector<std::string> names;
  for (const Json entry : table.request(fmt::format("{}/list", what))[what])
    names.push_back(entry[key].text());
  return names;
}

TEST(Roles, APlayerHasOnlyThePlayToolsAndThoseAreBrief) {
  Table table(Role::player);
  EXPECT_THAT(listed(table, "tools", "name"),
              ElementsAre("observe", "get_objective", "get_success", "move", "pick", "place", "toggle",
                          "wait", "say", "attack", "use", "act", "show_board"));
  EXPECT_THAT(listed(table, "resources", "uri"), ElementsAre("ui://mcp-world/board"));
  size_t bytes = 0;
  for (const Json tool : table.request("tools/list")["tools"]) {
    bytes += tool["description"].text().size() + tool["inputSchema"].dump().size();
    EXPECT_EQ(tool["annotations"].size(), 4) << tool["name"].text();
    EXPECT_TRUE(tool["outputSchema"].is_object());
  }
  EXPECT_LE(bytes, 5000);
  EXPECT_LE(tools::instructions(true, false).size(), 2048);
}

TEST(Roles, AHostCanReadEveryResourceAndStartEveryExample) {
  Table table;
  const std::vector<std::string> uris = listed(table, "resources", "uri");
  EXPECT_THAT(uris, IsSupersetOf({"mcp-world://docs/spec", "mcp-world://docs/brief"}));
  for (const std::string& uri : uris) {
    EXPECT_NE(
        table.request("resources/read", fmt::format("{{'uri':'{}'}}", uri))["contents"][size_t{0}]["text"]
            .text(),
        "")
        << uri;
  }
  ASSERT_FALSE(tools::examples().empty());
  for (const tools::Example& example : tools::examples()) {
    const Answer started = table.call("start_episode", fmt::format("{{'world':'{}'}}", example.name));
    EXPECT_FALSE(started.is_error) << example.name << ": " << started.text;
  }
  EXPECT_THAT(table.request("prompts/get", "{'name':'play','arguments':{'prompt':'a maze'}}").dump(),
              HasSubstr("a maze"));
}

TEST(LoadWorld, TakesEachFormatAsObjectOrText) {
  Table table;
  const Json world = table.load(gem_world())["world"];
  EXPECT_EQ(table.load(json_string(gem_world()))["world"], world);
  EXPECT_EQ(table
                .load("{'grid_size':5,'mission':'go','agent_spawn':{'pos':[1,1],'dir':1},"
                      "'objects':[{'type':'goal','pos':[3,3]}],'objective':{'type':'reach_goal'}}")["dir"]
                .integer(),
            1);
  const Answer level =
      table.call("load_world", R"({'level':1,'spec':'#####\n#@$.#\n#####\n\n######\n#@ $.#\n######'})");
  EXPECT_EQ(level["grid"]["w"].integer(), 6) << level.text;
}

TEST(LoadWorld, StoresNothingThatIsNotProvedAndReadsNoFile) {
  Table table;
  const Answer walled = table.call(
      "load_world", "{'spec':" +
                        sketch_text({"#####", "#.#.#", "#####"},
                                    "{'id':'agent','type':'agent','asset':'adventurer','x':1,'y':1},"
                                    "{'id':'gem','type':'gem','asset':'gem','x':3,'y':1}",
                                    "{'check':'is_held','args':['gem']}") +
                        "}");
  EXPECT_TRUE(walled.is_error);
  EXPECT_THAT(walled.text, HasSubstr("gem"));
  const ScratchFolder folder;
  write_file(folder.path("world.json"), gem_world());
  EXPECT_TRUE(table.call("load_world", fmt::format("{{'spec':'{}'}}", folder.path("world.json"))).is_error);
  EXPECT_TRUE(
      table.call("start_episode", fmt::format("{{'world':'{}'}}", folder.path("world.json"))).is_error);
  EXPECT_EQ(count_all(table.store).worlds, 0);
}

TEST(LoadWorld, AdmitsAnUndecidedWorldOnlyIfTheOperatorAllowsAndSaysSo) {
  Table strict(Role::host, {.budget = 1000});
  EXPECT_THROW(strict.load(endless_world()), Error);
  Table lenient(Role::host, {.allow_unproved = true, .budget = 1000});
  const Json world = lenient.load(endless_world())["world"];
  const Answer again = lenient.call("start_episode", fmt::format("{{'world':{}}}", world.dump()));
  EXPECT_EQ(again["proved"].boolean(), false);
  EXPECT_THAT(again.text, HasSubstr("not proved"));
  EXPECT_THROW(lenient.load(gem_world("'max_steps':2")), Error);
}

TEST(GenerateWorld, SaysWhatItIgnoredAndTakesABrief) {
  Table table;
  const Answer loose =
      table.call("generate_world", "{'prompt':'put the gem in the crate while whistling in 3D','seed':5}");
  ASSERT_FALSE(loose.is_error) << loose.text;
  EXPECT_GT(loose["ignored"].size(), 0);
  EXPECT_THAT(loose.text,
              AllOf(HasSubstr("Ignored"), HasSubstr("brief"), HasSubstr(loose["episode"].text())));
  const char* typed = "{'brief':{'steps':[{'verb':'take','thing':'red_gem'}]},'seed':5}";
  const Answer exact = table.call("generate_world", typed);
  EXPECT_EQ(exact["ignored"].size(), 0) << exact.text;
  EXPECT_EQ(table.call("generate_world", typed)["world"], exact["world"]);
  EXPECT_TRUE(table.call("generate_world").is_error);
}

TEST(ListWorlds, PagesFromTheNewest) {
  Table table;
  const Json older = table.load(gem_world())["world"];
  const Json newer = table.load(gem_world("'max_steps':50"))["world"];
  const Answer first = table.call("list_worlds", "{'limit':1}");
  EXPECT_EQ(first["worlds"][size_t{0}]["world"], newer);
  const Answer second =
      table.call("list_worlds", fmt::format("{{'limit':1,'before':{}}}", first["next"].dump()));
  EXPECT_EQ(second["worlds"][size_t{0}]["world"], older);
  EXPECT_FALSE(second["next"].present());
}

TEST(View, MakesAnotherWorldWithAProofOfItsOwn) {
  Table table(Role::operator_role);
  const Json plain = table.load(gem_world())["world"];
  const Answer cone =
      table.call("start_episode", fmt::format("{{'world':{},'view':'cone:3'}}", plain.dump()));
  EXPECT_NE(cone["world"], plain);
  EXPECT_EQ(cone["view"], json("{'kind':'cone','size':3}"));
  const Json plan = table.call_as(cone["episode"], "get_plan")["plan"];
  EXPECT_EQ(table.call_as(cone["episode"], "act", "{'actions':" + plan.dump() + "}")["status"].text(), "won");

  Table narrow(Role::host, {.sight = Sight{SightKind::square, 1}});
  EXPECT_EQ(narrow.load(gem_world())["map"].size(), 3);
  EXPECT_TRUE(
      narrow.call("start_episode", fmt::format("{{'world':{},'view':'everything'}}", plain.dump())).is_error);
}

TEST(Operator, SeesThePlanTheSpecAndTheWholeStateAndForks) {
  Table table(Role::operator_role);
  const Json episode = table.load(gem_world("'seed':424242"))["episode"];
  const Answer plan = table.call("get_plan");
  EXPECT_EQ(plan["length"].integer(), 6);
  EXPECT_EQ(plan["optimal"].boolean(), true);
  EXPECT_EQ(spec_of(table.call("get_spec")["spec"].dump()).seed, 424242);
  table.call("act", "{'actions':" + plan["plan"].dump() + "}");
  const Answer whole = table.call("get_episode", "{'confirm':true}");
  EXPECT_EQ(whole["seed"].integer(), 424242);
  EXPECT_EQ(whole["entities"][1]["inside"].text(), "crate");
  EXPECT_EQ(whole["differences"], json("[]"));

  const Answer fork = table.call("fork_episode", "{'tick':5}");
  EXPECT_EQ(fork["status"].text(), "running");
  EXPECT_EQ(table.call_as(fork["episode"], "toggle", "{'entity_id':'crate'}")["status"].text(), "won");
  EXPECT_TRUE(table.call_as(episode, "fork_episode", "{'tick':7}").is_error);
  EXPECT_THAT(table.call_as(episode, "get_seat_url").text,
              AllOf(HasSubstr("--token"), Not(HasSubstr("/seat/"))));
}

}  // namespace
}  // namespace mcpworld::test
