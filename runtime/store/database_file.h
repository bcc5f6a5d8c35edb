// Opening the file: telling ours from others without touching them, creating it, and keeping its
// write-ahead log bounded.
#pragma once

#include <memory>
#include <string>

#include "runtime/store/connection.h"

namespace mcpworld {

// The log is copied into the file at this size or sooner, and writers pause for that at kWalPauseBytes.
inline constexpr int kWalCheckpointBytes = 4 << 20;
inline constexpr int kWalPauseBytes = 16 << 20;

class DatabaseFile {
 public:
  explicit DatabaseFile(const StoreSettings& settings);

  // The first connection: checks the file, or creates it. Throws a StoreError that names the path.
  std::unique_ptr<Connection> open();
  // Another one to the same file, which only reads.
  std::unique_ptr<Connection> open_reader() const;

  bool writable() const { return settings_.access == Access::write; }
  bool in_memory() const { return path_ == kInMemory; }

 private:
  std::unique_ptr<Connection> open_checked();
  void prepare_for_writing(Connection& connection);
  void bound_log(int pages);

  StoreSettings settings_;
  std::string path_;
  std::string name_;  // for SQLite: the path, or a URI
  Connection* writer_ = nullptr;
  int next_pause_ = 0;  // in pages of the log
};

}  // namespace mcpworld
