// The real `mcp-world serve` on pipes, which a test may kill at any moment, and a database for it.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runtime/base/file.h"
#include "runtime/base/json.h"
#include "server/mcp/child_process.h"
#include "server/mcp/lines.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace mcpworld::test {

class Served {
 public:
  // `prelude` is a shell command for the server's own process, such as a ulimit.
  Served(const std::string& database, const std::vector<std::string>& options,
         const std::string& prelude = ":");

  // The call's result; absent once the server is gone.
  Json call(std::string_view tool, std::string_view arguments = "{}", std::string_view meta = "{}");
  // The same, for a call that must succeed: its structured content.
  Json must(std::string_view tool, std::string_view arguments = "{}", std::string_view meta = "{}");

  int id() const { return process_.id(); }
  int finish() { return process_.finish(); }

 private:
  Json request(std::string_view method, std::string_view params);

  mcp::ChildProcess process_;
  mcp::LineReader lines_{process_.output(), kMaxInputBytes};
  int requests_ = 0;
};

inline bool is_error(const Json& result) { return result["isError"].boolean().value_or(false); }
inline std::string text_of(const Json& result) { return result["content"][size_t{0}]["text"].text(); }
inline int64_t tick_of(const Json& content) { return content["tick"].integer().value_or(-1); }

// The size of a test: the environment variable's value, if it is set.
int size_from(const char* variable, int usual);

class WithDatabase : public testing::Test {
 protected:
  // Stores a corridor that takes any number of moves, and returns the handle of a new episode of it.
  std::string start_endless_episode() const;
  // mcp-world, on this database.
  ProgramResult command(std::vector<std::string> arguments) const;
  void expect_clean_check() const;
  size_t log_bytes() const;

  ScratchFolder folder_;
  std::string path_ = folder_.path("worlds.db");
};

// Arguments for a move that depends on `turn`: right, then left.
std::string pace(int64_t turn, const std::string& episode);

}  // namespace mcpworld::test
