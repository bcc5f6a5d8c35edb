// The commands that read the database, on what a real server has stored.
#include <fmt/format.h>

#include <filesystem>

#include "runtime/base/text.h"
#include "tests/faults/served.h"

namespace mcpworld::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Commands = WithDatabase;

std::vector<Json> json_lines(const ProgramResult& result) {
  EXPECT_EQ(result.exit_code, 0) << result.err;
  std::vector<Json> lines;
  for (const std::string_view line : split_lines(result.out)) {
    if (!line.empty()) lines.push_back(Json::parse(line));
  }
  return lines;
}

TEST_F(Commands, TheDefaultDatabaseIsPrivateAndReadingDoesNotCreateIt) {
  const std::vector<std::string> home{"-u", "MCP_WORLD_DB", "XDG_DATA_HOME=" + folder_.path("data")};
  EXPECT_THAT(run_built("mcp-world", {"list"}, "", home).out, HasSubstr("0 worlds"));
  EXPECT_FALSE(fs::exists(folder_.path("data")));
  EXPECT_EQ(run_built("mcp-world", {"serve", "--world", "key_and_door"}, "", home).exit_code, 0);
  EXPECT_THAT(run_built("mcp-world", {"list"}, "", home).out, HasSubstr("1 world,"));
  EXPECT_EQ(fs::status(folder_.path("data/mcp-world")).permissions(), fs::perms::owner_all);

  start_endless_episode();
  EXPECT_THAT(run_built("mcp-world", {"list"}, "", {"MCP_WORLD_DB=" + path_}).out, HasSubstr("1 episode"));
}

TEST_F(Commands, ListShowAndReplayTellWhatWasPlayed) {
  const std::string episode = start_endless_episode();
  Served server(path_, {"--episode", episode});
  server.must("move", pace(1, episode),
              R"({"mcp-world/turns":[{"model":"m","text":"Going\u001b[2J west"}]})");
  server.must("move", pace(0, episode));

  const Json listed = json_lines(command({"list", "--json"})).at(0)["episodes"][size_t{0}];
  EXPECT_EQ(listed["episode"].text(), episode);
  EXPECT_EQ(listed["refused"].integer(), 1);
  EXPECT_THAT(command({"list", "--status", "won"}).out, Not(HasSubstr(episode)));
  EXPECT_THAT(command({"show", episode.substr(0, 8)}).out,
              AllOf(HasSubstr("move left"), HasSubstr("refused:"), HasSubstr("#.@"), HasSubstr("Going"),
                    Not(HasSubstr("\x1b"))));
  EXPECT_THAT(command({"show", episode, "--tick", "1"}).out,
              AllOf(HasSubstr("#@."), Not(HasSubstr("2  agent"))));
  EXPECT_THAT(command({"show", listed["world"].text(), "--plan"}).out, HasSubstr("[won]"));
  EXPECT_THAT(command({"show", episode, "--tick", "3"}).err, HasSubstr("from 0 to 2"));
  EXPECT_THAT(command({"show", "key_and_dor"}).err, HasSubstr("\"key_and_door\""));
  EXPECT_EQ(json_lines(command({"replay", episode, "--json"})).at(0)["confirmed"].boolean(), true);
}

TEST_F(Commands, ListAndShowGiveAGeneratedWorldsDifficulty) {
  const Json made =
      json_lines(command({"generate", "take the gem", "--difficulty=hard", "--seed=1", "--json"})).at(0);
  EXPECT_THAT(command({"list"}).out, HasSubstr("hard"));
  EXPECT_THAT(command({"show", made["world"].text()}).out, HasSubstr("hard"));
}

TEST_F(Commands, AWorldFromAnyPromptReadsBackAsItWasStored) {
  for (const std::string& ending :
       {std::string("\r\n"), std::string("\t\x1b[31m"), std::string(3000, '\xe9')}) {
    const Json made = json_lines(command({"generate", "take the gem " + ending, "--seed=1", "--json"})).at(0);
    write_file(folder_.path("spec.json"), made["spec"].dump());
    EXPECT_EQ(json_lines(command({"show", folder_.path("spec.json"), "--json"})).at(0)["world"],
              made["world"]);
  }
  expect_clean_check();
}

TEST_F(Commands, CheckDoesNotPassADatabaseThatIsNotThere) {
  const ProgramResult result = run_built("mcp-world", {"check"}, "", {"MCP_WORLD_DB=" + path_});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("no such database"));
}

TEST_F(Commands, ConfigRefusesAnEpisodeForAWorld) {
  EXPECT_THAT(command({"config", "cursor", "--world", start_endless_episode()}).err,
              HasSubstr("its world is"));
}

TEST_F(Commands, ShowGivesAnEpisodesSeedAndDealtRolesAndAWorldsDesigner) {
  Served server(path_, {});
  const Json started = server.must("start_episode", R"({"world":"impostor","seed":12345})");
  const std::string seat = fmt::format("{} red ({})", started["episode"].text(), started["role"].text());
  EXPECT_THAT(command({"show", started["episode"].text()}).out, AllOf(HasSubstr("12345"), HasSubstr(seat)));

  write_file(folder_.path("replies.json"), R"(["{\"steps\":[{\"verb\":\"take\",\"thing\":\"gem\"}]}"])");
  const std::string model = "scripted:" + folder_.path("replies.json");
  const Json made = json_lines(command({"generate", "take the gem", "--model", model, "--json"})).at(0);
  EXPECT_THAT(command({"show", made["world"].text()}).out, HasSubstr(model));
}

