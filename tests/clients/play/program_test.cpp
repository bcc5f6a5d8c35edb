#include <gmock/gmock.h>

#include <csignal>

#include "clients/play/command.h"
#include "clients/play/display/wrap.h"
#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "server/mcp/child_process.h"
#include "server/mcp/lines.h"
#include "tests/support/paths.h"

namespace mcpworld::play {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// A shell command with both programs on its PATH, in a scratch folder.
class Shell {
 public:
  Shell(const test::ScratchFolder& folder, const std::string& command)
      : child_({"/bin/sh", "-c",
                R"(cd "$1"; PATH="$2:$PATH"; export MCP_WORLD_DB="$1/worlds.db"; VAULT="$3"; exec 2>&1; )" +
                    command,
                "sh", folder.path(), test::program_path(""),
                test::source_path("tests/fixtures/vault.json")}) {}

  void type(const std::string& keys) { mcp::write_all(child_.input(), keys); }
  void signal(int number) { kill(child_.id(), number); }
  // Reads up to a line that holds `words`, or with none to the end. Returns the last line read.
  std::string read_until(const std::string& words = "\n") {
    std::string last;
    while (last.find(words) == std::string::npos) {
      const auto line = lines_.next();
      if (!line) break;
      output += (last = line->text) + "\n";
    }
    return last;
  }
  int finish() { return child_.finish(); }

  std::string output;

 private:
  mcp::ChildProcess child_;
  mcp::LineReader lines_{child_.output(), kMaxInputBytes};
};

class Program : public testing::Test {
 protected:
  int run(const std::string& command) {
    Shell shell(folder_, "exec </dev/null; " + command);
    result_ = Json::try_parse(shell.read_until()).value_or(Json());
    output_ = shell.output;
    return shell.finish();
  }

  test::ScratchFolder folder_;
  std::string output_;
  Json result_;
};

TEST(Command, ReadsWhatItDescribes) {
  for (const char* line : {"move up", "pick red key", "place", "place crate", "place gem on crate",
                           "place gem here", "wait", R"(say "hi there")", R"(use vote {"for":"ann"})"}) {
    const ToolCall call = read_command(line);
    EXPECT_EQ(describe_call(call.tool, Json::parse(call.arguments)), line);
  }
  EXPECT_EQ(read_command(" Left ").arguments, R"({"direction":"left"})");
  EXPECT_THROW(read_command("get_plan"), InputError);
}

TEST(Command, TakesTheArgumentsOfAnOfferedActionInOrder) {
  const Json offered = Json::parse(R"([{"name":"give","parameters":[{"name":"to","type":"entity"},
    {"name":"amount","type":"integer"},{"name":"note","type":"text"}]}])");
  EXPECT_EQ(read_command("use give 7 3 for the lantern", offered).arguments,
            R"({"action":"give","arguments":{"to":"7","amount":3,"note":"for the lantern"}})");
  EXPECT_THROW(read_command("use take 3", offered), InputError);
}

TEST(Wrap, BreaksAtSpacesAndCountsCharacters) {
  using testing::ElementsAre;
  EXPECT_THAT(wrap("", 20, 3), ElementsAre(""));
  EXPECT_THAT(wrap("éééééééééé ééééééééé", 20, 3), ElementsAre("éééééééééé ééééééééé"));
  EXPECT_THAT(wrap("the gem is inside the crate", 20, 3), ElementsAre("the gem is inside", "     the crate"));
  EXPECT_THAT(wrap(std::string(99, 'x'), 20, 2), ElementsAre(std::string(20, 'x'), "     xxxxxxxxxxxx..."));
}

TEST_F(Program, AQuietRunPrintsOnlyItsResultWhoseSeedRepeatsTheWorld) {
  EXPECT_EQ(run("mcp-play 'take the gem' --quiet --json"), 0);
  EXPECT_EQ(std::ranges::count(output_, '\n'), 1) << output_;
  const Json first = result_;
  run("mcp-play 'take the gem' --json --seed " + first["seed"].dump());
  EXPECT_EQ(result_["world"], first["world"]);
}

