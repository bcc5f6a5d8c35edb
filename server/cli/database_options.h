// The options --db and --durability, for every command that opens the database.
#pragma once

#include <memory>
#include <string>

#include "runtime/base/options.h"
#include "runtime/store/store.h"

namespace mcpworld::cli {

struct DatabaseOptions {
  Access access = Access::write;  // set it before declaring: a command that only reads has no --durability
  std::string path;
  std::string durability = "full";
};

void declare_database_options(Command& command, DatabaseOptions& options);

// --db; else MCP_WORLD_DB; else a file in the user's data folder. Absolute, or ":memory:".
std::string database_path(const DatabaseOptions& options);

// For reading, a default database that nothing has been stored in yet opens as an empty one.
std::unique_ptr<Store> open_store(const DatabaseOptions& options);

}  // namespace mcpworld::cli
