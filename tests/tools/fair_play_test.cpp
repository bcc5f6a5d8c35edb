// Nothing that a player or host can reach tells it what it has not seen.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <set>

#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/store/listing.h"
#include "runtime/world/queries.h"
#include "runtime/world/view.h"
#include "tests/tools/table.h"

namespace mcpworld::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr int kSide = 13;
constexpr int kCells = kSide * kSide;
constexpr int kCentre = kCells / 2;
constexpr Rect kBounds{{}, kSide, kSide};
constexpr std::array<std::string_view, 9> kAssets = {"gem",     "key",  "crate", "door", "lever",
                                                     "boulder", "tree", "coin",  "table"};

// Everything about a cell, drawn from one number. Things are named after their cell, and a switch or a
// lock refers to some other cell, whatever is there.
struct CellPlan {
  char tile = '.';
  std::string_view asset;
  std::string_view content;
  int partner = 0;

  CellPlan(int cell, uint64_t seed) {
    Rng rng(seed, cell);
    if (cell == kCentre) return;
    tile = rng.pick(std::string_view("..........##~="));
    if (tile == '.' && rng.percent(35)) asset = rng.pick(kAssets);
    if (asset == "crate") content = rng.percent(50) ? "gem" : "star";
    partner = rng.below(kCells);
  }
};

std::string thing_text(const std::vector<CellPlan>& cells, int cell, const std::vector<bool>& referable) {
  const CellPlan& plan = cells[cell];
  const Pos pos = kBounds.pos(cell);
  const Pos far = kBounds.pos(plan.partner);
  std::string extra;
  if (plan.asset == "lever" && referable[plan.partner] && cells[plan.partner].tile == '~') {
    extra = fmt::format(",'controls':[{{'cells':[[{},{}]],'tile':'='}}]", far.x, far.y);
  } else if (plan.asset == "door" && plan.partner % 2 == 0) {
    extra = ",'locked_by':'far_key'";
  }
  std::string text = fmt::format(",{{'id':'t{0}','type':'{1}','asset':'{1}','x':{2},'y':{3}{4}}}", cell,
                                 plan.asset, pos.x, pos.y, extra);
  if (!plan.content.empty())
    text += fmt::format(",{{'id':'in{0}','type':'{1}','asset':'{1}','inside':'t{0}'}}", cell, plan.content);
  return text;
}

// The cells marked in `known` come from `seed`, and the rest from `other_seed`.
Spec patchwork(uint64_t seed, uint64_t other_seed, const std::vector<bool>& known,
               std::string_view settings) {
  std::vector<CellPlan> cells;
  std::vector<std::string> map(kSide);
  for (int cell = 0; cell < kCells; ++cell) {
    map[cell / kSide] += cells.emplace_back(cell, known[cell] ? seed : other_seed).tile;
  }
  std::string entities = fmt::format(
      "{{'id':'agent','type':'agent','asset':'adventurer','x':{0},'y':{0}}},{{'id':'far_key','type':'key','"
      "asset':'key','absent':true}}",
      kSide / 2);
  for (int cell = 0; cell < kCells; ++cell) {
    if (!cells[cell].asset.empty()) entities += thing_text(cells, cell, known);
  }
  return spec_of(sketch_text(map, entities, "{'check':'is_held','args':['far_key']}", std::string(settings)));
}

using ToolCall = std::pair<std::string, std::string>;

ToolCall random_call(Rng& rng, Pos here, bool facing) {
  const int near = kBounds.index(ahead(here, rng.pick(kDirs)));
  const std::string id =
      fmt::format("{}{}", rng.percent(80) ? "t" : "in", rng.percent(60) ? near : rng.below(kCells));
  switch (rng.below(8)) {
    case 0: return {"pick", fmt::format("{{'entity_id':'{}'}}", id)};
    case 1: return {"toggle", fmt::format("{{'entity_id':'{}'}}", id)};
    case 2: return {"place", fmt::format("{{'{}':'{}'}}", rng.percent(70) ? "target" : "item", id)};
    case 3: return {rng.percent(50) ? "attack" : "toggle", fmt::format("{{'entity_id':'{}'}}", id)};
    default:
      return {"move",
              fmt::format("{{'direction':'{}'}}", kMoveNames[facing ? rng.between(4, 6) : rng.below(4)])};
  }
}

