// Round trips over stdio, beside the floor and any peers. The contestants take turns in short
// blocks, so that each meets the same disk and the same neighbours; a figure is the median call.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <filesystem>

#include "runtime/base/digest.h"
#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/json.h"
#include "runtime/base/options.h"
#include "runtime/base/text.h"
#include "runtime/formats/spec_writer.h"
#include "server/mcp/child_process.h"
#include "server/mcp/lines.h"
#include "tests/bench/worlds.h"
#include "tests/support/paths.h"

namespace mcpworld::test {
namespace {

using Clock = std::chrono::steady_clock;
using Argv = std::vector<std::string>;

double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

std::string request(std::string_view method, std::string_view params) {
  return fmt::format(R"({{"jsonrpc":"2.0","id":1,"method":"{}","params":{}}})"
                     "\n",
                     method, params);
}

std::string call(std::string_view tool, std::string_view arguments = "{}") {
  return request("tools/call", fmt::format(R"({{"name":"{}","arguments":{}}})", tool, arguments));
}

class Server {
 public:
  explicit Server(const Argv& argv) : child_(argv), output_(child_.output(), size_t{1} << 28) {
    ask(request(
        "initialize",
        R"({"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}})"));
    mcp::write_all(child_.input(), "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n");
  }

  std::string_view exchange(const std::string& line) {
    mcp::write_all(child_.input(), line);
    const auto answer = output_.next();
    if (!answer) throw Error("a server ended early");
    return answer->text;
  }

  Json ask(const std::string& line) {
    const Json answer = Json::parse(exchange(line));
    if (!answer["result"].present() || answer["result"]["isError"].boolean() == true ||
        answer["result"]["structuredContent"]["ok"].boolean() == false) {
      throw Error("a call failed: " + printable(answer.dump(), 400));
    }
    return answer["result"];
  }

  // The most memory that it has held; 0 where there is no /proc.
  double peak_megabytes() const {
    const std::string path = fmt::format("/proc/{}/status", child_.id());
    const std::string status = std::filesystem::exists(path) ? read_file(path) : "VmHWM: 0";
    return std::strtod(status.c_str() + status.find("VmHWM:") + 6, nullptr) / 1024;
  }

 private:
  mcp::ChildProcess child_;
  mcp::LineReader output_;
};

struct Contestant {
  std::string name;
  Server* server;
  std::vector<std::string> lines;  // sent in rotation
  std::vector<double> times;
};

// The first contestant is the one that the others are compared with.
void race(std::string_view title, int blocks, int calls_per_block, std::vector<Contestant> contestants) {
  for (int block = -1; block < blocks; ++block) {
    for (Contestant& one : contestants) {
      for (const std::string& line : one.lines) one.server->ask(line);
      for (int i = 0; i < calls_per_block; ++i) {
        const Clock::time_point start = Clock::now();
        one.server->exchange(one.lines[i % one.lines.size()]);
        if (block >= 0) one.times.push_back(microseconds_since(start));
      }
    }
  }
  fmt::print("\n{}\n", title);
  for (const Contestant& one : contestants) {
    fmt::print("  {:<44}{:>10.1f} us{:>8.2f} x\n", one.name, median(one.times),
               median(one.times) / median(contestants[0].times));
  }
  std::fflush(stdout);
}

struct Settings {
  std::string folder;
  std::string floor;
  std::vector<std::string> peers;
  std::string peer_tool = "move";
  std::string peer_arguments = R"({"direction":"right"})";
};

class Bench {
 public:
  explicit Bench(Settings settings) : settings_(std::move(settings)) {}

  void run() {
    start_up();
    for (const char* durability : {"full", "process"}) moves(durability);
    reads();
    other_tools();
  }

 private:
  Server& start(const Argv& argv) { return servers_.emplace_back(argv); }
  std::string new_file(std::string_view ending) {
    return fmt::format("{}/{}{}", settings_.folder, random_hex(4), ending);
  }

  Argv serve(const Spec& spec, const std::string& durability, std::string db = "",
             const std::string& role = "host") {
    const std::string world = new_file(".json");
    write_file(world, write_spec(spec));
    if (db.empty()) db = new_file(".db");
    return {program_path("mcp-world"),
            "serve",
            "--world",
            world,
            "--db",
            db,
            "--durability",
            durability,
            "--role",
            role};
  }

  // Other benchmarks use the file too.
  std::string crowded_database() {
    std::string path = settings_.folder + "/crowded.db";
    if (std::filesystem::exists(path)) return path;
    Server server(serve(small_, "process", path));
    for (int i = 0; i < 100'000; ++i) {
      const std::string episode = server.ask(call("start_episode"))["structuredContent"]["episode"].text();
      server.exchange(call("move", fmt::format(R"({{"episode":"{}","direction":"right"}})", episode)));
    }
    return path;
  }

  void start_up() {
    fmt::print("Start to first answer; peak memory after a call\n");
    const auto measure = [&](const std::string& name, const auto& make_argv, const std::string& line) {
      std::vector<double> times;
      double megabytes = 0;
      for (int i = 0; i < 11; ++i) {
        const Argv argv = make_argv();
        const Clock::time_point begin = Clock::now();
        Server server(argv);
        times.push_back(microseconds_since(begin) / 1000);
        server.ask(line);
        megabytes = server.peak_megabytes();
      }
      fmt::print("  {:<44}{:>10.1f} ms{:>8.1f} MB\n", name, median(times), megabytes);
    };
    const std::string db = new_file(".db");
    measure(
        "mcp-world, a world, a new file", [&] { return serve(small_, "full"); }, call("observe"));
    measure(
        "mcp-world, a world, an existing file", [&] { return serve(small_, "full", db); }, call("observe"));
    for (const std::string& peer : settings_.peers)
      measure(
          printable(peer, 40), [&] { return shell(peer); }, peer_call());
  }

