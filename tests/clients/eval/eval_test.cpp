// `mcp-play eval` through the built programs.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sqlite3.h>

#include <csignal>
#include <thread>

#include "runtime/base/file.h"
#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"
#include "server/mcp/child_process.h"
#include "server/mcp/client.h"
#include "server/mcp/lines.h"
#include "tests/mock_provider/mock_provider.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"
#include "tests/support/sketch.h"

namespace mcpworld::play {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

// Won by two moves to the right; one move down dies.
const std::string kCorridor = test::sketch_text(
    {"#####", "#...#", "#^###", "#####"}, "{'id':'agent','type':'agent','asset':'adventurer','x':1,'y':1}",
    "{'check':'at','args':['agent',3,1]}");

std::string reply(const Words& directions, const std::string& text = "") {
  Words calls;
  for (const std::string& direction : directions)
    calls.push_back(fmt::format(R"({{"tool":"move","arguments":{{"direction":"{}"}}}})", direction));
  return fmt::format(R"({{"text":{},"calls":[{}]}})", json_string(text), join(calls));
}
const std::string kWin = reply({"right", "right"});
const std::string kOverloaded = R"({"status":503,"message":"overloaded"})";

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

class Eval : public testing::Test {
 protected:
  Eval() { test::clear_provider_variables(); }

  Words command(const Words& flags) const {
    return Words{"eval", "--durability=process", "--db", database_} + flags;
  }
  test::ProgramResult run(const Words& flags) const { return test::run_built("mcp-play", command(flags)); }
  Json report(const Words& flags) const {
    const test::ProgramResult result = run(flags + Words{"--json"});
    EXPECT_EQ(result.exit_code, 0) << result.err;
    return Json::try_parse(result.out).value_or(Json());
  }
  std::string fault(const Words& flags) const {
    const test::ProgramResult result = run(flags);
    EXPECT_EQ(result.exit_code, 2);
    return result.err;
  }

  Words suite(const std::string& groups) const {
    write_file(suite_path_, R"({"groups":[)" + groups + "]}");
    return {"--suite", suite_path_};
  }
  Words corridors(int count) const {
    return suite(fmt::format(R"({{"spec":{},"count":{}}})", kCorridor, count));
  }
  Words script(const std::string& lines) const {
    write_file(folder_.path("moves.txt"), lines);
    return {"--policy", "script:" + folder_.path("moves.txt")};
  }
  Words model(const Words& replies) {
    mock_ = std::make_unique<test::MockProvider>("anthropic", "[" + join(replies) + "]");
    return {"--model=anthropic:m", "--base-url", mock_->url(), "--model-retries=0", "--jobs=1"};
  }

