// Each limit on input, as docs/limits.md states it: taken at the limit, and refused one past it.
#include <gmock/gmock.h>

#include <algorithm>

#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/json.h"
#include "tests/limits/capped.h"
#include "tests/support/paths.h"
#include "tests/support/sketch.h"

namespace mcpworld::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;
using Size = int64_t;

struct Edge {
  std::string_view limit;  // as the table calls it
  std::string (*input)(Size);
};

Size stated(std::string_view limit) {
  const std::string page = read_file(source_path("docs/limits.md"));
  const std::string cell = fmt::format("| {} | ", limit);
  if (page.find(cell) == std::string::npos) throw Error("docs/limits.md has no row" + cell);
  std::string most = page.substr(page.find(cell) + cell.size());
  most.resize(most.find(" |"));
  std::erase(most, ',');
  return std::stoll(most) << (most.ends_with("MiB") ? 20 : 0);
}

// `attempt` gives the words of the refusal, or nothing if the input was taken.
void try_edges(std::initializer_list<Edge> edges, std::string (*attempt)(const std::string&)) {
  for (const Edge& edge : edges) {
    SCOPED_TRACE(edge.limit);
    const Size most = stated(edge.limit);
    EXPECT_EQ(attempt(edge.input(most)), "");
    EXPECT_THAT(attempt(edge.input(most + 1)),
                AnyOf(HasSubstr(std::to_string(most)), HasSubstr(fmt::format(" {} MiB", most >> 20))));
  }
}

std::string refusal(const ProgramResult& result) {
  EXPECT_LE(result.exit_code, 3) << result.err;
  return result.exit_code == 1 || result.exit_code == 2 ? result.out + result.err : "";
}

