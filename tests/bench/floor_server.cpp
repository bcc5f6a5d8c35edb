// The least that a server which keeps its word can do: read a line, parse it, commit three one-row
// changes to SQLite in WAL mode, and answer. `floor_server` alone leaves the database out.
//
//   floor_server [FILE full|process]
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <vector>

#include "runtime/base/file.h"
#include "runtime/base/json.h"
#include "server/mcp/lines.h"

namespace {

std::vector<sqlite3_stmt*> prepare_commit(const char* path, std::string_view durability) {
  sqlite3* db = nullptr;
  sqlite3_open(path, &db);
  const std::string setup = fmt::format(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = {};"
      "CREATE TABLE meta (id INTEGER PRIMARY KEY, tick); INSERT INTO meta VALUES (1, 0);"
      "CREATE TABLE entities (id INTEGER PRIMARY KEY, x); INSERT INTO entities VALUES (1, 0);"
      "CREATE TABLE trajectory (tick INTEGER PRIMARY KEY, tool);",
      durability == "full" ? "FULL" : "NORMAL");
  if (sqlite3_exec(db, setup.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) std::abort();
  std::vector<sqlite3_stmt*> statements;
  for (const char* sql : {"BEGIN IMMEDIATE", "UPDATE meta SET tick = tick + 1 WHERE id = 1",
                          "UPDATE entities SET x = 1 - x WHERE id = 1",
                          "INSERT INTO trajectory (tool) VALUES ('move')", "COMMIT"}) {
    sqlite3_prepare_v2(db, sql, -1, &statements.emplace_back(), nullptr);
  }
  return statements;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace mcpworld;
  const std::vector<sqlite3_stmt*> commit =
      argc == 3 ? prepare_commit(argv[1], argv[2]) : std::vector<sqlite3_stmt*>();
  mcp::LineReader input(STDIN_FILENO, kMaxInputBytes);
  while (const auto line = input.next()) {
    const std::optional<int64_t> id = Json::parse(line->text)["id"].integer();
    if (!id) continue;
    for (sqlite3_stmt* statement : commit) {
      if (sqlite3_step(statement) != SQLITE_DONE) return 1;
      sqlite3_reset(statement);
    }
    mcp::write_all(
        STDOUT_FILENO,
        fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":{{"content":[{{"type":"text","text":"ok"}}]}}}})"
                    "\n",
                    *id));
  }
}