TEST_F(Commands, ShowGivesEachAgentItsOwnLetter) {
  EXPECT_THAT(command({"show", "two_robots"}).out, AllOf(HasSubstr("R red"), HasSubstr("B blue")));
}

TEST_F(Commands, ListSaysWhatEachExampleIs) {
  EXPECT_THAT(command({"list", "examples"}).out,
              testing::ContainsRegex("two_robots +[0-9]+x[0-9]+ +2 +[a-z]"));
}

TEST_F(Commands, ASlipInACommandOrOptionIsNamed) {
  EXPECT_THAT(command({"generate", "take", "the", "gem"}).err, HasSubstr("in quotes"));
  EXPECT_THAT(command({"lsit"}).err, HasSubstr("did you mean list?"));
  EXPECT_THAT(command({"generate", "a gem", "--sede=1"}).err, HasSubstr("did you mean --seed?"));
}

// A transcript's calls, sent to a real server, must be answered with the transcript's own texts.
TEST_F(Commands, DemonstrationsAreWhatAServerReallyAnswers) {
  for (const char* example : {"nested_boxes", "dark_cave", "boxed_key"}) {
    path_ = folder_.path(example);
    Served server(path_, {"--world", example, "--role", "player"});
    server.must("observe");
    const Json chat = json_lines(command({"export", "--demonstrations", "--format", "chat"})).at(0);
    const Json messages = chat["messages"];
    EXPECT_EQ(messages[messages.size() - 1].dump(), R"({"role":"assistant","content":"I have won."})");
    for (size_t index = 2; index + 1 < messages.size(); index += 2) {
      const Json call = messages[index]["tool_calls"][size_t{0}]["function"];
      ASSERT_EQ(text_of(server.call(call["name"].text(), call["arguments"].text())),
                messages[index + 1]["content"].text());
    }
    EXPECT_EQ(server.must("get_success")["status"].text(), "won");
    EXPECT_EQ(json_lines(command({"export", "--format", "chat", "--status", "won"})).at(0)["messages"],
              messages);
  }
}

TEST_F(Commands, NoExportHoldsAHandleThoughPlayersSpeakThem) {
  const std::string other = start_endless_episode();
  Served server(path_, {});
  std::vector<std::string> handles{other};
  for (const Json seat : server.must("start_episode", R"({"world":"two_robots"})")["seats"]) {
    handles.push_back(seat.text());
    server.must("say", fmt::format(R"({{"episode":"{0}","text":"mine is {0}"}})", seat.text()),
                fmt::format(R"({{"mcp-world/turns":[{{"text":"before, I had {}"}}]}})", other));
  }
  for (const char* format : {"jsonl", "chat"}) {
    const ProgramResult result = command({"export", "--format", format});
    EXPECT_EQ(json_lines(result).size(), format == std::string("chat") ? 3 : 2);
    EXPECT_THAT(result.out, AllOf(HasSubstr("mine is"), HasSubstr("before, I had")));
    for (const std::string& handle : handles) EXPECT_THAT(result.out, Not(HasSubstr(handle)));
  }
}

TEST_F(Commands, AnExportedWorldLoadsBackAndNeverOverwritesTheDatabase) {
  start_endless_episode();
  for (const auto& [example, format] :
       {std::pair{"forest", "spec"}, {"boxed_key", "scene"}, {"warehouse", "xsb"}}) {
    const std::string file = folder_.path(format);
    EXPECT_EQ(command({"export", example, "--format", format, "-o", file}).exit_code, 0);
    EXPECT_EQ(command({"export", file, "--format", format}).out, read_file(file));
  }
  EXPECT_THAT(command({"export", "forest", "--format", "xsb"}).err, HasSubstr("cannot express"));
  EXPECT_THAT(command({"export", "-o", path_}).err, HasSubstr("is the database"));
  expect_clean_check();
}

TEST_F(Commands, MergeRefusesAWrongSourceBeforeChangingAnything) {
  const std::string episode = start_endless_episode();
  const std::string shard = std::exchange(path_, folder_.path("all.db"));
  write_file(folder_.path("notes.txt"), "not a database");
  EXPECT_THAT(command({"merge", shard, folder_.path("notes.txt")}).err, HasSubstr("notes.txt: this is not"));
  EXPECT_FALSE(fs::exists(path_));

  const std::vector<Json> reports = json_lines(command({"merge", shard, shard, "--json"}));
  EXPECT_EQ(reports.at(0)["episodes"].integer(), 1);
  EXPECT_EQ(reports.at(1)["episodes"].integer(), 0);
  EXPECT_EQ(command({"replay", episode}).exit_code, 0);
}

}  // namespace
}  // namespace mcpworld::test
