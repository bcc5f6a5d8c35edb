#include "runtime/store/database_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <mutex>

#include "runtime/base/embedded.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

namespace fs = std::filesystem;

// As schema.sql sets them.
constexpr uint32_t kApplicationId = 0x4D435057;
constexpr int kSchemaVersion = 1;

// An action rewrites two or three pages, so small ones make it cheap.
constexpr int kPageBytes = 1024;
constexpr std::chrono::milliseconds kPausePatience{200};

// SQLite would make it readable by everyone, and gives the log the file's permissions.
void create_private_file(const std::string& path) {
  // Closing a descriptor drops this process's locks on the file, so no other thread may have any yet.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor >= 0) {
    ::close(descriptor);
  } else if (errno != EEXIST) {
    throw StoreError(
        fmt::format("the database cannot be created ({}); name a file in a writable folder with --db",
                    std::generic_category().message(errno)));
  }
}

// The permission bits count for the superuser too: they say what the owner wants.
bool is_write_protected(const std::string& path) {
  const fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  return (fs::status(path).permissions() & writable) == fs::perms::none ||
         ::access(path.c_str(), W_OK) != 0 || ::access(fs::path(path).parent_path().c_str(), W_OK) != 0;
}

// Reads a file that nothing can change, without making a log beside it.
std::string immutable_uri(const std::string& path) {
  std::string uri = "file:";
  for (const char letter : path) {
    uri += letter == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return uri + "?immutable=1";
}

void refuse_other_version(int64_t found) {
  if (found == kSchemaVersion) return;
  throw StoreError(fmt::format(
      "the database has format {}, from a newer mcp-world than this one, which reads format {}; it was left "
      "untouched. Upgrade, or name another file with --db",
      found, kSchemaVersion));
}

[[noreturn]] void refuse_foreign() {
  throw StoreError("this is not an mcp-world database; it was left untouched. Name another file with --db");
}

// Going through SQLite's own descriptor keeps its locks intact.
sqlite3_file* file_of(Connection& connection) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection.handle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  return file;
}

// From the file's first bytes alone: any query could make SQLite recover another program's journal.
void check_header(Connection& connection) {
  constexpr std::string_view kMagic = "SQLite format 3";
  constexpr size_t kVersionAt = 60;
  constexpr size_t kApplicationAt = 68;
  std::array<unsigned char, 100> header{};
  sqlite3_file* file = file_of(connection);
  file->pMethods->xRead(file, header.data(), header.size(), 0);
  const auto word = [&](size_t at) {
    return uint32_t{header[at]} << 24 | header[at + 1] << 16 | header[at + 2] << 8 | header[at + 3];
  };
  if (!std::equal(kMagic.begin(), kMagic.end(), header.begin()) || word(kApplicationAt) != kApplicationId) {
    refuse_foreign();
  }
  refuse_other_version(word(kVersionAt));
}

bool has_tables(Connection& connection) { return connection.integer("PRAGMA schema_version") != 0; }

// In one transaction and before there is a log, so the file is at all times either empty or ours.
void create_tables(Connection& connection) {
  connection.run_script(fmt::format("PRAGMA page_size = {}; BEGIN IMMEDIATE", kPageBytes));
  if (!has_tables(connection)) {
    connection.run_script(std::string(embedded_file("schema.sql")));
    connection.run(
        "INSERT INTO meta VALUES ('created_by', 'mcp-world ' || ?), ('created_at', strftime('%s'))",
        version());
  }
  connection.run("COMMIT");
}

