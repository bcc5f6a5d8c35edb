#include "tests/tools/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/formats/world_reader.h"
#include "runtime/store/worlds.h"

namespace mcpworld::test {
namespace {

// For this process and the servers that it starts, each of which would log its episode.
[[maybe_unused]] const int kQuiet = setenv("SPDLOG_LEVEL", "warn", 0);

}  // namespace

Table::Table(tools::Role role, tools::Settings settings)
    : service(store, std::move(settings)), server_(tools::define_server(service, role)) {
  request("initialize",
          "{'protocolVersion':'2025-11-25','capabilities':{},'clientInfo':{'name':'test','version':'1'}}");
}

std::string Table::send(std::string_view method, std::string_view params) {
  const std::string line = fmt::format(R"({{"jsonrpc":"2.0","id":1,"method":"{}","params":{}}})", method,
                                       with_double_quotes(params));
  return mcp::Exchange(server_, session_, line).run(caller, [](const std::string&) {});
}

Json Table::request(std::string_view method, std::string_view params) {
  const Json reply = Json::parse(send(method, params));
  return reply[reply["result"].present() ? "result" : "error"];
}

Answer Table::call(std::string_view tool, std::string_view arguments, std::string_view meta) {
  Answer answer;
  answer.wire =
      send("tools/call", fmt::format("{{'name':'{}','arguments':{},'_meta':{}}}", tool, arguments, meta));
  const Json reply = Json::parse(answer.wire);
  const Json result = reply["result"];
  answer.is_error = !result.present() || result["isError"].present();
  answer.text =
      result.present() ? result["content"][size_t{0}]["text"].text() : reply["error"]["message"].text();
  answer.structured = result["structuredContent"];
  if (result["content"].size() > 1) answer.images.push_back({result["content"][1]["data"].text()});
  return answer;
}

Answer Table::call_as(const Json& episode, std::string_view tool, std::string_view arguments,
                      std::string_view meta) {
  return call(
      tool,
      fmt::format("{{'episode':{}{}{}", episode.dump(), arguments == "{}" ? "" : ",", arguments.substr(1)),
      meta);
}

Answer Table::load(std::string_view spec) {
  Answer answer = call("load_world", fmt::format("{{'spec':{}}}", spec));
  if (answer.is_error) throw Error(answer.text);
  return answer;
}

std::string Table::store_unproved(const Spec& spec) {
  WorldRecord record = make_world_record(World(spec), {}, false);
  record.proved = false;
  add_world(store, record);
  return record.id;
}

std::string with_double_quotes(std::string_view text) {
  std::string out(text);
  std::ranges::replace(out, '\'', '"');
  return out;
}

Json json(std::string_view text) { return Json::parse(with_double_quotes(text)); }

Spec spec_of(std::string_view text) {
  Reading reading = read_world(json(text));
  reading.diagnostics.throw_if_errors();
  return std::move(reading.spec);
}

std::string gem_world(const std::string& extra) {
  return sketch_text({"######", "#....#", "#.^..#", "######"},
                     "{'id':'agent','type':'agent','asset':'adventurer','x':1,'y':1},"
                     "{'id':'gem','type':'gem','asset':'gem','x':3,'y':1},"
                     "{'id':'crate','type':'crate','asset':'crate','x':1,'y':2}",
                     "{'check':'inside','args':['gem','crate']},{'check':'not_open','args':['crate']}",
                     extra);
}

std::string party_world(const std::string& extra) {
  return sketch_text(
      {"############", "#..........#", "#..........#", "############"},
      "{'id':'ann','type':'agent','asset':'knight','x':1,'y':1,'role':'ann-role','briefing':'ann-briefing'},"
      "{'id':'bob','type':'agent','asset':'robot','x':3,'y':1,'role':'bob-role','briefing':'bob-briefing'},"
      "{'id':'cy','type':'agent','asset':'wizard','x':10,'y':2,'role':'cy-role','briefing':'cy-briefing'},"
      "{'id':'gem','type':'gem','asset':'gem','x':2,'y':1}",
      "{'check':'at','args':['gem',1,2]}",
      "'view':{'kind':'square','radius':2}" + (extra.empty() ? "" : "," + extra));
}

std::string endless_world() {
  return sketch_text({"..."}, "{'id':'agent','type':'agent','asset':'adventurer','x':1,'y':0}",
                     "{'check':'equals','args':['count',7]}",
                     "'counters':[{'name':'count'}],'actions':[{'name':'raise','effects':[{'effect':'add','"
                     "args':['count',2]}]}]");
}

}  // namespace mcpworld::test
