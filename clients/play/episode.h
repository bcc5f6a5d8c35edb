// Plays one episode to its end: every seat that this process holds, each with its policy.
//
//   const Json started = host.expect("start_episode", one_argument("world", id));
//   const EpisodeResult result = play_episode(host, seats_in(started), [&](auto) { return policy; });
#pragma once

#include "clients/play/policy.h"

namespace mcpworld::play {

struct SeatResult {
  std::string agent;
  std::string handle;
  std::string status;
  double reward = 0;
  std::string gave_up;  // why its policy stopped before the end, if it did
};

struct EpisodeResult {
  std::string status;  // of these seats: won if any has; else running if any is
  int tick = 0;
  bool interrupted = false;
  std::vector<SeatResult> seats;
};

struct PlayOptions {
  Watcher* watcher = nullptr;
  CancelToken cancel;
};

// The handles in a result of `start_episode` or its like: those of `seats`, else `episode`.
std::vector<std::string> seats_in(const Json& started);

// Policies are asked in parallel. A seat whose policy has given up waits while the others play on.
// Cancelling returns with `interrupted` and a resumable episode; a policy's fault stops all seats and
// is thrown. Many episodes may be played at once on one host.
EpisodeResult play_episode(Host& host, const std::vector<std::string>& handles,
                           const std::function<PolicyPointer(const std::string& agent)>& policy_for,
                           const PlayOptions& options = {});

}  // namespace mcpworld::play
