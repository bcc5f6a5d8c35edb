// Agents at play. Each run is an mcp-play process, which plays through the same tools as any other
// client, at an MCP endpoint of the runner's own.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "runtime/store/store.h"

namespace mcpworld::studio {

inline constexpr int kMaxRunsAtOnce = 8;

struct RunStatus {
  std::string player;
  bool running = true;
  std::string remark;  // once it is over: why it gave up or failed, if it did
};

class Runner {
 public:
  // `program` is the path of mcp-play.
  Runner(Store& store, std::string program);
  // Stops every run, and waits for it.
  ~Runner();

  // `flags` tell mcp-play who plays. Throws InputError if the episode has a run already, or too many have.
  void start(const Seat& seat, const std::string& player, const std::vector<std::string>& flags);
  void stop(const Seat& seat);
  std::optional<RunStatus> status(const Seat& seat);

  // Rises when a run starts or ends.
  int64_t changes() const { return changes_; }

 private:
  struct Endpoint;
  struct Run;

  void follow(Run& run);
  void forget_old_runs();

  Store& store_;
  const std::string program_;
  std::atomic<int64_t> changes_ = 0;
  std::mutex mutex_;
  std::unique_ptr<Endpoint> endpoint_;            // from the first run on
  std::map<int64_t, std::unique_ptr<Run>> runs_;  // by episode
};

}  // namespace mcpworld::studio
