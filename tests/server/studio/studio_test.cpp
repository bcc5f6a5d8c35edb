#include "server/studio/studio.h"

#include <gmock/gmock.h>

#include "runtime/base/digest.h"
#include "runtime/base/rng.h"
#include "runtime/render/png.h"
#include "runtime/store/database.h"
#include "runtime/store/episode_rows.h"
#include "runtime/store/history.h"
#include "runtime/store/listing.h"
#include "runtime/world/queries.h"
#include "tests/support/paths.h"

namespace mcpworld::studio {
namespace {

using mcp::NamedValues;
using testing::HasSubstr;
using testing::Not;

constexpr char kField[] =
    R"({"max_steps": 100000, "terrain": {"legend": {".": {"tile": "floor", "walkable": true}},
  "map": ["......", "......", "......"]}, "rules": [{"check": "is_held", "args": ["gem"]}], "entities": [
  {"id": "agent", "type": "agent", "asset": "adventurer", "x": 0, "y": 0},
  {"id": "gem", "type": "gem", "asset": "gem", "x": 5, "y": 2}]})";

class StudioTest : public testing::Test {
 protected:
  mcp::HttpResponse ask(mcp::HttpRequest request) {
    request.abandoned = [] { return false; };
    mcp::HttpResponse response = studio_.answer(request);
    if (response.stream)
      response.stream([&](std::string_view bytes) { return !response.body.append(bytes).empty(); });
    return response;
  }
  mcp::HttpResponse call(const std::string& method, const std::string& name, NamedValues query = {},
                         const std::string& body = "") {
    return ask({.method = method,
                .path = studio_.home() + "api/" + name,
                .parameters = std::move(query),
                .body = body});
  }
  static Json parsed(const mcp::HttpResponse& response) {
    if (response.status != 200) throw Error(response.body);
    return Json::parse(response.body);
  }
  Json get(const std::string& name, NamedValues query) { return parsed(call("GET", name, std::move(query))); }
  Json post(const std::string& name, NamedValues query, const std::string& body = "") {
    return parsed(call("POST", name, std::move(query), body));
  }
  std::string load(const std::string& example) {
    return post("load", {{"example", example}})["world"].text();
  }
  std::string start(const std::string& world) { return post("start", {{"world", world}})["episode"].text(); }

  // The episode's frame once its run is over.
  Json run(const std::string& episode, const std::string& player) {
    post("run", {{"episode", episode}, {"player", player}});
    for (std::string mark;;) {
      mark = get("changes", {{"mark", mark}})["mark"].text();
      Json frame = get("frame", {{"episode", episode}});
      if (frame["run"]["running"].boolean() == false) return get("frame", {{"episode", episode}});
    }
  }

  static Json table(const Json& rows, std::string_view name) {
    for (const Json found : rows["tables"]) {
      if (found["name"].string() == name) return found;
    }
    return {};
  }

  Store store_;
  Studio studio_{store_, {.player = test::program_path("mcp-play")}};
};

TEST_F(StudioTest, AnswersOnlyUnderItsSecret) {
  const std::string handle = start(load("key_and_door"));
  std::string near_miss = studio_.home();
  near_miss[5] ^= 1;
  for (const std::string& path : {std::string("/"), std::string("/api/episodes"), near_miss,
                                  "/seat/" + handle, "/" + handle + "/", studio_.home().substr(0, 9)}) {
    const mcp::HttpResponse response = ask({.method = "GET", .path = path});
    EXPECT_EQ(response.status, 403) << path;
    EXPECT_THAT(response.body, Not(HasSubstr(studio_.home().substr(1, 16))));
  }
  EXPECT_NE(Studio(store_, {}).home(), studio_.home());
  EXPECT_THAT(ask({.method = "GET", .path = studio_.home()}).body, HasSubstr("<title>mcp-world Studio"));
  EXPECT_EQ(ask({.method = "GET", .path = studio_.home() + "../../../schema.sql"}).status, 404);
}