  static Argv shell(const std::string& command) { return {"sh", "-c", "exec " + command}; }
  std::string peer_call() const { return call(settings_.peer_tool, settings_.peer_arguments); }

  void moves(const std::string& durability) {
    std::vector<Contestant> all = {
        {"floor", &start({settings_.floor, new_file(".db"), durability}), steps_},
        {"14x10", &start(serve(small_, durability)), steps_},
        {"256x256, 1,000 entities", &start(serve(large_, durability)), steps_},
        {"14x10, 100,000 episodes stored", &start(serve(small_, durability, crowded_database())), steps_}};
    for (const std::string& peer : settings_.peers)
      all.push_back({printable(peer, 40), &start(shell(peer)), {peer_call()}});
    race(fmt::format("move, {} durability", durability), 40, 200, std::move(all));
    servers_.clear();
  }

  void reads() {
    const auto seeing = [&](Spec spec, Sight sight) {
      spec.sight = sight;
      return &start(serve(spec, "process"));
    };
    Server* small = &start(serve(small_, "process", "", "player"));
    Server* large = seeing(large_, {});
    race("Reads", 20, 100,
         {{"floor, no database", &start({settings_.floor}), {call("observe")}},
          {"observe, 14x10", small, {call("observe")}},
          {"observe, 14x10, cone", seeing(small_, {SightKind::cone, 7}), {call("observe")}},
          {"observe, 256x256, 1,000 entities", large, {call("observe")}},
          {"observe, 256x256, 1,000 entities, cone", seeing(large_, {SightKind::cone, 7}), {call("observe")}},
          {"get_objective", small, {call("get_objective")}},
          {"get_success", small, {call("get_success")}}});
    race("Pictures", 5, 6,
         {{"observe with image, 14x10", small, {call("observe", R"({"image":true})")}},
          {"observe with image, 64x64 window", large, {call("observe", R"({"image":true})")}}});

    size_t list_bytes = 0;
    for (const Json tool : small->ask(request("tools/list", "{}"))["tools"]) {
      list_bytes += tool["description"].text().size() + tool["inputSchema"].dump().size();
    }
    const auto text_bytes = [&](const std::string& line) {
      return small->ask(line)["content"][0]["text"].text().size();
    };
    fmt::print(
        "\nBytes: text of move {}, of observe on 14x10 {}; player's descriptions and input schemas {}\n",
        text_bytes(steps_[0]), text_bytes(call("observe")), list_bytes);
    servers_.clear();
  }

  void other_tools() {
    const auto act = [](int pairs) {
      const std::vector<std::string> pair(
          pairs,
          R"({"tool":"move","arguments":{"direction":"right"}},{"tool":"move","arguments":{"direction":"left"}})");
      return call("act", fmt::format(R"({{"actions":[{}]}})", join(pair, ",")));
    };
    const auto load = [](const Spec& spec) {
      return call("load_world", fmt::format(R"({{"spec":{}}})", write_spec(spec)));
    };
    std::vector<std::string> generate;
    for (int i = 0; i < 20; ++i)
      generate.push_back(
          call("generate_world", R"({"prompt":"get the key, unlock the door, reach the goal"})"));
    Server* player = &start(serve(small_, "full"));
    Server* host = &start(serve(small_, "full", crowded_database()));
    race("Other tools, full durability; the host's file has 100,000 episodes", 4, 20,
         {{"wait", player, {call("wait")}},
          {"act, 10 moves", player, {act(5)}},
          {"act, 100 moves", player, {act(50)}},
          {"start_episode", host, {call("start_episode")}},
          {"list_worlds", host, {call("list_worlds")}},
          {"generate_world, key and door", host, generate},
          {"load_world, 14x10", host, {load(small_)}},
          {"load_world, 256x256, 1,000 entities", host, {load(large_)}}});
    servers_.clear();
  }

  Settings settings_;
  std::deque<Server> servers_;
  Spec small_ = strewn_room(14, 10, 3, random_seed());
  Spec large_ = strewn_room(256, 256, 999, random_seed());
  std::vector<std::string> steps_ = {call("move", R"({"direction":"right"})"),
                                     call("move", R"({"direction":"left"})")};
};

}  // namespace
}  // namespace mcpworld::test

int main(int argc, char** argv) {
  mcpworld::test::Settings settings;
  return mcpworld::run_program(
      "stdio_bench", "Times tool calls over stdio", argc, argv, [&](mcpworld::Command& command) {
        command.option("--folder", settings.folder, "Where databases go").required();
        command.option("--floor", settings.floor, "The path of floor_server").required();
        command.option("--peer", settings.peers, "Another MCP server's command line; may be repeated");
        command.option("--peer-tool", settings.peer_tool, "The tool to call on peers (default: move)");
        command.option("--peer-arguments", settings.peer_arguments, "Its arguments, as JSON");
        command.on_run([&] {
          mcpworld::test::Bench(settings).run();
          return 0;
        });
      });
}
