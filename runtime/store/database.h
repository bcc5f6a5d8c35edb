// Transactions on one file, for any number of threads.
//
// Writes share one connection. A caller that finds it idle commits at once, on its own thread. Those
// that arrive meanwhile queue up, and the first of them then commits the work of all together, so
// that they share one wait for the disk. Reads have connections of their own and never wait for a write.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

#include "runtime/store/database_file.h"

namespace mcpworld {

inline constexpr size_t kMaxReaders = 8;

class Database {
 public:
  // A connection on loan. Hold one at a time, and do not write while holding it.
  class Reader {
   public:
    Reader(Reader&& other) noexcept;
    ~Reader();
    Connection& operator*() const { return *connection_; }
    Connection* operator->() const { return connection_; }

   private:
    friend class Database;
    Reader(Database& database, Connection& connection) : database_(database), connection_(&connection) {}

    Database& database_;
    Connection* connection_;
  };

  explicit Database(const StoreSettings& settings);

  // Returns once what `work(Connection&)` changed is committed; if anything throws, none of it is.
  // `work` may run on another caller's thread.
  template <typename Work>
  void write(const Work& work) {
    Job job{.work = std::cref(work)};
    submit(job);
  }

  // All its queries see one moment.
  Reader read();
  // For one short query. Lends the writing connection if that is idle, as its pages are warm.
  Reader peek();

  bool writable() const { return file_.writable(); }

  // Differs after any commit by any process.
  int64_t change_mark();

 private:
  struct Job {
    std::function<void(Connection&)> work;
    std::exception_ptr failure;
    std::condition_variable wake;
    bool leads = false;
    bool done = false;
  };

  void submit(Job& job);
  void commit_batch();
  void run_apart(Job& job);
  Reader borrow();

  DatabaseFile file_;

  std::mutex writer_mutex_;
  std::unique_ptr<Connection> writer_;
  std::vector<Job*> batch_;
  std::atomic<int64_t> commits_ = 0;

  std::mutex queue_mutex_;
  std::vector<Job*> queue_;
  bool has_leader_ = false;

  std::mutex readers_mutex_;
  std::condition_variable reader_returned_;
  std::vector<std::unique_ptr<Connection>> readers_;
  std::vector<Connection*> idle_readers_;
  std::unique_ptr<Connection> watcher_;
};

// Unix time.
int64_t now_milliseconds();
inline int64_t now_seconds() { return now_milliseconds() / 1000; }

}  // namespace mcpworld