TEST_F(StudioTest, RefusesOtherSitesEvenWithTheSecret) {
  for (const auto& [site, status] : {std::pair{"cross-site", 403}, {"same-site", 403}, {"none", 200}}) {
    const mcp::HttpResponse response =
        ask({.method = "GET", .path = studio_.home(), .headers = {{"sec-fetch-site", site}}});
    EXPECT_EQ(response.status, status) << site;
    EXPECT_THAT(response.headers, testing::Contains(testing::Pair("Content-Security-Policy",
                                                                  HasSubstr("frame-ancestors 'none'"))));
  }
  EXPECT_EQ(call("GET", "load", {{"example", "forest"}}).status, 405);
  EXPECT_EQ(count_all(store_).worlds, 0);
}

TEST_F(StudioTest, BadRequestsNameTheCause) {
  const std::string world = load("key_and_door");
  const std::string episode = start(world);
  const std::pair<mcp::HttpResponse, const char*> cases[] = {
      {call("GET", "frame", {{"world", world}, {"tick", "-1"}}), "tick is \"-1\""},
      {call("GET", "frame", {{"world", world}, {"agent", "nobody"}}), "no agent \"nobody\""},
      {call("GET", "frame", {{"world", "0123"}}), "0123"},
      {call("GET", "episodes", {{"status", "wom"}}), "\"won\""},
      {call("POST", "generate", {{"seed", "x"}}, "get the gem"), "seed is"},
      {call("POST", "verify", {}, "{\n\"terrain\": }"), "line 2"},
      {call("POST", "act", {{"episode", episode}}, R"({"tool": "fly"})"), "fly"},
      {call("POST", "run", {{"episode", episode}, {"player", "script:moves.txt"}}),
       "solver, random or model"},
      {call("POST", "run", {{"episode", episode}, {"player", "model"}}), "--model"},
  };
  for (const auto& [response, cause] : cases) {
    EXPECT_EQ(response.status, 400) << cause;
    EXPECT_THAT(response.body, HasSubstr(cause));
  }
  EXPECT_EQ(get("frame", {{"episode", episode}})["last_tick"].integer(), 0);
}

TEST_F(StudioTest, GeneratesAWorldWhosePlanWins) {
  const NamedValues options = {{"seed", "3"}, {"difficulty", "medium"}};
  const std::string id = post("generate", options, "find the red key and open the door")["world"].text();
  EXPECT_EQ(post("generate", options, "find the red key and open the door")["world"].text(), id);
  const Json world = get("world", {{"world", id}});
  EXPECT_EQ(world["brief"]["difficulty"].text(), "medium");
  EXPECT_EQ(get("report", {{"world", id}})["valid"].boolean(), true);
  const Json end = get("frame", {{"world", id}});
  EXPECT_EQ(end["status"].text(), "won");
  EXPECT_EQ(end["tick"], world["plan_rounds"]);
  EXPECT_THAT(post("generate", {{"size", "huge"}}, "get the gem")["error"].text(), HasSubstr("huge"));
}

TEST_F(StudioTest, AnAgentsViewHidesWhatItCannotSee) {
  const std::string world = load("dark_cave");
  const Json whole = get("frame", {{"world", world}, {"tick", "0"}});
  const Json own =
      get("frame", {{"world", world}, {"tick", "0"}, {"agent", whole["agents"][size_t{0}]["id"].text()}});
  EXPECT_LT(own["board"]["things"].size(), whole["board"]["things"].size());
  const std::string picture = own["board"]["picture"].text();
  const Image image = decode_png(base64_decode(picture.substr(picture.find(',') + 1)).value_or(""));
  EXPECT_EQ(image.width, own["board"]["area"]["width"].integer().value_or(0) * 32);
}