TEST_F(Program, AWinPrintsPlainLinesAndEndsWithJson) {
  EXPECT_EQ(run(R"(mcp-play --world "$VAULT" --json)"), 0) << output_;
  EXPECT_THAT(output_, AllOf(HasSubstr("toggle chest"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(result_["status"].text(), "won");
  EXPECT_GE(result_["tick"].integer(), result_["shortest"].integer().value());
  EXPECT_EQ(run("mcp-play 'put the gem in the crate' --seed 1"), 0) << output_;
}

TEST_F(Program, AFlagThatCanDoNothingIsPointedOut) {
  EXPECT_EQ(run("mcp-play --world goal_walk --plan-ahead --difficulty hard"), 0);
  EXPECT_THAT(output_, AllOf(HasSubstr("--plan-ahead does nothing"), HasSubstr("--difficulty does nothing")));
  run("mcp-play 'take the gem' --difficulty easy");
  EXPECT_THAT(output_, Not(HasSubstr("does nothing")));
}

TEST_F(Program, OtherEndingsExitWithOne) {
  EXPECT_EQ(run(R"(mcp-play --world "$VAULT" --policy idle --json)"), 1);
  EXPECT_EQ(result_["status"].text(), "timed_out");
  EXPECT_EQ(run(R"(mcp-play --world "$VAULT" --policy random --seed 3 --json)"), 1);
  const Json first = result_;
  run(R"(mcp-play --world "$VAULT" --policy random --seed 3 --json)");
  EXPECT_EQ(result_["tick"], first["tick"]);
}

TEST_F(Program, FaultsExitWithTwoAndNameTheCause) {
  write_file(folder_.path("bad.txt"), "right\nmvoe up\n");
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "name a game"},
      {"--world missing.json", "missing.json"},
      {"--world two_robots --policy clever", "unknown policy"},
      {"--world two_robots --seat rde=idle", "\"red\""},
      {"--world two_robots --policy script:bad.txt", "bad.txt, line 2"},
      {"--world two_robots --role player", "several agents"},
      {"--server false", "stopped"},
      {"--url localhost", "http://"}};
  for (const auto& [flags, words] : faults) {
    EXPECT_EQ(run("mcp-play " + flags), 2) << flags;
    EXPECT_THAT(output_, HasSubstr(words));
  }
}

TEST_F(Program, AScriptIsAPlanOrLinesAndItsEpisodeResumes) {
  EXPECT_EQ(run(R"(mcp-world verify "$VAULT" --json >plan; mcp-play --world "$VAULT" --policy script:plan)"),
            0)
      << output_;
  write_file(folder_.path("lines"), "\xEF\xBB\xBF# start\r\n\r\nRight\r\nmove up\r\n{\"tool\":\"wait\"}\r\n");
  EXPECT_EQ(run(R"(mcp-play --world "$VAULT" --policy script:lines --json)"), 1);
  EXPECT_EQ(result_["tick"].integer(), 3);
  EXPECT_THAT(output_, HasSubstr("Refused"));
  EXPECT_EQ(run("mcp-play --episode " + result_["episode"].text()), 0) << output_;
}

TEST_F(Program, APersonPlaysByKeysAndCtrlCLeavesTheEpisode) {
  Shell shell(folder_, R"(exec mcp-play --world "$VAULT" --policy human --json)");
  shell.type("d\x1b[Be:pick key\n");
  shell.read_until("4 pick key");
  shell.signal(SIGINT);
  const Json result = Json::parse(shell.read_until());
  EXPECT_EQ(shell.finish(), 1);
  EXPECT_EQ(result["tick"].integer(), 4) << shell.output;
  EXPECT_EQ(result["interrupted"].boolean(), true);
  EXPECT_EQ(run("mcp-play --episode " + result["episode"].text()), 0) << output_;
}

TEST_F(Program, SeatsHaveTheirOwnPoliciesAndTheirTalkIsShown) {
  write_file(folder_.path("red"), "say hello \x1b[2J\nwait\n");
  write_file(folder_.path("blue"), "wait\nwait\nwait\nwait\n");
  EXPECT_EQ(run("mcp-play --world two_robots --seat red=script:red --seat blue=script:blue --json"), 1);
  EXPECT_THAT(output_, AllOf(HasSubstr("red: say \"hello"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(result_["tick"].integer(), 4);
  EXPECT_EQ(run("mcp-play --episode " + result_["episode"].text()), 0) << output_;
}

TEST_F(Program, PlaysOnAnyServerCommandInAnyRole) {
  for (const std::string flags : {R"(--server "mcp-world serve --role player --world '$VAULT'")",
                                  R"(--server 'tee sent | mcp-world serve | cat' --world "$VAULT")",
                                  R"(--server 'mcp-world serve --role player' --world "$VAULT")",
                                  R"(--role player --world "$VAULT")", "--role host --world two_robots"}) {
    EXPECT_EQ(run("mcp-play " + flags), 0) << flags << output_;
  }
}

TEST_F(Program, SeparateProcessesWinTogetherThroughSeatUrls) {
  Shell server(folder_, "exec mcp-world serve --http 0 --world two_robots --seat-urls --token secret");
  const auto url = [&](const std::string& words) {
    const std::string line = server.read_until(words);
    return line.substr(line.find("http"));
  };
  const std::string main_url = url("listening");
  Shell red(folder_, "mcp-play --url " + url("seat red"));
  EXPECT_EQ(run("mcp-play --url " + url("seat blue")), 0) << output_;
  EXPECT_THAT(red.read_until("Won"), HasSubstr("Won"));
  EXPECT_EQ(run("mcp-play --world gem_in_crate --url " + main_url), 2);
  EXPECT_EQ(run("mcp-play --world gem_in_crate --token secret --url " + main_url), 0) << output_;
  server.signal(SIGTERM);
  EXPECT_EQ(server.finish(), 0);
}

}  // namespace
}  // namespace mcpworld::play
