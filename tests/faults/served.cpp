#include "tests/faults/served.h"

#include <fmt/format.h>

#include <csignal>
#include <filesystem>

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "tests/support/sketch.h"

namespace mcpworld::test {
namespace {

std::vector<std::string> command_line(const std::string& database, const std::vector<std::string>& options,
                                      const std::string& prelude) {
  std::vector<std::string> words{"sh",
                                 "-c",
                                 prelude + R"(; export SPDLOG_LEVEL=warn; exec "$@")",
                                 "sh",
                                 program_path("mcp-world"),
                                 "serve",
                                 "--db",
                                 database};
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

}  // namespace

Served::Served(const std::string& database, const std::vector<std::string>& options,
               const std::string& prelude)
    : process_(command_line(database, options, prelude)) {
  std::signal(SIGPIPE, SIG_IGN);
}

Json Served::request(std::string_view method, std::string_view params) {
  mcp::write_all(process_.input(), fmt::format(R"({{"jsonrpc":"2.0","id":{},"method":"{}","params":{}}})"
                                               "\n",
                                               ++requests_, method, params));
  const auto line = lines_.next();
  return line ? Json::try_parse(line->text).value_or(Json())["result"] : Json();
}

Json Served::call(std::string_view tool, std::string_view arguments, std::string_view meta) {
  if (requests_ == 0) {
    request(
        "initialize",
        R"({"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}})");
  }
  return request("tools/call",
                 fmt::format(R"({{"name":"{}","arguments":{},"_meta":{}}})", tool, arguments, meta));
}

Json Served::must(std::string_view tool, std::string_view arguments, std::string_view meta) {
  const Json result = call(tool, arguments, meta);
  if (!result.present() || is_error(result)) throw Error(fmt::format("{} failed: {}", tool, text_of(result)));
  return result["structuredContent"];
}

int size_from(const char* variable, int usual) {
  const char* value = std::getenv(variable);
  return value != nullptr ? static_cast<int>(parse_integer(value).value()) : usual;
}

std::string WithDatabase::start_endless_episode() const {
  const std::string spec =
      sketch_text({"#######", "#.....#", "#######"},
                  "{'id':'agent','asset':'adventurer','x':1,'y':1}, {'id':'gem','asset':'gem','x':5,'y':1}",
                  "{'check':'is_held','args':['gem']}", "'max_steps': 100000000");
  return Served(path_, {})
      .must("load_world", fmt::format(R"({{"spec":{}}})", Json::parse(spec).dump()))["episode"]
      .text();
}

ProgramResult WithDatabase::command(std::vector<std::string> arguments) const {
  arguments.insert(arguments.end(), {"--db", path_});
  return run_built("mcp-world", arguments);
}

void WithDatabase::expect_clean_check() const {
  const ProgramResult check = command({"check"});
  EXPECT_EQ(check.exit_code, 0) << check.out << check.err;
}

size_t WithDatabase::log_bytes() const {
  std::error_code missing;
  const size_t bytes = std::filesystem::file_size(path_ + "-wal", missing);
  return missing ? 0 : bytes;
}

std::string pace(int64_t turn, const std::string& episode) {
  return fmt::format(R"({{"direction":"{}","episode":"{}"}})", turn % 2 == 0 ? "right" : "left", episode);
}

}  // namespace mcpworld::test