// Every reply to one call and the looks around it, with the handle taken out.
std::string transcript(Table& table, const ToolCall& call, bool with_image) {
  const std::string tick = fmt::format("{{'mcp-world/tick':{}}}", table.call("get_success")["tick"].dump());
  std::string wire = table.call("observe", with_image ? "{'image':true}" : "{}").wire;
  const std::string handle = table.service.fixed_episode();
  wire.erase(wire.find(handle), handle.size());
  wire += table.call(call.first, call.second, tick).wire;
  // Resent with an id that is in neither world, it must not show whether the first id was.
  return wire + table.call(call.first, "{'entity_id':'nothing'}", tick).wire +
         table.call("get_objective").wire;
}

void mark_known(Table& table, std::vector<bool>& known, int touch) {
  const Seat seat = table.store.open(table.service.fixed_episode());
  const SnapshotPtr now = table.store.snapshot(seat);
  const View view = look(*seat.world, now->state, seat.world->agents[0]);
  const Pos here = agent_position(*seat.world, now->state, 0);
  for (int cell = 0; cell < kCells; ++cell) {
    if (view.sees(kBounds.pos(cell)) || manhattan(kBounds.pos(cell), here) <= touch) known[cell] = true;
  }
}

TEST(FairPlay, WorldsThatDifferOnlyInUnseenCellsAnswerAlike) {
  // With grid movement an agent can bump into, or push towards, cells that its cone does not cover.
  constexpr std::pair<std::string_view, int> kSettings[] = {
      {"'view':{'kind':'square','radius':2}", 0},
      {"'view':{'kind':'cone','size':5},'movement':'facing'", 0},
      {"'view':{'kind':'cone','size':3}", 2}};
  constexpr int kCalls = 30;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const auto& [settings, touch] = kSettings[seed % 3];
    const Spec spec = patchwork(seed, seed, std::vector<bool>(kCells, true), settings);
    Table first(tools::Role::player);
    first.service.fix_world(first.store_unproved(spec));
    Rng rng(seed);
    std::vector<bool> known(kCells);
    std::vector<ToolCall> calls;
    std::vector<std::string> replies;
    for (int i = 0; i < kCalls; ++i) {
      mark_known(first, known, touch);
      const Json pos = first.call("observe")["pos"];
      const Pos here(static_cast<int>(*pos[size_t{0}].integer()), static_cast<int>(*pos[1].integer()));
      calls.push_back(random_call(rng, here, spec.movement == Movement::facing));
      replies.push_back(transcript(first, calls.back(), i % 10 == 0));
    }
    mark_known(first, known, touch);

    const Spec other = patchwork(seed, seed + 1000, known, settings);
    ASSERT_NE(other, spec);
    Table second(tools::Role::player);
    second.service.fix_world(second.store_unproved(other));
    for (int i = 0; i < kCalls; ++i)
      ASSERT_EQ(transcript(second, calls[i], i % 10 == 0), replies[i]) << "seed " << seed;
  }
}

