// The built program: `serve` on stdio and HTTP, `config`, and the outside cases played through MCP.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <future>
#include <set>

#include "runtime/base/file.h"
#include "runtime/base/text.h"
#include "server/mcp/child_process.h"
#include "server/mcp/lines.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"
#include "tests/tools/table.h"

namespace mcpworld::test {
namespace {

using mcp::Client;
using testing::HasSubstr;
using Words = std::vector<std::string>;

// `serve --http`, whose lines each end in an address or a token.
class HttpServer {
 public:
  explicit HttpServer(const Words& words) : child_(words), lines_(child_.output(), kMaxInputBytes) {}
  ~HttpServer() { stop(); }

  void stop() const { kill(child_.id(), SIGTERM); }

  std::string last_word() { return std::string(split(lines_.next().value().text, ' ').back()); }

 private:
  mcp::ChildProcess child_;
  mcp::LineReader lines_;
};

class Serve : public testing::Test {
 protected:
  Words serve(Words flags) const {
    flags.insert(flags.begin(), {program_path("mcp-world"), "serve", "--db", folder_.path("worlds.db"),
                                 "--durability", "process"});
    return flags;
  }
  std::string file(std::string_view text) const {
    write_file(folder_.path("world.json"), text);
    return folder_.path("world.json");
  }

