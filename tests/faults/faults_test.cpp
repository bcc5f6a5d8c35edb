// Nothing that was answered is lost, and nothing that was lost is answered. For the full sizes:
//
//   MCP_WORLD_KILLS=1000 MCP_WORLD_SOAK_CALLS=1000000 faults_test
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <future>
#include <set>
#include <thread>

#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/store/database_file.h"
#include "tests/faults/served.h"

namespace mcpworld::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Faults = WithDatabase;

// The log's frames have headers, and commits go on while a checkpoint is prepared.
constexpr size_t kMaxLogBytes = 2 * kWalPauseBytes;

std::future<void> kill_after(const Served& server, int microseconds) {
  return std::async(std::launch::async, [id = server.id(), microseconds] {
    std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    kill(id, SIGKILL);
  });
}

// 0 where there is no /proc.
int64_t resident_bytes(const Served& server) {
  const std::string path = fmt::format("/proc/{}/statm", server.id());
  return fs::exists(path) ? parse_integer(split(read_file(path), ' ')[1]).value() * getpagesize() : 0;
}

TEST_F(Faults, KillsAtRandomMomentsLoseNoAnsweredAction) {
  const std::string episode = start_endless_episode();
  const std::string list =
      fmt::format(R"({{"actions":[{{"tool":"move","arguments":{}}},{{"tool":"wait"}},{{"tool":"wait"}}]}})",
                  pace(0, episode));
  Rng rng(7);
  int64_t answered = 0;
  int64_t unanswered = 0;  // ticks in the call that was on its way: all of them count, or none
  const int kills = size_from("MCP_WORLD_KILLS", 30);
  for (int round = 0; round < kills; ++round) {
    // Another server dies while it starts, which is when the last one's log is recovered.
    if (round % 3 == 0) kill_after(Served(path_, {"--episode", episode}), rng.below(12'000)).get();
    Served server(path_, {"--episode", episode, "--durability", round % 2 == 0 ? "full" : "process"});
    const int64_t stored = tick_of(server.must("get_success"));
    ASSERT_THAT(stored, testing::AnyOf(answered, answered + unanswered)) << "after kill " << round;
    answered = stored;

    [[maybe_unused]] const std::future<void> killer = kill_after(server, rng.below(20'000));
    for (;;) {
      const bool several = answered % 4 == 0;
      unanswered = several ? 3 : 1;
      const Json result = several ? server.call("act", list) : server.call("move", pace(1, episode));
      if (!result.present()) break;
      answered += unanswered;
      ASSERT_EQ(tick_of(result["structuredContent"]), answered) << text_of(result);
    }
  }
  EXPECT_THAT(tick_of(Served(path_, {"--episode", episode}).must("get_success")),
              testing::AnyOf(answered, answered + unanswered));
  RecordProperty("answered_ticks", static_cast<int>(answered));
  expect_clean_check();
}

TEST_F(Faults, AKillWhileTheFileIsCreatedLeavesOneThatWorks) {
  Rng rng(8);
  for (int round = 0; round < size_from("MCP_WORLD_KILLS", 30) / 3; ++round) {
    path_ = folder_.path(fmt::format("{}.db", round));
    {
      const Served server(path_, {"--world", "key_and_door"});
      for (int wait = 0; wait < 100'000 && !fs::exists(path_); ++wait) usleep(100);
      kill_after(server, rng.below(4000)).get();
    }
    start_endless_episode();
    expect_clean_check();
  }
}

TEST_F(Faults, EightProcessesShareAFileAndTwoOfThemAnEpisode) {
  constexpr int kProcesses = 8;
  const int moves = size_from("MCP_WORLD_SOAK_CALLS", 20'000) / 50;
  std::vector<std::future<std::string>> starting(kProcesses - 1);
  for (auto& start : starting)
    start = std::async(std::launch::async, [&] { return start_endless_episode(); });
  std::vector<std::string> episodes;
  episodes.reserve(kProcesses);
  for (auto& start : starting) episodes.push_back(start.get());
  episodes.push_back(episodes.front());

  std::vector<std::future<std::set<int64_t>>> players(kProcesses);
  for (int player = 0; player < kProcesses; ++player) {
    players[player] = std::async(std::launch::async, [&, player] {
      Served server(path_, {"--durability", "process"});
      std::set<int64_t> ticks;
      for (int move = 0; move < moves; ++move) {
        ticks.insert(tick_of(server.must("move", pace(move, episodes[player]))));
        EXPECT_LE(log_bytes(), kMaxLogBytes);
      }
      return ticks;
    });
  }
  std::map<std::string, std::set<int64_t>> ticks;
  for (int player = 0; player < kProcesses; ++player) ticks[episodes[player]].merge(players[player].get());
  for (const auto& [episode, answered] : ticks) {
    const int64_t expected = episode == episodes.front() ? 2 * moves : moves;
    EXPECT_EQ(answered.size(), expected);
    EXPECT_EQ(tick_of(Served(path_, {"--episode", episode}).must("get_success")), expected);
  }
  expect_clean_check();
}

TEST_F(Faults, AFullDiskIsAnErrorAndNoAnswerClaimsWhatWasNotStored) {
  const std::string episode = start_endless_episode();
  int64_t answered = 0;
  {
    Served server(path_, {"--episode", episode}, "ulimit -f 200");
    Json result;
    while (result = server.call("move", pace(answered, episode)), result.present() && !is_error(result))
      ++answered;
    EXPECT_GT(answered, 0);
    EXPECT_THAT(text_of(result), HasSubstr("disk is full"));
    EXPECT_THAT(text_of(result), testing::Not(HasSubstr(path_)));
    EXPECT_EQ(tick_of(server.must("observe")), answered);
  }
  Served server(path_, {"--episode", episode});
  EXPECT_EQ(tick_of(server.must("move", pace(answered, episode))), answered + 1);
  expect_clean_check();
}

TEST_F(Faults, AReadOnlyFileIsRefusedForPlayAndStillListed) {
  const std::string episode = start_endless_episode();
  fs::permissions(path_, fs::perms::owner_read);
  const std::string before = read_file(path_);
  const ProgramResult serve = command({"serve", "--episode", episode});
  EXPECT_EQ(serve.exit_code, 2);
  EXPECT_THAT(serve.err, HasSubstr("read-only"));
  EXPECT_THAT(command({"list"}).out, HasSubstr(episode));
  EXPECT_TRUE(read_file(path_) == before);
}

TEST_F(Faults, DamageAnywhereIsReportedAndNeverCrashesOrGivesAWrongTick) {
  constexpr int kMoves = 120;
  const std::string episode = start_endless_episode();
  {
    Served server(path_, {"--episode", episode});
    for (int move = 0; move < kMoves; ++move) server.must("move", pace(move, episode));
  }
  const std::string sound = read_file(path_);
  constexpr size_t kStride = 1024;
  for (size_t at = kStride; at < sound.size(); at += kStride) {
    SCOPED_TRACE(at);
    path_ = folder_.path(fmt::format("{}.db", at));
    const bool cut = at % (5 * kStride) == 0;
    write_file(path_, cut ? sound.substr(0, at) : std::string(sound).replace(at, kStride, kStride, '\xA5'));
    const ProgramResult check = command({"check"});
    EXPECT_THAT(check.exit_code, testing::AnyOf(1, 2));
    EXPECT_THAT(check.out + check.err, HasSubstr("damaged"));

    Served server(path_, {}, "exec 2>/dev/null");
    const Json result = server.call("move", pace(0, episode));
    if (is_error(result)) {
      EXPECT_THAT(text_of(result), HasSubstr("damaged"));
    } else if (result.present()) {
      EXPECT_EQ(tick_of(result["structuredContent"]), kMoves + 1);
    }
    EXPECT_EQ(server.finish(), result.present() ? 0 : 2);
  }
}

TEST_F(Faults, ALongSessionKeepsMemoryFlatAndTheLogBounded) {
  constexpr int kCallsPerEpisode = 100;
  const int calls = size_from("MCP_WORLD_SOAK_CALLS", 20'000);
  Served server(path_, {"--durability", "process"});
  const std::string world =
      Json::parse(command({"show", start_endless_episode(), "--json"}).out)["world"].text();
  std::vector<std::string> episodes(calls / kCallsPerEpisode);
  for (std::string& episode : episodes) {
    episode = server.must("start_episode", fmt::format(R"({{"world":"{}"}})", world))["episode"].text();
  }

  int64_t early_bytes = 0;
  size_t longest_log = 0;
  int64_t moves = 0;
  for (int sweep = 0; sweep < kCallsPerEpisode; ++sweep) {
    const bool looks = sweep % 4 == 3;
    if (!looks) ++moves;
    for (const std::string& episode : episodes) {
      const Json result = looks ? server.must("observe", fmt::format(R"({{"episode":"{}"}})", episode))
                                : server.must("move", pace(moves - 1, episode));
      ASSERT_EQ(tick_of(result), moves);
    }
    longest_log = std::max(longest_log, log_bytes());
    if (sweep == kCallsPerEpisode / 5) early_bytes = resident_bytes(server);
  }
  const int64_t late_bytes = resident_bytes(server);
  RecordProperty("resident_bytes", fmt::format("{} then {}", early_bytes, late_bytes));
  RecordProperty("log_bytes", std::to_string(longest_log));
  // Sanitizers hold on to freed memory.
  EXPECT_TRUE(SANITIZED || late_bytes <= early_bytes + (2 << 20)) << early_bytes << " then " << late_bytes;
  EXPECT_LE(longest_log, 2 * kWalCheckpointBytes);
  expect_clean_check();
}

}  // namespace
}  // namespace mcpworld::test
