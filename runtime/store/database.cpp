#include "runtime/store/database.h"

#include <utility>

namespace mcpworld {

Database::Database(const StoreSettings& settings) : file_(settings), writer_(file_.open()) {}

void Database::submit(Job& job) {
  std::unique_lock lock(queue_mutex_);
  queue_.push_back(&job);
  if (std::exchange(has_leader_, true)) job.wake.wait(lock, [&] { return job.done || job.leads; });
  if (!job.done) {
    batch_.swap(queue_);
    lock.unlock();
    commit_batch();
    lock.lock();
    has_leader_ = !queue_.empty();
    if (has_leader_) {
      queue_.front()->leads = true;
      queue_.front()->wake.notify_one();
    }
    for (Job* finished : batch_) {
      finished->done = true;
      finished->wake.notify_one();
    }
    batch_.clear();
  }
  if (job.failure) std::rethrow_exception(job.failure);
}

void Database::commit_batch() {
  const std::lock_guard lock(writer_mutex_);
  try {
    writer_->run("BEGIN IMMEDIATE");
    if (batch_.size() == 1) {
      batch_[0]->work(*writer_);
    } else {
      for (Job* job : batch_) run_apart(*job);
    }
    writer_->run("COMMIT");
    ++commits_;
  } catch (...) {
    writer_->roll_back();
    for (Job* job : batch_) job->failure = std::current_exception();
  }
}

// One job's failure must not undo the others.
void Database::run_apart(Job& job) {
  writer_->run("SAVEPOINT job");
  try {
    job.work(*writer_);
  } catch (...) {
    if (!writer_->in_transaction()) throw;
    job.failure = std::current_exception();
    writer_->run("ROLLBACK TO job");
  }
  writer_->run("RELEASE job");
}

Database::Reader Database::read() {
  Reader reader = borrow();
  reader->run("BEGIN");
  return reader;
}

Database::Reader Database::peek() { return writer_mutex_.try_lock() ? Reader(*this, *writer_) : borrow(); }

Database::Reader Database::borrow() {
  if (file_.in_memory()) {
    writer_mutex_.lock();
    return {*this, *writer_};
  }
  std::unique_lock lock(readers_mutex_);
  if (idle_readers_.empty() && readers_.size() < kMaxReaders) {
    return {*this, *readers_.emplace_back(file_.open_reader())};
  }
  reader_returned_.wait(lock, [&] { return !idle_readers_.empty(); });
  Connection& connection = *idle_readers_.back();
  idle_readers_.pop_back();
  return {*this, connection};
}

Database::Reader::Reader(Reader&& other) noexcept
    : database_(other.database_), connection_(std::exchange(other.connection_, nullptr)) {}

Database::Reader::~Reader() {
  if (connection_ == nullptr) return;
  connection_->roll_back();
  if (connection_ == database_.writer_.get()) {
    database_.writer_mutex_.unlock();
    return;
  }
  const std::lock_guard lock(database_.readers_mutex_);
  database_.idle_readers_.push_back(connection_);
  database_.reader_returned_.notify_one();
}

// SQLite counts the commits of other connections only, and differently for each that asks.
int64_t Database::change_mark() {
  if (file_.in_memory()) return commits_;
  const std::lock_guard lock(readers_mutex_);
  if (!watcher_) watcher_ = file_.open_reader();
  return *watcher_->integer("PRAGMA data_version");
}

int64_t now_milliseconds() {
  using std::chrono::milliseconds;
  return std::chrono::duration_cast<milliseconds>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

}  // namespace mcpworld
