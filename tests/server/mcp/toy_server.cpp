#include "tests/server/mcp/toy_server.h"

#include <thread>

namespace mcpworld::test {
namespace {

using namespace mcp;

std::function<Pace(const Json&)> always(Pace pace) {
  return [pace](const Json&) { return pace; };
}

ToolResult draw(const Call&) {
  const Image dot{std::string("\0\xFF", 2)};
  return {"a dot", "", {dot}};
}

std::vector<Tool> tools_of(ToyServer& toy) {
  const auto count = [&](const Call&) { return ToolResult{std::to_string(++toy.count)}; };
  const auto hold = [&toy, count](const Call& call) {
    for (const double done : {1, 1, 0, 2}) call.progress(done, 2, "working");
    ++toy.holding;
    eventually([&] { return toy.release || call.cancel.requested(); });
    if (call.cancel.requested()) ++toy.cancelled;
    call.cancel.throw_if_requested();
    return count(call);
  };
  const Schema words = Schema::object({optional("word", Schema::string(1 << 20), "Any word")});
  const auto echo = [](const Call& call) {
    return ToolResult{call.caller.identity + call.meta["note"].text(), call.arguments.dump()};
  };
  return {
      {.name = "echo",
       .title = "Echo",
       .input = words,
       .output = words,
       .meta = R"({"ui":1})",
       .handler = echo},
      {.name = "count", .handler = count},
      {.name = "peek",
       .pace = always(Pace::independent),
       .handler = [&](const Call&) { return ToolResult{std::to_string(toy.count)}; }},
      {.name = "hold", .pace = always(Pace::slow), .handler = hold},
      {.name = "await", .pace = always(Pace::waiting), .handler = hold},
      {.name = "draw", .handler = draw},
      {.name = "refuse", .handler = [](const Call&) -> ToolResult { throw Error("not today"); }},
      {.name = "crash", .handler = [](const Call&) -> ToolResult { throw std::logic_error("a secret"); }},
  };
}

ServerDefinition definition_of(ToyServer& toy) {
  ServerDefinition definition{.name = "toy", .version = "1", .instructions = "Play.", .tools = tools_of(toy)};
  for (int i = 0; i < 250; ++i) {
    const std::string name = std::to_string(i);
    definition.resources.push_back(
        {"toy://page/" + name, name, "A page", "text/plain", "", [i] { return std::to_string(i); }});
  }
  definition.templates.push_back({"toy://twice/{word}", "twice", "Doubles", "text/plain",
                                  [](std::string_view word, const Caller&) -> std::optional<std::string> {
                                    if (word.empty()) return std::nullopt;
                                    return std::string(word).append(word);
                                  }});
  definition.prompts.push_back({"greet", "Greets", {{"who", "A name", true}}, [](const Json& given) {
                                  return "Hello " + given["who"].text();
                                }});
  return definition;
}

}  // namespace

ToyServer::ToyServer() : server(definition_of(*this)) {}

std::string request(int id, const std::string& method, const std::string& params) {
  return R"({"jsonrpc":"2.0","id":)" + std::to_string(id) + R"(,"method":")" + method + R"(","params":{)" +
         params + "}}";
}

std::string initialize(const std::string& revision) {
  return request(0, "initialize", R"("protocolVersion":")" + revision + '"');
}

std::string call(int id, const std::string& tool, const std::string& more_params) {
  return request(id, "tools/call",
                 R"("name":")" + tool + '"' + (more_params.empty() ? "" : ",") + more_params);
}

std::string cancel(int id) {
  return R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":)" +
         std::to_string(id) + "}}";
}

std::string text_of(const Json& response) { return response["result"]["content"][0]["text"].text(); }

bool eventually(const std::function<bool()>& condition) {
  for (int i = 0; i < 10'000 && !condition(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return condition();
}

}  // namespace mcpworld::test