TEST(FairPlay, NoSeatLearnsAnothersSecrets) {
  const std::array<std::string, 3> names = {"ann", "bob", "cy"};
  for (uint64_t seed = 0; seed < 10; ++seed) {
    Table table;
    const Json seats = table.load(party_world("'order':'random','seed':987654321"))["seats"];
    const std::string whole = episode_handles(table.store, table.store.open(seats["ann"].text())).handle;
    Rng rng(seed);
    std::array<std::string, 3> received;
    for (int round = 0; round < 20; ++round) {
      std::array<int, 3> order = {0, 1, 2};
      rng.shuffle(order);
      for (const int agent : order) {
        const Json handle = seats[names[agent]];
        const Json bystander = seats[names[(agent + 1) % 3]];
        const std::string before = table.call_as(bystander, "observe").wire;
        const std::string& to = names[(agent + rng.between(1, 2)) % 3];
        const ToolCall call =
            rng.percent(50)
                ? random_call(rng, {1, 1}, false)
                : ToolCall("say", fmt::format("{{'text':'{}-to-{}','to':['{}']}}", names[agent], to, to));
        received[agent] +=
            table.call_as(handle, call.first, call.second).wire + table.call_as(handle, "observe").wire;
        if (agent != order.back()) {
          ASSERT_EQ(table.call_as(bystander, "observe").wire, before) << "a pending choice shows";
        }
      }
    }
    for (int agent = 0; agent < 3; ++agent) {
      EXPECT_THAT(received[agent], HasSubstr(names[agent] + "-briefing"));
      for (int other = 0; other < 3; ++other) {
        if (other == agent) continue;
        const std::string& name = names[other];
        for (const std::string& secret : {name + "-role", name + "-briefing", "-to-" + name,
                                          seats[name].text(), whole, std::string("987654321")}) {
          EXPECT_EQ(received[agent].find(secret), std::string::npos) << names[agent] << " got " << secret;
        }
      }
    }
  }
}

TEST(FairPlay, AHostGetsNoPlanSeedPromptOrSpec) {
  Table table(tools::Role::host, {.seed = 987654321});
  std::string received = table.call("generate_world", "{'prompt':'put the gem in the crate'}").wire;
  const std::string world = table.store_unproved(
      spec_of(gem_world("'prompt':'the gem is in the north','view':{'kind':'square','radius':1}")));
  received += table.call("list_worlds").wire +
              table.call("start_episode", fmt::format("{{'world':'{}'}}", world)).wire;
  for (const char* secret : {"987654321", "seed", "plan\"", "length", "north", "\"terrain\""}) {
    EXPECT_THAT(received, Not(HasSubstr(secret)));
  }
  for (const char* tool :
       {"get_plan", "get_spec", "get_episode", "fork_episode", "get_seat_url", "prepare_world", "open_run",
        "start_task", "finish_task", "get_run", "get_replay"}) {
    EXPECT_THAT(table.call(tool).text, HasSubstr("nknown tool"));
  }
}

TEST(FairPlay, APlayerThatWasGivenASeatOpensNoOther) {
  Table table(tools::Role::player);
  const Handles handles = table.store.start_episode(table.store_unproved(spec_of(party_world())));
  EXPECT_TRUE(table.call("observe", fmt::format("{{'episode':'{}'}}", handles.handle)).is_error);
  table.service.fix_episode(handles.seats[1]);
  EXPECT_EQ(table.call("observe")["agent"].text(), "bob");
  EXPECT_TRUE(table.call("observe", fmt::format("{{'episode':'{}'}}", handles.seats[0])).is_error);
}

TEST(FairPlay, PlayersOnOneEndpointCannotFallIntoTheFirstSeat) {
  Table table(tools::Role::player);
  table.caller.transport = mcp::Transport::http;
  table.service.fix_world(table.store_unproved(spec_of(party_world())));
  EXPECT_THAT(table.call("observe").text, HasSubstr("your own seat"));
  EXPECT_TRUE(table.call("wait").is_error);
  const Handles handles = episode_handles(table.store, table.store.open(table.service.fixed_episode()));
  EXPECT_EQ(table.call("observe", fmt::format("{{'episode':'{}'}}", handles.seats[1]))["agent"].text(),
            "bob");
}

