#include "runtime/store/connection.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <system_error>
#include <thread>
#include <utility>

#include "runtime/base/digest.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

[[noreturn]] void throw_error_of(sqlite3* handle) {
  const std::string detail = printable(sqlite3_errmsg(handle), 200);
  const int system_error = sqlite3_system_errno(handle);
  const std::string cause = system_error != 0 ? std::generic_category().message(system_error) : detail;
  switch (sqlite3_errcode(handle) & 0xFF) {
    case SQLITE_FULL:
      throw StoreError(
          "the database's disk is full, and this call stored nothing; free some space and try again");
    case SQLITE_IOERR:
      throw StoreError(
          fmt::format("the database's disk is full or failing ({}), and this call stored nothing; free some "
                      "space and try again",
                      cause));
    case SQLITE_READONLY:
      throw StoreError(
          "the database or its folder is read-only, and this call stored nothing; make both "
          "writable, or name another file with --db");
    case SQLITE_CANTOPEN:
      throw StoreError(
          fmt::format("the database cannot be opened ({}); check the path and its permissions", cause));
    case SQLITE_BUSY:
      throw StoreError(
          fmt::format("another program has kept a transaction open on the database for {} seconds, "
                      "and this call stored nothing; end that program and try again",
                      kLockPatience.count()));
    case SQLITE_NOMEM: throw std::bad_alloc();
    // The statements are fixed and right for the schema, so any other failure is the file's.
    default: throw DamageError(detail);
  }
}

// SQLite's allocation statistics take a global lock for every allocation.
void configure_sqlite() {
  [[maybe_unused]] static const int once = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

}  // namespace

Query::Query(Query&& other) noexcept
    : statement_(std::exchange(other.statement_, nullptr)), bound_(other.bound_) {}
Query::~Query() { sqlite3_reset(statement_); }

void Query::bind_integer(int64_t number) { sqlite3_bind_int64(statement_, ++bound_, number); }
void Query::bind_null() { sqlite3_bind_null(statement_, ++bound_); }
void Query::bind(double number) { sqlite3_bind_double(statement_, ++bound_, number); }
void Query::bind(const sqlite3_value* value) { sqlite3_bind_value(statement_, ++bound_, value); }
void Query::bind(std::string_view text) {
  sqlite3_bind_text64(statement_, ++bound_, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                      SQLITE_UTF8);
}

bool Query::next() {
  const int result = sqlite3_step(statement_);
  if (result != SQLITE_ROW && result != SQLITE_DONE) throw_error_of(sqlite3_db_handle(statement_));
  return result == SQLITE_ROW;
}

int64_t Query::integer(int column) const { return sqlite3_column_int64(statement_, column); }
double Query::real(int column) const { return sqlite3_column_double(statement_, column); }
bool Query::is_null(int column) const { return sqlite3_column_type(statement_, column) == SQLITE_NULL; }
const sqlite3_value* Query::value(int column) const { return sqlite3_column_value(statement_, column); }
int Query::columns() const { return sqlite3_column_count(statement_); }
std::string_view Query::column_name(int column) const { return sqlite3_column_name(statement_, column); }

bool Query::is_number(int column) const {
  const int type = sqlite3_column_type(statement_, column);
  return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

std::string_view Query::view(int column) const {
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
  if (text == nullptr) return {};
  return {text, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

struct Connection::Prepared {
  std::string sql;
  sqlite3_stmt* statement = nullptr;
  ~Prepared() { sqlite3_finalize(statement); }
};

Connection::Connection(const std::string& name, int flags) : stamp_(static_cast<int64_t>(random_seed())) {
  configure_sqlite();
  if (sqlite3_open_v2(name.c_str(), &handle_, flags | SQLITE_OPEN_NOMUTEX, nullptr) != SQLITE_OK) {
    const std::unique_ptr<sqlite3, int (*)(sqlite3*)> closer(handle_, sqlite3_close);
    throw_last_error();
  }
  sqlite3_busy_handler(
      handle_,
      [](void* self, int attempt) -> int { return static_cast<Connection*>(self)->wait_for_lock(attempt); },
      this);
}

Connection::~Connection() {
  statements_.clear();
  sqlite3_close(handle_);
}

sqlite3_stmt* Connection::prepared(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second->statement;
  auto entry = std::make_unique<Prepared>();
  entry->sql = sql;
  if (sqlite3_prepare_v3(handle_, entry->sql.c_str(), -1, SQLITE_PREPARE_PERSISTENT, &entry->statement,
                         nullptr) != SQLITE_OK) {
    throw_last_error();
  }
  const std::string_view key = entry->sql;
  return statements_.emplace(key, std::move(entry)).first->second->statement;
}

void Connection::run_script(const std::string& sql) {
  if (sqlite3_exec(handle_, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) throw_last_error();
}

int Connection::changes() const { return sqlite3_changes(handle_); }
int64_t Connection::last_row_id() const { return sqlite3_last_insert_rowid(handle_); }
bool Connection::in_transaction() const { return sqlite3_get_autocommit(handle_) == 0; }
void Connection::throw_last_error() const { throw_error_of(handle_); }

void Connection::roll_back() noexcept {
  if (in_transaction()) sqlite3_exec(handle_, "ROLLBACK", nullptr, nullptr, nullptr);
}

// A commit takes tens of microseconds. SQLite's own handler sleeps up to 100 ms, and starves.
bool Connection::wait_for_lock(int attempt) {
  const auto now = std::chrono::steady_clock::now();
  if (attempt == 0) waiting_since_ = now;
  if (now - waiting_since_ > patience_) return false;
  std::this_thread::sleep_for(std::chrono::microseconds(50 * std::min(attempt + 1, 20)));
  return true;
}

}  // namespace mcpworld
