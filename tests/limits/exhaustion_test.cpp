// Worlds within every limit that are made to wear out the solver.
#include <gmock/gmock.h>

#include <csignal>

#include "runtime/base/file.h"
#include "runtime/base/json.h"
#include "server/mcp/child_process.h"
#include "server/mcp/lines.h"
#include "tests/limits/capped.h"
#include "tests/support/paths.h"
#include "tests/support/sketch.h"

namespace mcpworld::test {
namespace {

constexpr int kVastSide = 512;

std::string many(int count, std::string_view asset, int first_cell, int gap, const std::string& more = "") {
  return items(count, [&](int i) { return entity(asset, i, first_cell + i * gap, kVastSide, more); });
}

std::string vast(const std::string& others, const std::string& rules, const std::string& extra = "") {
  return sketch_text(floor_of(kVastSide, kVastSide), entity("wizard", 0, 0, kVastSide) + "," + others, rules,
                     extra);
}

// A counter grows by two, and has to be odd.
std::string endless() {
  return sketch_text(
      {"..."}, entity("wizard", 0, 0, kVastSide), "{'check':'equals','args':['c',7]}",
      "'counters':[{'name':'c'}],'actions':[{'name':'a','effects':[{'effect':'add','args':['c',2]}]}]");
}

struct Hard {
  const char* name;
  std::string (*world)();
};

constexpr const char* kFarCorner = "{'check':'at','args':['wizard0',511,511]}";
constexpr Hard kHardWorlds[] = {
    {"endless", endless},
    {"boxes",
     [] {
       return vast(many(2047, "boulder", 1030, 6) + "," + many(2047, "target", 1033, 6),
                   items(2047, "{'check':'covered','args':['target%']}"));
     }},
    {"chasers",
     [] {
       return vast(many(256, "goblin", 2000, 997, "'script':{'kind':'chase','range':1024}"), kFarCorner);
     }},
    {"walks",
     [] {
       return vast(many(1, "gem", kVastSide * kVastSide - 1, 0),
                   items(64, "{'check':'reachable','args':['wizard0','gem0']}") + "," + kFarCorner);
     }},
    {"triggers",
     [] {
       const std::string trigger = "{'when':[{'check':'at_least','args':['c.$each',0]}],'effects':[" +
                                   items(30, "{'effect':'add','args':['c.$each','living.nobody']}") + "]}";
       return vast(many(63, "knight", 1, 1), "{'check':'equals','args':['c.wizard0',-7]}",
                   "'counters':[{'name':'c','per_agent':true}],'triggers':[" + items(256, trigger) + "]");
     }},
};

class Exhaustion : public testing::TestWithParam<Hard> {};

TEST_P(Exhaustion, EndsInAVerdictWithinTheCaps) {
  if (SANITIZED) GTEST_SKIP() << "caps do not work under sanitizers";
  const ProgramResult result = run_capped({"verify", "-", "--json"}, GetParam().world());
  const Json report = Json::try_parse(result.out).value_or(Json());
  EXPECT_EQ(report["checks"][1]["ok"].boolean(), true)
      << "exit " << result.exit_code << ": " << result.err << result.out;
}

INSTANTIATE_TEST_SUITE_P(Worlds, Exhaustion, testing::ValuesIn(kHardWorlds),
                         [](const auto& test) { return test.param.name; });

// A server on pipes that has been shaken hands with.
class Stopping : public testing::Test {
 protected:
  Stopping() {
    std::signal(SIGPIPE, SIG_IGN);
    send("initialize",
         R"({"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}})");
    lines_.next();
  }

  void send(std::string_view method, std::string_view params) {
    mcp::write_all(
        server_.input(),
        fmt::format("{{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"{}\",\"params\":{}}}\n", method, params));
  }

  void begin_endless_proof() {
    send("tools/call",
         fmt::format(R"({{"name":"load_world","arguments":{{"spec":{}}},"_meta":{{"progressToken":1}}}})",
                     Json::parse(endless()).dump()));
    ASSERT_EQ(Json::parse(lines_.next().value().text)["method"].text(), "notifications/progress");
  }

  mcp::ChildProcess server_{
      {program_path("mcp-world"), "serve", "--db", ":memory:", "--budget", "1000000000"}};
  mcp::LineReader lines_{server_.output(), kMaxInputBytes};
};

TEST_F(Stopping, SigtermEndsALongSearchWithAnAnswer) {
  begin_endless_proof();
  kill(server_.id(), SIGTERM);
  const Json reply = Json::parse(lines_.next().value().text);
  EXPECT_THAT(reply.dump(), testing::HasSubstr("Stopped unfinished"));
  EXPECT_EQ(server_.finish(), 0);
}

TEST_F(Stopping, AClientThatVanishesEndsALongSearch) {
  begin_endless_proof();
  EXPECT_EQ(server_.finish(), 0);
}

TEST_F(Stopping, AClientThatPausesInReadingLosesNoReply) {
  constexpr int kRequests = 100;  // whose replies are many times what a pipe holds
  for (int i = 0; i < kRequests; ++i) send("tools/list", "{}");
  server_.close_input();
  int replies = 0;
  while (const auto line = lines_.next()) replies += Json::parse(line->text)["result"].present() ? 1 : 0;
  EXPECT_EQ(replies, kRequests);
}

TEST_F(Stopping, SigtermEndsAServerWhoseClientHasStoppedReading) {
  for (int i = 0; i < 100; ++i) send("tools/list", "{}");
  lines_.next();
  kill(server_.id(), SIGTERM);
  // The input pipe reports an error once the server has gone.
  EXPECT_TRUE(mcp::wait_for_events(server_.input(), 0, 60'000));
}

}  // namespace
}  // namespace mcpworld::test