std::string quoted(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

std::string word(Size bytes) { return "'" + std::string(bytes, 'a') + "'"; }
std::string number(std::string_view key, Size value) { return fmt::format("'{}':{}", key, value); }

constexpr int kSide = 80;
constexpr const char* kOneStep = "{'check':'at','args':['knight0',1,0]}";

// Won by one step to the right. `others` are entities, and `extra` members of the spec.
std::string world(const std::string& extra, const std::string& others = "",
                  const std::string& rules = kOneStep) {
  return sketch_text(floor_of(kSide, kSide),
                     entity("knight", 0, 0, kSide) + (others.empty() ? "" : "," + others), rules, extra);
}

std::string world_with(Size count, std::string_view asset, const std::string& more = "") {
  return world("", items(count, [&](int i) { return entity(asset, i + 1, kSide + i, kSide, more); }));
}

std::string world_of_size(Size width, Size height) {
  return sketch_text(floor_of(width, height), entity("knight", 0, 0, kSide), kOneStep);
}

std::string world_with_legend(Size entries) {
  const std::string key = R"("legend":{)";
  std::string text = Json::parse(world("")).dump();
  const auto entry = [](int i) {
    return fmt::format(R"("\u01{:02x}":{{"tile":"floor","walkable":true}})", i);
  };
  const auto own = static_cast<Size>(Json::parse(text)["terrain"]["legend"].size());
  return text.insert(text.find(key) + key.size(), items(entries - own, entry) + ",");
}

std::string world_with_action(const std::string& members) {
  return world("'actions':[{'name':'a'," + members + "}]");
}

std::string nested(Size depth, std::string_view open, std::string text, std::string_view close) {
  while (depth-- > 0) text = fmt::format("{}{}{}", open, text, close);
  return text;
}

std::string padded(std::string text, Size bytes) { return text.append(bytes - text.size(), ' '); }

TEST(Edges, OfAWorld) {
  try_edges(
      {{"a file, a line on stdio, an HTTP body", [](Size n) { return padded(world(""), n); }},
       {"JSON nesting", [](Size n) { return world("'extra':" + nested(n - 1, "[", "", "]")); }},
       {"seed", [](Size n) { return world(number("seed", n)); }},
       {"map width", [](Size n) { return world_of_size(n, 512); }},
       {"map height", [](Size n) { return world_of_size(512, n); }},
       {"legend entries", world_with_legend},
       {"entities", [](Size n) { return world_with(n - 1, "gem"); }},
       {"agents", [](Size n) { return world_with(n - 1, "knight"); }},
       {"scripted characters", [](Size n) { return world_with(n, "cow", "'script':{'kind':'random'}"); }},
       {"different tags", [](Size n) { return world_with(1, "gem", "'tags':[" + items(n, "'t%'") + "]"); }},
       {"containers around one thing",
        [](Size n) {
          const auto box = [](int i) {
            return fmt::format("{{'id':'box{}','asset':'box','inside':'box{}'}}", i + 1, i);
          };
          return world("", entity("box", 0, 5, kSide) + "," + items(n, box));
        }},
       {"checks and effects, nested ones included", [](Size n) { return world("", "", items(n, kOneStep)); }},
       {"rules around one rule", [](Size n) { return world("", "", nested(n, "{'all':[", kOneStep, "]}")); }},
       {"`reachable` checks",
        [](Size n) {
          return world("", "",
                       items(n, "{'check':'reachable','args':['knight0','knight0']}") + "," + kOneStep);
        }},
       {"values in `args`",
        [](Size n) {
          return world_with_action("'effects':[{'effect':'announce','args':[" + items(n, "'1'") + "]}]");
        }},
       {"counters", [](Size n) { return world("'counters':[" + items(n, "{'name':'c%'}") + "]"); }},
       {"custom actions", [](Size n) { return world("'actions':[" + items(n, "{'name':'a%'}") + "]"); }},
       {"triggers", [](Size n) { return world("'triggers':[" + items(n, "{}") + "]"); }},
       {"arguments of a custom action",
        [](Size n) {
          return world_with_action("'arguments':[" + items(n, "{'name':'p%','type':'entity'}") + "]");
        }},
       {"names in one list, such as `choices`",
        [](Size n) { return world_with_action("'for':[" + items(n, "'knight0'") + "]"); }},
       {"bytes in an id or other name", [](Size n) { return world_with(1, "gem", "'type':" + word(n)); }},
       {"bytes in a mission, briefing or description", [](Size n) { return world("'mission':" + word(n)); }},
       {"`max_steps`", [](Size n) { return world(number("max_steps", n)); }},
       {"a counter's value, either sign",
        [](Size n) { return world("'counters':[{'name':'c'," + number("start", -n) + "}]"); }},
       {"`health`, `damage`", [](Size n) { return world_with(1, "cow", number("health", n)); }},
       {"a value in `rewards`, either sign",
        [](Size n) { return world("'rewards':{" + number("win", n) + "}"); }},
       {"cone size", [](Size n) { return world("'view':{'kind':'cone'," + number("size", n) + "}"); }},
       {"`round_seconds`", [](Size n) { return world(number("round_seconds", n)); }}},
      [](const std::string& text) {
        return refusal(run_capped({"verify", "-", "--budget", "200000"}, text));
      });
}

TEST(Edges, OfABrief) {
  try_edges(
      {{"`width`, `height`", [](Size n) { return number("width", n) + ",'height':256"; }},
       {"`rooms`", [](Size n) { return number("rooms", n); }},
       {"`heroes`", [](Size n) { return "'heroes':[" + items(n, "'robot'") + "]"; }},
       {"entries in one list", [](Size n) { return "'things':[" + items(n, "{'name':'statue_%'}") + "]"; }},
       {"`count` of one thing or gate",
        [](Size n) { return "'things':[{'name':'coin'," + number("count", n) + "}]"; }},
       {"gates in all",
        [](Size n) {
          return "'gates':[{'kind':'door'},{'kind':'door','count':50},{'kind':'door'," +
                 number("count", n - 51) + "}]";
        }},
       {"`min_steps`, `max_steps`", [](Size n) { return number("max_steps", n); }},
       {"bytes in a brief's name", [](Size n) { return "'things':[{'name':" + word(n) + "}]"; }}},
      [](const std::string& members) {
        return refusal(run_capped({"generate", "--brief", "-", "--seed", "1", "--db", ":memory:"},
                                  quoted("{" + members + "}")));
      });
}

std::string call(std::string_view tool, const std::string& arguments) {
  return fmt::format(
      "{{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{{'name':'{}','arguments':{{{}}}}}}}", tool,
      arguments);
}

TEST(Edges, OfACall) {
  try_edges({{"a file, a line on stdio, an HTTP body",
              [](Size n) {
                return "{" + padded("", n - std::ssize(call("wait", ""))) + call("wait", "").substr(1);
              }},
             {"requests in one batch",
              [](Size n) { return "[" + items(n, "{'jsonrpc':'2.0','id':%,'method':'ping'}") + "]"; }},
             {"actions in one `act`",
              [](Size n) { return call("act", "'actions':[" + items(n, "{'tool':'wait'}") + "]"); }},
             {"bytes in what is said", [](Size n) { return call("say", "'text':" + word(n)); }},
             {"listeners in `to`",
              [](Size n) { return call("say", "'text':'a','to':[" + items(n, "'agent'") + "]"); }},
             {"`wait_seconds`", [](Size n) { return call("observe", number("wait_seconds", n)); }},
             {"worlds in one `list_worlds`", [](Size n) { return call("list_worlds", number("limit", n)); }},
             {"bytes in a prompt",
              [](Size n) { return call("generate_world", "'prompt':'" + padded("take the gem", n) + "'"); }}},
            [](const std::string& line) {
              const std::string handshake =
                  "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-03-26','"
                  "capabilities':{},"
                  "'clientInfo':{'name':'test','version':'1'}}}\n";
              const ProgramResult served = run_capped({"serve", "--db", ":memory:", "--world", "goal_walk"},
                                                      quoted(handshake + line + "\n"));
              EXPECT_EQ(served.exit_code, 0) << served.err;
              const Json reply = Json::parse(split_lines(served.out).at(1));
              return reply["error"].present() || reply["result"]["isError"].present() ? reply.dump()
                                                                                      : std::string();
            });
}

}  // namespace
}  // namespace mcpworld::test
