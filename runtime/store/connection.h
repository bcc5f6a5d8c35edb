// One SQLite connection, for one thread at a time. Every failure becomes a StoreError that gives
// the cause and the remedy.
//
//   for (Query row = connection.query("SELECT tick FROM episodes WHERE world = ?", id); row.next();) ...
#pragma once

#include <chrono>
#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "runtime/store/settings.h"

struct sqlite3;
struct sqlite3_stmt;
struct sqlite3_value;

namespace mcpworld {

// How long to wait for another program that holds the file's write lock.
inline constexpr std::chrono::seconds kLockPatience{60};

// A statement in use. Parameters are bound from left to right, and text is not copied.
class Query {
 public:
  explicit Query(sqlite3_stmt* statement) : statement_(statement) {}
  Query(Query&& other) noexcept;
  ~Query();

  template <std::integral Integer>
  void bind(Integer number) {
    bind_integer(static_cast<int64_t>(number));
  }
  template <typename Value>
  void bind(const std::optional<Value>& value) {
    value ? bind(*value) : bind_null();
  }
  void bind(double number);
  void bind(std::string_view text);
  void bind(const sqlite3_value* value);

  // Moves to the next row, if there is one.
  bool next();

  // NULL reads as 0 or as empty. A view lasts until next().
  int64_t integer(int column) const;
  int small_integer(int column) const { return static_cast<int>(integer(column)); }
  double real(int column) const;
  std::string_view view(int column) const;
  std::string text(int column) const { return std::string(view(column)); }
  bool is_null(int column) const;
  const sqlite3_value* value(int column) const;

  int columns() const;
  std::string_view column_name(int column) const;
  bool is_number(int column) const;

 private:
  void bind_integer(int64_t number);
  void bind_null();

  sqlite3_stmt* statement_;
  int bound_ = 0;
};

class Connection {
 public:
  // As for sqlite3_open_v2().
  Connection(const std::string& name, int flags);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Each distinct `sql` is compiled once. Text among `values` must outlive the Query.
  template <typename... Values>
  Query query(std::string_view sql, const Values&... values) {
    Query query(prepared(sql));
    (query.bind(values), ...);
    return query;
  }

  // Returns the number of rows changed.
  template <typename... Values>
  int run(std::string_view sql, const Values&... values) {
    query(sql, values...).next();
    return changes();
  }

  // The first column of the first row, if there is one.
  template <typename... Values>
  std::optional<int64_t> integer(std::string_view sql, const Values&... values) {
    Query row = query(sql, values...);
    return row.next() ? std::optional(row.integer(0)) : std::nullopt;
  }

  // Several statements, compiled for this once.
  void run_script(const std::string& sql);

  // A number that no other call, on any connection, gives.
  int64_t new_stamp() { return ++stamp_; }

  int64_t last_row_id() const;
  bool in_transaction() const;
  // Ends the transaction if SQLite has not done so itself.
  void roll_back() noexcept;

  void set_patience(std::chrono::milliseconds patience) { patience_ = patience; }
  // Sleeps a little, unless the attempts since number 0 have used up the patience.
  bool wait_for_lock(int attempt);

  [[noreturn]] void throw_last_error() const;
  sqlite3* handle() const { return handle_; }

 private:
  struct Prepared;

  sqlite3_stmt* prepared(std::string_view sql);
  int changes() const;

  sqlite3* handle_ = nullptr;
  int64_t stamp_;
  std::unordered_map<std::string_view, std::unique_ptr<Prepared>> statements_;
  std::chrono::milliseconds patience_ = kLockPatience;
  std::chrono::steady_clock::time_point waiting_since_;
};

}  // namespace mcpworld