  ScratchFolder folder_;
};

TEST_F(Serve, ResumesAnEpisodeInAnotherProcess) {
  Client first = Client::spawn(serve({"--world", file(gem_world()), "--role", "player"}));
  first.call("move", R"({"direction":"right"})");
  const std::string episode = first.call("observe").structured["episode"].text();
  Client second = Client::spawn(serve({"--episode", episode, "--role", "player"}), mcp::kRevisions[0]);
  EXPECT_EQ(second.call("pick", R"({"entity_id":"gem"})").structured["tick"].integer(), 2);
  EXPECT_EQ(first.call("observe").structured["holding"], json("['gem']"));
}

TEST_F(Serve, PlaysAPromptWithTheSeedAndViewGiven) {
  Client client = Client::spawn(serve(
      {"--prompt", "put the gem in the crate", "--seed", "7", "--view", "square:2", "--role", "operator"}));
  const Json spec = client.call("get_spec").structured["spec"];
  EXPECT_EQ(spec["seed"].integer(), 7);
  EXPECT_EQ(spec["view"]["radius"].integer(), 2);
  const Json plan = client.call("get_plan").structured["plan"];
  EXPECT_EQ(client.call("act", "{\"actions\":" + plan.dump() + "}").structured["status"].text(), "won");
}

TEST_F(Serve, RefusesABadCommandLineBeforeServing) {
  const std::string unwinnable = file(gem_world("'max_steps':2"));
  for (const Words& flags :
       {Words{"--world", unwinnable}, Words{"--world", "no-such-world"}, Words{"--episode", "none"},
        Words{"--view", "sideways"}, Words{"--http", "70000"}, Words{"--token", "secret"},
        Words{"--http", "0", "--seat-urls"}, Words{"--level", "1"}}) {
    const Words words = serve(flags);
    const ProgramResult result = run_built("mcp-world", {words.begin() + 1, words.end()});
    EXPECT_EQ(result.exit_code, 2) << join(flags, " ");
    EXPECT_EQ(result.out, "");
    EXPECT_NE(result.err, "");
  }
}

TEST_F(Serve, ASeatUrlOpensThatSeatAndNothingElse) {
  HttpServer server(
      serve({"--http", "0", "--seat-urls", "--role", "operator", "--world", file(party_world())}));
  const std::string url = server.last_word();
  const std::string token = server.last_word();
  const std::string ann_url = server.last_word();
  EXPECT_THROW(Client::connect(url), Error);
  EXPECT_THROW(Client::connect(url, "wrong"), Error);
  EXPECT_THROW(Client::connect(ann_url + "0"), Error);

  Client boss = Client::connect(url, token);
  const Json game = boss.call("get_episode").structured;
  const std::string as_bob = fmt::format(R"({{"episode":{}}})", game["seats"]["bob"].dump());
  EXPECT_EQ(boss.call("get_seat_url", as_bob).structured["url"].text(), server.last_word());
  EXPECT_THROW(Client::connect(ann_url.substr(0, ann_url.rfind('/') + 1) + game["episode"].text()), Error);

  Client ann = Client::connect(ann_url, token);
  EXPECT_EQ(ann.call("observe").structured["agent"].text(), "ann");
  EXPECT_TRUE(ann.call("observe", as_bob).is_error);
  EXPECT_THROW(ann.call("start_episode"), mcp::RemoteError);
  EXPECT_THROW(ann.request("resources/read", R"({"uri":"mcp-world://docs/spec"})"), mcp::RemoteError);
}

TEST_F(Serve, ASeatThatWaitsIsAnsweredWhenTheServerStops) {
  HttpServer server(serve({"--http", "0", "--token", "secret", "--role", "operator"}));
  Client boss = Client::connect(server.last_word(), "secret");
  const Json game = boss.call("load_world", "{\"spec\":" + party_world() + "}").structured;
  const std::string as_ann = fmt::format(R"({{"episode":{}}})", game["episode"].dump());
  Client ann = Client::connect(boss.call("get_seat_url", as_ann).structured["url"].text());
  ann.call("wait");
  // The note is stored just before the wait begins.
  auto waiting = std::async(std::launch::async, [&] {
    return ann.call("observe", R"({"wait_seconds":600})",
                    {.meta = R"({"mcp-world/turns":[{"text":"waiting"}]})"});
  });
  const Words show = {"show", game["episode"].text(), "--json", "--db", folder_.path("worlds.db")};
  while (run_built("mcp-world", show).out.find("waiting") == std::string::npos)
    ASSERT_EQ(waiting.wait_for(std::chrono::milliseconds(10)), std::future_status::timeout);
  server.stop();
  EXPECT_THAT(waiting.get().text, HasSubstr("Send it again"));
}

TEST_F(Serve, ALongProofStallsNoPlayerAndCanBeCancelled) {
  const Words flags = {"--world", file(gem_world()), "--budget", "1000000000"};
  Words http_flags = flags;
  http_flags.insert(http_flags.end(), {"--http", "0"});
  HttpServer server(serve(http_flags));
  std::array<Client, 2> clients = {Client::spawn(serve(flags)), Client::connect(server.last_word())};
  for (Client& client : clients) {
    std::promise<void> started;
    std::atomic<bool> stop = false;
    const mcp::CallOptions watched{.progress = [&](double, double, std::string_view) { started.set_value(); },
                                   .cancel = &stop};
    auto proof = std::async(std::launch::async, [&] {
      return client.call("load_world", "{\"spec\":" + endless_world() + "}", watched);
    });
    started.get_future().wait();
    for (int tick = 1; tick <= 3; ++tick) EXPECT_EQ(client.call("wait").structured["tick"].integer(), tick);
    stop = true;
    EXPECT_THROW(proof.get(), Cancelled);
    EXPECT_EQ(client.call("list_worlds").structured["worlds"].size(), 1);
  }
}

TEST_F(Serve, WithoutATokenThereAreNoSeatUrls) {
  HttpServer server(serve({"--http", "127.0.0.1:0", "--world", file(gem_world())}));
  const std::string url = server.last_word();
  const std::string episode = Client::connect(url).call("observe").structured["episode"].text();
  EXPECT_THROW(Client::connect(url.substr(0, url.rfind('/')) + "/seat/" + episode), Error);
}

TEST_F(Serve, ConfigPrintsAnEntryThatStartsTheServer) {
  const std::string world = std::filesystem::relative(file(gem_world())).string();
  for (const char* host : {"claude-desktop", "claude-code", "cursor", "vscode"}) {
    const Json config = Json::parse(
        run_built("mcp-world", {"config", host, "--world", world, "--db", folder_.path("worlds.db")}).out);
    const Json entry = config[host == std::string("vscode") ? "servers" : "mcpServers"]["mcp-world"];
    Words words = {
        "env", "-i", "SPDLOG_LEVEL=warn", "sh", "-c", "cd / && exec \"$@\"", "sh", entry["command"].text()};
    for (const Json argument : entry["args"]) words.push_back(argument.text());
    EXPECT_THAT(Client::spawn(words).call("observe").text, HasSubstr("gem is inside crate")) << host;
  }
  EXPECT_THAT(run_built("mcp-world", {"config", "mcp-agent", "--db", ":memory:"}).out,
              HasSubstr("    mcp-world:\n      command: \"/"));
  EXPECT_EQ(
      run_built("mcp-world", {"config", "cursor", "--db", ":memory:", "--world", "typo.json"}).exit_code, 2);
}

class Cases : public testing::Test {
 protected:
  static std::vector<Json> read_lines(const std::string& path) {
    std::vector<Json> lines;
    const std::string text = read_file(path);
    for (const std::string_view line : split_lines(trim(text))) lines.push_back(Json::parse(line));
    return lines;
  }

  mcp::CallResult load(const Json& spec) {
    mcp::CallResult result = client_.call("load_world", "{\"spec\":" + spec.dump() + "}");
    episode_ = result.structured["episode"].dump();
    return result;
  }

  // Also holds an action's text to its budget.
  Json play(std::string_view tool, const Json& arguments = {}) {
    JsonWriter out;
    out.begin_object().key("episode").raw(episode_);
    for (const Json member : arguments) out.field(member.key(), member);
    const mcp::CallResult result = client_.call(tool, out.end_object().str());
    EXPECT_FALSE(result.is_error) << result.text;
    EXPECT_TRUE(tool == "observe" || result.text.size() <= 240) << result.text;
    return result.structured;
  }

  Json play_minigrid(const std::string& action) {
    if (action == "done") return play("wait");
    if (action == "pickup") return play("pick");
    if (action == "drop") return play("place");
    if (action == "toggle") return play("toggle");
    return play("move",
                json(fmt::format("{{'direction':'{}{}'}}", action == "forward" ? "" : "turn_", action)));
  }

  Client client_ = Client::spawn({program_path("mcp-world"), "serve", "--db", ":memory:"});
  std::string episode_;
};

std::set<std::string> cells_seen(const Json& observation) {
  std::set<std::string> cells;
  for (size_t y = 0; y < observation["map"].size(); ++y) {
    const std::string row = observation["map"][y].text();
    for (size_t x = 0; x < row.size(); ++x) {
      if (row[x] == '?') continue;
      cells.insert(fmt::format("[{},{}]", x + *observation["origin"][size_t{0}].integer(),
                               y + *observation["origin"][1].integer()));
    }
  }
  return cells;
}

std::string load_carried(const Json& observation) {
  for (const Json entity : observation["entities"]) {
    if (entity["id"] == observation["holding"][size_t{0}])
      return fmt::format("[{},{}]", entity["type"].dump(), entity["color"].dump());
  }
  return "null";
}

TEST_F(Cases, EachShortestPlanWinsAtItsLastStep) {
  const auto path = case_file("grid-worlds.jsonl");
  if (!path) GTEST_SKIP();
  for (const Json& known : read_lines(*path)) {
    const mcp::CallResult loaded = load(known["spec"]);
    ASSERT_EQ(!loaded.is_error, known["solvable"].boolean()) << loaded.text;
    if (loaded.is_error) continue;
    Json last;
    for (const Json call : known["plan"]) last = play(call["tool"].text(), call["arguments"]);
    EXPECT_EQ(last["status"].text(), "won");
    EXPECT_EQ(last["tick"], known["shortest"]);
  }
}

TEST_F(Cases, EachStepOfAMiniGridTraceMatches) {
  const auto path = case_file("minigrid-traces.jsonl");
  if (!path) GTEST_SKIP();
  for (const Json& trace : read_lines(*path)) {
    SCOPED_TRACE(trace["env"].text() + " " + trace["seed"].dump());
    const mcp::CallResult loaded = load(trace["scene"]);
    ASSERT_FALSE(loaded.is_error) << loaded.text;
    for (const Json step : trace["steps"]) {
      const Json result = play_minigrid(step["action"].text());
      const Json seen = play("observe");
      for (const char* field : {"pos", "dir", "status"})
        ASSERT_EQ(result[field].dump(), step[field].dump()) << result["tick"].dump();
      ASSERT_NEAR(*result["reward"].number(), step["reward"].number().value_or(0), 1e-6);
      ASSERT_EQ(load_carried(seen), step["carrying"].dump());
      std::set<std::string> expected;
      for (const Json cell : step["seen"]) expected.insert(cell.dump());
      ASSERT_TRUE(expected.empty() || cells_seen(seen) == expected) << seen["map"].dump();
    }
  }
}

}  // namespace
}  // namespace mcpworld::test