TEST(FairPlay, NoPartOfAHandleOrIdOpensAnEpisode) {
  Table table(tools::Role::player);
  const std::string world = table.store_unproved(spec_of(gem_world()));
  const std::string other = table.store.start_episode(world).handle;
  table.service.fix_world(world);
  for (const std::string& guess :
       {other.substr(0, other.size() - 1), world, std::string("%"), std::string("1")}) {
    const Answer answer = table.call("observe", fmt::format("{{'episode':'{}'}}", guess));
    EXPECT_TRUE(answer.is_error) << guess;
    EXPECT_THAT(answer.wire, Not(HasSubstr(other)));
  }
}

TEST(FairPlay, APlayerHasOneAttemptAndCannotTakeAnActionBack) {
  Table table(tools::Role::player);
  table.service.fix_world(table.store_unproved(spec_of(gem_world("'max_steps':2"))));
  table.call("wait");
  EXPECT_TRUE(table.call("move", "{'direction':'right'}", "{'mcp-world/tick':0}").is_error);
  EXPECT_EQ(table.call("wait")["status"].text(), "timed_out");
  table.request("initialize", "{'protocolVersion':'2025-11-25'}");
  for (const char* tool : {"wait", "start_episode", "fork_episode"}) EXPECT_TRUE(table.call(tool).is_error);
  EXPECT_EQ(table.call("observe")["status"].text(), "timed_out");
  EXPECT_EQ(count_all(table.store).episodes, 1);
}

TEST(FairPlay, ListsPromptsAndResourcesAreTheSameInEveryGame) {
  const auto everything_but_tools = [](tools::Role role, const std::string& world) {
    Table table(role);
    table.service.fix_world(table.store_unproved(spec_of(world)));
    table.call("wait");
    std::string received =
        table.request("initialize").dump() + table.request("prompts/get", "{'name':'play'}").dump();
    for (const char* list : {"tools", "prompts", "resources", "resources/templates"})
      received += table.request(fmt::format("{}/list", list)).dump();
    for (const Json resource : table.request("resources/list")["resources"])
      received += table.request("resources/read", "{'uri':" + resource["uri"].dump() + "}").dump();
    for (const char* uri : {"file://" __FILE__, "mcp-world://docs/../../schema.sql"})
      EXPECT_TRUE(table.request("resources/read", fmt::format("{{'uri':'{}'}}", uri))["code"].present());
    return received;
  };
  for (const tools::Role role : {tools::Role::player, tools::Role::host})
    EXPECT_EQ(everything_but_tools(role, gem_world()), everything_but_tools(role, party_world()));
}

TEST(FairPlay, CrewCannotTellWhoWasDealtTheImpostor) {
  constexpr std::array<const char*, 4> kDirections = {"up", "down", "left", "right"};
  std::set<std::string> transcripts;
  std::set<std::string> worlds;
  for (int seed = 0; seed < 12; ++seed) {
    Table table;
    const Answer start = table.call("start_episode", fmt::format("{{'world':'impostor','seed':{}}}", seed));
    const Json red = start["seats"]["red"];
    if (table.call_as(red, "observe")["role"].text() != "crew") continue;
    worlds.insert(start["world"].text());
    Rng rng(1);
    std::string received;
    for (int round = 0; round < 20; ++round) {
      for (const Json seat : start["seats"]) {
        const std::string move = fmt::format("{{'direction':'{}'}}", rng.pick(kDirections));
        if (seat != red) table.call_as(seat, "move", move);
      }
      received +=
          (round % 2 == 0 ? table.call_as(red, "move", "{'direction':'down'}")
                          : table.call_as(red, "use", "{'action':'kill','arguments':{'target':'blue'}}"))
              .wire;
      std::string board = table.call_as(red, "show_board").wire;
      received += board.erase(board.find(red.text()), red.text().size());
    }
    transcripts.insert(received);
  }
  EXPECT_GT(worlds.size(), 2);
  EXPECT_EQ(transcripts.size(), 1);
}

}  // namespace
}  // namespace mcpworld::test
