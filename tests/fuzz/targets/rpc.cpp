// JSON-RPC, a message to a line, through the dispatcher and every tool to a database in memory.
// "$first" and "$second" stand for the handles of the episode that was started last.
#include <cstdlib>

#include "runtime/base/text.h"
#include "runtime/store/check.h"
#include "server/mcp/exchange.h"
#include "server/mcp/jsonrpc.h"
#include "tests/fuzz/targets/targets.h"
#include "tools/roles.h"

namespace mcpworld::test {
namespace {

[[maybe_unused]] const int kQuiet = setenv("SPDLOG_LEVEL", "warn", 0);

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

class Conversation {
 public:
  void send(std::string line) {
    replace_all(line, "$first", first_);
    replace_all(line, "$second", second_);
    mcp::Exchange exchange(server_, session_, line);
    if (exchange.pace() == mcp::Pace::waiting) exchange.interrupt();
    const bool is_request = exchange.needs_reply();
    const std::string text = exchange.run({}, [](const std::string& progress) { Json::parse(progress); });
    insist(text.empty() != is_request, "requests are answered, and notifications are not");
    if (text.empty()) return;
    insist(text.find('\n') == std::string::npos, "a reply is one line");
    const Json replies = Json::parse(text);
    if (!replies.is_array()) return take(replies);
    for (const Json reply : replies) take(reply);
  }

  void finish() { check_store(store_).faults.throw_if_errors(); }

 private:
  void take(const Json& reply) {
    insist(reply["result"].present() != reply["error"].present(), "a reply is a result or an error");
    insist(reply["error"]["code"].integer() != mcp::kInternalError, "no input causes an internal error");
    const Json content = reply["result"]["structuredContent"];
    if (!content["world"].present() || !content["episode"].present()) return;
    const Json seats = content["seats"];
    first_ = (seats.present() ? seats[size_t{0}] : content["episode"]).text();
    second_ = seats[1].text();
  }

  Store store_;
  tools::Service service_{store_, {.seed = 1, .budget = kFuzzBudget}};
  mcp::Server server_{tools::define_server(service_, tools::Role::operator_role)};
  mcp::Session session_;
  std::string first_;
  std::string second_;
};

}  // namespace

void fuzz_rpc(std::string_view input) {
  Conversation conversation;
  for (const std::string_view line : split_lines(input)) conversation.send(std::string(line));
  conversation.finish();
}

}  // namespace mcpworld::test
