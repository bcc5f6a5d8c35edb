#include "server/cli/database_options.h"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "runtime/base/text.h"

namespace mcpworld::cli {
namespace {

namespace fs = std::filesystem;

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string named_path(const DatabaseOptions& options) {
  return options.path.empty() ? from_environment("MCP_WORLD_DB") : options.path;
}

fs::path home_folder() {
  fs::path home = from_environment("HOME");
  if (home.is_absolute()) return home;
  // Some agent hosts start their servers with an empty environment.
  const passwd* user = getpwuid(getuid());
  if (user == nullptr) throw InputError("there is no home folder for the database; name a file with --db");
  return user->pw_dir;
}

fs::path data_folder() {
  fs::path chosen = from_environment("XDG_DATA_HOME");
  if (chosen.is_absolute()) return chosen;
#ifdef __APPLE__
  return home_folder() / "Library/Application Support";
#else
  return home_folder() / ".local/share";
#endif
}

void create_folder(const fs::path& folder, bool is_private) {
  std::error_code error;
  if (fs::create_directories(folder, error) && is_private)
    fs::permissions(folder, fs::perms::owner_all, error);
  if (error) {
    throw StoreError(fmt::format("{}: the database's folder cannot be made ({}); name another file with --db",
                                 printable(folder.string()), error.message()));
  }
}

}  // namespace

void declare_database_options(Command& command, DatabaseOptions& options) {
  command
      .option("--db", options.path,
              "The database, or :memory: (default: $MCP_WORLD_DB, else in your data folder)")
      .value_name("FILE");
  if (options.access == Access::read) return;
  command
      .option("--durability", options.durability,
              "What an answered action survives: power loss (full, the default) or a crash (process, much "
              "faster)")
      .one_of({kDurabilityNames.begin(), kDurabilityNames.end()});
}

std::string database_path(const DatabaseOptions& options) {
  std::string named = named_path(options);
  if (named == kInMemory) return named;
  if (named.empty()) return data_folder() / "mcp-world/worlds.db";
  // A host's configuration file passes through no shell.
  return named.starts_with("~/") ? home_folder() / named.substr(2) : fs::absolute(named);
}

std::unique_ptr<Store> open_store(const DatabaseOptions& options) {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size must be an error like any full disk
  const StoreSettings settings{
      .path = database_path(options),
      .durability = options.durability == "process" ? Durability::process : Durability::full,
      .access = options.access};
  if (settings.path == kInMemory) return std::make_unique<Store>(settings);
  std::error_code ignored;
  if (options.access == Access::write) {
    create_folder(fs::path(settings.path).parent_path(), named_path(options).empty());
  } else if (options.path.empty() && !fs::exists(settings.path, ignored)) {
    return std::make_unique<Store>();
  }
  return std::make_unique<Store>(settings);
}

}  // namespace mcpworld::cli