TEST_F(StudioTest, AnyTickOfALongEpisodeIsTheReplayedOne) {
  const Seat seat = store_.open(start(post("load", {}, kField)["world"].text()));
  Rng rng(7);
  Plan moves;
  while (moves.size() < 70'000)
    moves.push_back(move_action(kDirs[rng.below(4)]));  // past the checkpoints' limit
  store_.database().write([&](Connection& connection) {
    const Snapshot before = read_snapshot(connection, seat);
    EpisodeWriter writer(connection, seat, before);
    for (const Action& move : moves) writer.play({&move, 1});
    writer.finish();
  });
  for (const int tick : {300, 69'999, 0, 256, 513, 65'536, 70'000}) {
    const Json frame = get("frame", {{"episode", seat.handle}, {"tick", std::to_string(tick)}});
    const Pos pos = agent_position(*seat.world, replay_episode(store_, seat, tick), 0);
    EXPECT_EQ(frame["tick"].integer(), tick);
    EXPECT_EQ(frame["agents"][size_t{0}]["pos"].dump(), JsonWriter().array(std::array{pos.x, pos.y}).take());
  }
  const Json log = get("log", {{"episode", seat.handle}, {"tick", "401"}});
  EXPECT_EQ(log["entries"].size(), 400);
  EXPECT_EQ(log["entries"][size_t{0}]["tick"].integer(), 401);
}

TEST_F(StudioTest, RowsOfAnEarlierTickAreThoseThatAForkHas) {
  const std::string episode = start(load("drawbridge"));
  const Json end = run(episode, "solver");
  ASSERT_EQ(end["status"].text(), "won") << end["run"].dump();
  const std::string tick = std::to_string(end["tick"].integer().value_or(0) - 2);
  const Json past = get("rows", {{"episode", episode}, {"tick", tick}});
  const Json fork =
      get("rows", {{"episode", post("fork", {{"episode", episode}, {"tick", tick}})["episode"].text()}});
  for (const char* name : {"trajectory", "holding", "entity_state", "changed_values"}) {
    EXPECT_GT(table(past, name)["rows"].size(), 0) << name;
    EXPECT_EQ(table(past, name)["rows"], table(fork, name)["rows"]) << name;
  }
  EXPECT_EQ(table(past, "holding")["rebuilt"].boolean(), true);
  EXPECT_EQ(table(fork, "holding")["rebuilt"].boolean(), false);
}

TEST_F(StudioTest, SeatsArePlayedInTurnAndTheTalkIsKept) {
  const std::string episode = start(load("two_robots"));
  for (const char* body : {R"({"tool": "say", "arguments": {"text": "after you"}})", R"({"tool": "wait"})"}) {
    post("act", {{"episode", episode}, {"agent", get("frame", {{"episode", episode}})["turn"].text()}}, body);
  }
  const Json entries = get("log", {{"episode", episode}})["entries"];
  ASSERT_EQ(entries.size(), 3);
  EXPECT_EQ(entries[2]["text"].text(), "after you");
  EXPECT_EQ(entries[2]["heard_by"][size_t{0}], entries[1]["agent"]);
  EXPECT_EQ(run(episode, "solver")["status"].text(), "won");
}

TEST_F(StudioTest, PagesCoverEveryEpisodeOnce) {
  const std::string world = load("forest");
  for (int episode = 0; episode < 96; ++episode) store_.start_episode(world);
  const Json first = get("episodes", {});
  const Json second = get("episodes", {{"before", first["next"].dump()}});
  EXPECT_EQ(first["rows"].size() + second["rows"].size(), 96);
  EXPECT_EQ(second["rows"][size_t{0}]["number"].integer(), 48);
  EXPECT_FALSE(second["next"].present());
}

TEST_F(StudioTest, TheEditorDrawsAWorldThatIsMisplaced) {
  std::string spec = kField;
  spec.replace(spec.find("\"x\": 5"), 6, "\"x\": 99");
  const Json report = post("verify", {}, spec);
  EXPECT_EQ(report["valid"].boolean(), false);
  EXPECT_EQ(report["board"]["width"].integer(), 6);
  EXPECT_EQ(call("POST", "load", {}, spec).status, 400);
  EXPECT_EQ(count_all(store_).worlds, 0);
}

TEST_F(StudioTest, ThePlanIsDrawnOverItsBridge) {
  const std::string world = load("drawbridge");
  const auto row = [&](const char* plan) {
    return get("frame", {{"world", world}, {"tick", "0"}, {"plan", plan}})["board"]["map"][3].text();
  };
  EXPECT_THAT(row("0"), HasSubstr("~~~"));
  EXPECT_THAT(row("1"), HasSubstr("==="));
}

}  // namespace
}  // namespace mcpworld::studio