// Whoever finds the file with a log may take it that the tables are on the disk.
void switch_to_log(Connection& connection) {
  if (connection.integer("SELECT journal_mode = 'wal' FROM pragma_journal_mode") == 1) return;
  sqlite3_file* file = file_of(connection);
  if (file->pMethods->xSync(file, SQLITE_SYNC_FULL) != SQLITE_OK) {
    throw StoreError("the database's disk is full or failing; free some space and try again");
  }
  // SQLite does not wait by itself when two processes make this switch at once.
  for (int attempt = 0;; ++attempt) {
    const int result =
        sqlite3_exec(connection.handle(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    if (result == SQLITE_OK) return;
    if (result != SQLITE_BUSY || !connection.wait_for_lock(attempt)) connection.throw_last_error();
  }
}

void checkpoint_on_close(Connection& connection, bool on) {
  sqlite3_db_config(connection.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, on ? 0 : 1, nullptr);
}

}  // namespace

DatabaseFile::DatabaseFile(const StoreSettings& settings)
    : settings_(settings),
      path_(settings.path == kInMemory ? settings.path : fs::absolute(settings.path).string()),
      name_(path_) {}

std::unique_ptr<Connection> DatabaseFile::open() {
  if (in_memory()) {
    auto connection = std::make_unique<Connection>(name_, SQLITE_OPEN_READWRITE);
    connection->run_script("PRAGMA temp_store = MEMORY; PRAGMA secure_delete = OFF");
    create_tables(*connection);
    return connection;
  }
  try {
    return open_checked();
  } catch (const StoreError& error) {
    throw StoreError(fmt::format("{}: {}", printable(path_), error.what()));
  } catch (const fs::filesystem_error& error) {
    throw StoreError(fmt::format("{}: the database cannot be opened ({}); check the path and its permissions",
                                 printable(path_), error.code().message()));
  }
}

std::unique_ptr<Connection> DatabaseFile::open_checked() {
  const bool writing = writable();
  if (writing) create_private_file(path_);
  if (!fs::exists(path_)) throw StoreError("there is no such database; check the path");
  if (!fs::is_regular_file(path_)) throw StoreError("this is not a file; name the database itself with --db");
  if (is_write_protected(path_)) {
    if (writing) {
      throw StoreError(
          "the database or its folder is read-only; make both writable, or name another file with --db");
    }
    if (!fs::exists(path_ + "-wal")) name_ = immutable_uri(path_);
  }

  auto connection = std::make_unique<Connection>(name_, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI);
  if (fs::file_size(path_) > 0) check_header(*connection);
  checkpoint_on_close(*connection, false);  // the log may hold a newer version than the header does
  if (!has_tables(*connection)) {
    if (!writing) throw StoreError("the file is empty: nothing has been stored in it yet");
    connection->run(
        "PRAGMA synchronous = OFF");  // switch_to_log() then waits for the disk once, not eight times
    create_tables(*connection);
  }
  if (connection->integer("PRAGMA application_id") != kApplicationId) refuse_foreign();
  refuse_other_version(*connection->integer("PRAGMA user_version"));
  checkpoint_on_close(*connection, true);

  if (writing) {
    prepare_for_writing(*connection);
  } else {
    connection->run("PRAGMA query_only = ON");
  }
  return connection;
}

void DatabaseFile::prepare_for_writing(Connection& connection) {
  switch_to_log(connection);
  connection.run_script(
      fmt::format("PRAGMA synchronous = {}; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY;"
                  "PRAGMA secure_delete = OFF; PRAGMA journal_size_limit = {}",
                  settings_.durability == Durability::full ? "FULL" : "NORMAL", kWalPauseBytes));
  writer_ = &connection;
  sqlite3_wal_hook(
      connection.handle(),
      [](void* self, sqlite3*, const char*, int pages) {
        static_cast<DatabaseFile*>(self)->bound_log(pages);
        return SQLITE_OK;
      },
      this);
}

// Called after each commit, which stands whether or not the checkpoint works. The log starts over
// only at a moment when nobody uses it; with busy processes that moment has to be made.
void DatabaseFile::bound_log(int pages) {
  // A log that has to grow is slower to sync, so one that is synced with each commit starts over sooner.
  const int checkpoint_pages =
      kWalCheckpointBytes / kPageBytes / (settings_.durability == Durability::full ? 4 : 1);
  if (pages < checkpoint_pages) {
    next_pause_ = 0;
    return;
  }
  const bool pause = pages >= std::max(next_pause_, kWalPauseBytes / kPageBytes);
  const auto start = std::chrono::steady_clock::now();
  writer_->set_patience(kPausePatience);
  sqlite3_wal_checkpoint_v2(writer_->handle(), "main",
                            pause ? SQLITE_CHECKPOINT_RESTART : SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
  writer_->set_patience(kLockPatience);
  // Somebody's long read is in the way: do not wait for it at every commit.
  if (pause && std::chrono::steady_clock::now() - start >= kPausePatience)
    next_pause_ = pages + checkpoint_pages;
}

std::unique_ptr<Connection> DatabaseFile::open_reader() const {
  auto connection = std::make_unique<Connection>(name_, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI);
  connection->run_script("PRAGMA query_only = ON; PRAGMA cache_size = -512");
  return connection;
}

}  // namespace mcpworld