  // The first value of the last row.
  std::string sql(const std::string& statement) const {
    sqlite3* connection = nullptr;
    sqlite3_open(database_.c_str(), &connection);
    sqlite3_busy_timeout(connection, 10'000);
    std::string value;
    const auto keep = [](void* target, int, char** row, char**) {
      *static_cast<std::string*>(target) = row[0];
      return 0;
    };
    EXPECT_EQ(sqlite3_exec(connection, statement.c_str(), keep, &value, nullptr), SQLITE_OK);
    sqlite3_close(connection);
    return value;
  }

  test::ScratchFolder folder_;
  std::string database_ = folder_.path("runs.db");
  std::string suite_path_ = folder_.path("suite.json");
  std::unique_ptr<test::MockProvider> mock_;
};

// Without handles and times, which differ between equal runs.
std::string essence(const Json& report) {
  std::string out;
  for (const Json task : report["tasks"]) {
    for (const Json field : task) {
      if (field.key() != "episode" && field.key() != "milliseconds") out += field.dump() + " ";
    }
  }
  return out;
}

TEST_F(Eval, TheStandardSuiteMatchesItsPinsAndTheSolverWinsIt) {
  const Json solver = report({"--suite", "standard", "--policy", "solver"});
  EXPECT_EQ(solver["episodes"].integer(), 216);
  EXPECT_GE(solver["success_rate"].number(), 0.95);
  EXPECT_EQ(solver["groups"].size(), 27);
  EXPECT_EQ(report({"--suite", "standard", "--policy", "solver", "--jobs", "1"}), solver);
  EXPECT_EQ(sql("SELECT count(*) FROM episodes"), "216");
}

TEST_F(Eval, TheBaselinesFailTheStandardSuite) {
  // Every eighth task: one of each family and difficulty.
  EXPECT_LE(report({"--policy=random", "--shard=0/8"})["success_rate"].number().value_or(1), 0.10);
  EXPECT_EQ(report({"--policy=idle", "--shard=0/8"})["wins"].integer(), 0);
}

TEST_F(Eval, TheFrontierSuiteMatchesItsPins) {
  EXPECT_EQ(report(script("wait") + Words{"--suite", "frontier"})["episodes"].integer(), 72);
}

TEST_F(Eval, MergedShardsEqualOneRun) {
  const Words flags = {"--suite", "smoke", "--policy", "random", "--run", "r"};
  const Json whole = report(flags + Words{"--jobs=1"});
  const std::string merged = folder_.path("merged.db");
  for (const char* shard : {"1/2", "0/2"}) {
    database_ = folder_.path(std::string(shard, 1) + ".db");
    EXPECT_GT(report(flags + Words{"--shard", shard})["missing"].integer(), 0);
    ASSERT_EQ(test::run_built("mcp-world", {"merge", database_, "--db", merged}).exit_code, 0);
  }
  database_ = merged;
  EXPECT_EQ(whole["tasks"].size(), 9);
  EXPECT_EQ(essence(report({"--report", "r"})), essence(whole));
  EXPECT_THAT(fault(flags + Words{"--seed=1"}),
              testing::AllOf(HasSubstr(R"(differs in "seed")"), testing::Not(HasSubstr("is kept"))));
}

TEST_F(Eval, TellsHowAndWhenEachEpisodeFailed) {
  const auto task = [&](const Words& flags) { return report(flags)["tasks"][0]; };
  const Json died = task(corridors(1) + script("move up\nmove down"));
  EXPECT_EQ(died["ending"].text(), "died");
  EXPECT_EQ(died["ending_tick"].integer(), 2);
  EXPECT_EQ(died["refused"].integer(), 1);
  EXPECT_EQ(task(corridors(1) + script("move right"))["ending"].text(), "gave_up");
  EXPECT_EQ(task(corridors(1) + Words{"--policy=idle"})["ending"].text(), "timed_out");

  const Words boxes = suite(R"({"spec":"#######\n#@$.  #\n# $.  #\n#######"})");
  const Json jammed = task(boxes + script("wait\nmove right\nmove right\nmove right\nwait\nwait\nwait"));
  EXPECT_EQ(jammed["ending"].text(), "unwinnable");
  EXPECT_EQ(jammed["ending_tick"].integer(), 3);
  EXPECT_EQ(jammed["progress"].number(), 0.5);
}

TEST_F(Eval, AStepLimitEndsEpisodesAndMustLeaveRoomForAWin) {
  const auto limited = [&](int limit) {
    return suite(fmt::format(R"({{"prompt":"put the gem in the crate","step_limit":{}}})", limit)) +
           Words{"--policy=idle"};
  };
  EXPECT_EQ(report(limited(150))["tasks"][0]["ticks"].integer(), 150);
  EXPECT_THAT(fault(limited(1)), AllOf(HasSubstr("groups[0]"), HasSubstr("step_limit is 1")));
}

TEST_F(Eval, ScoresComeFromTheReplayNotFromStoredResults) {
  report(corridors(1) + script("move right") + Words{"--run=r"});
  sql("UPDATE episodes SET status = 'won', reward = 1");
  const test::ProgramResult result = run({"--report=r", "--json"});
  EXPECT_EQ(Json::parse(result.out)["wins"].integer(), 0);
  EXPECT_THAT(result.err, HasSubstr("scored by its replay"));
}

TEST_F(Eval, PinsCatchAChangedWorldBeforeAnyPlay) {
  const Words mine = suite(R"({"prompt":"put the gem in the crate","count":2})");
  ASSERT_EQ(run(mine + Words{"--pin"}).exit_code, 0);
  std::string pinned = read_file(suite_path_);
  EXPECT_EQ(report(mine + Words{"--policy=solver"})["tasks"][1]["world"],
            Json::parse(pinned)["groups"][0]["worlds"][1]);
  write_file(suite_path_, pinned.replace(pinned.find("gem"), 3, "key"));
  EXPECT_THAT(fault(mine + Words{"--policy=solver", "--run=r"}),
              AllOf(HasSubstr("groups[0]"), HasSubstr("not the pinned")));
  ASSERT_EQ(run(mine + Words{"--pin"}).exit_code, 0);
  EXPECT_EQ(report(mine + Words{"--policy=solver", "--run=r"})["wins"].integer(), 2);
}

TEST_F(Eval, AProviderFailureIsRetriedAndCountedApart) {
  const Words flags =
      corridors(2) + Words{"--retries=1"} +
      model({reply({"right"}), kOverloaded, kWin, kOverloaded, kOverloaded, reply({"north", "down"})});
  const Json first = report(flags);
  EXPECT_EQ(first["episodes"].integer(), 1);
  EXPECT_EQ(first["success_rate"].number(), 1);
  EXPECT_EQ(first["provider_failures"].integer(), 3);
  EXPECT_EQ(first["missing"].integer(), 1);
  const Json second = report(flags);
  EXPECT_EQ(second["success_rate"].number(), 0.5);
  EXPECT_EQ(second["malformed"].integer(), 1);
  EXPECT_EQ(second["output_tokens"].integer(), 2 * test::kMockOutputTokens);
  EXPECT_THAT(mock_->requests().at(0).dump(),
              AllOf(HasSubstr("get_objective"), Not(HasSubstr("get_plan")), Not(HasSubstr("start_task"))));
}

TEST_F(Eval, ABadKeyStopsTheRunEarly) {
  EXPECT_THAT(fault(corridors(30) + model(Words(30, R"({"status":401,"message":"bad key"})"))),
              AllOf(HasSubstr("5 tasks in a row"), HasSubstr("resumes")));
  EXPECT_EQ(mock_->requests().size(), 5);
}

TEST_F(Eval, ResumesInMidEpisodeAfterCtrlCAndAfterACrash) {
  for (const int signal : {SIGINT, SIGKILL}) {
    database_ = folder_.path(fmt::format("{}.db", signal));
    const Words flags =
        corridors(3) + model({kWin, reply({"right"}), R"({"hang":true})", reply({"right"}), kWin});
    mcp::ChildProcess child(Words{test::program_path("mcp-play")} + command(flags));
    for (int tries = 0; mock_->requests().size() < 3 && tries < 6000; ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    kill(child.id(), signal);
    EXPECT_EQ(child.finish(), signal == SIGINT ? 2 : 128 + SIGKILL);
    const Json resumed = report(flags);
    EXPECT_EQ(resumed["wins"].integer(), 3);
    EXPECT_EQ(resumed["steps_ratio"].number(), 1);
    EXPECT_EQ(sql("SELECT count(*) FROM episodes"), "3");
  }
}

TEST_F(Eval, ComparesRunsTaskByTaskAndKeepsTextAsText) {
  const Words mine = suite(fmt::format(R"({{"family":"=1+\"<b>","spec":{},"count":3}})", kCorridor));
  report(mine + Words{"--policy=solver", "--run=best"});
  const Json run =
      report(mine + model({kWin, reply({"down"}, "<script>alert(1)</script>"), reply({"down"})}) +
             Words{"--run=@<i>", "--compare=best", "--csv", folder_.path("r.csv"), "--html",
                   folder_.path("r.html")});
  EXPECT_EQ(run["comparisons"][0]["both"].integer(), 1);
  EXPECT_EQ(run["comparisons"][0]["only_other"].integer(), 2);
  const std::string csv = read_file(folder_.path("r.csv"));
  EXPECT_THAT(csv, AllOf(HasSubstr(R"("'@<i>")"), HasSubstr(R"("'=1+""<b>")"), Not(HasSubstr(R"(,"=)"))));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 7);
  EXPECT_THAT(read_file(folder_.path("r.html")),
              AllOf(HasSubstr("&#60;script&#62;alert"), HasSubstr("data:image/gif"),
                    HasSubstr("died at tick 1"), Not(HasSubstr("<script")), Not(HasSubstr("<b>")),
                    Not(HasSubstr("<i>")), Not(HasSubstr(run["tasks"][1]["episode"].text()))));
}

TEST_F(Eval, ScoresAnOutsideAgentThroughSeatUrls) {
  {
    mcp::ChildProcess server({test::program_path("mcp-world"), "serve", "--role=operator", "--http=0",
                              "--token=sesame-0123456789", "--db", database_});
    mcp::LineReader lines(server.output(), kMaxInputBytes);
    const std::string listening(lines.next().value().text);
    const Words flags = Words{"eval",    "--outside=mine",
                              "--run=r", "--token=sesame-0123456789",
                              "--url",   listening.substr(listening.find("http"))} +
                        corridors(3);
    const std::string seats = test::run_built("mcp-play", flags).out;
    const auto play = [&](size_t index, const Words& directions) {
      mcp::Client agent = mcp::Client::connect(Json::parse(split_lines(seats).at(index))["url"].text());
      for (const Json& tool : agent.list_tools())
        EXPECT_THAT(tool["name"].text(), Not(testing::AnyOf("get_plan", "get_run")));
      for (const std::string& direction : directions)
        agent.call("move", R"({"direction":")" + direction + "\"}");
    };
    play(0, {"right", "right"});
    play(1, {"down"});
    EXPECT_EQ(trim(test::run_built("mcp-play", flags).out), split_lines(seats).at(2));
    kill(server.id(), SIGTERM);
  }
  const Json scored = report({"--report=r"});
  EXPECT_EQ(scored["episodes"].integer(), 3);
  for (const char* ending : {"won", "died", "gave_up"})
    EXPECT_EQ(scored["endings"][ending].integer(), 1) << ending;
}

TEST_F(Eval, RefusesABadCommandLineWithItsRemedy) {
  EXPECT_THAT(fault({}), HasSubstr("--policy"));
  EXPECT_THAT(fault({"--policy=solver", "--suite=standrad"}), HasSubstr("standard"));
  EXPECT_THAT(fault({"--report=none"}), HasSubstr("does not exist"));
  EXPECT_THAT(fault({"--policy=idle", "--compare=none"}), HasSubstr("unknown run"));
  EXPECT_THAT(fault({"--report=none"}), HasSubstr("unknown run"));
  EXPECT_THAT(fault({"--policy=idle", "--role=player"}), HasSubstr("--role operator"));
  EXPECT_THAT(fault({"--policy=idle", "--html", folder_.path("no/r.html")}), HasSubstr("folder"));
  EXPECT_THAT(fault({"--policy=idle", "--csv", database_}), HasSubstr("another file"));
  EXPECT_THAT(fault({"--outside=mine"}), HasSubstr("--url"));
  EXPECT_EQ(sql("SELECT count(*) FROM runs"), "0");
}

}  // namespace
}  // namespace mcpworld::play
