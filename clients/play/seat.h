// One agent's place in an episode: all that a policy can reach. It holds the handle, lets only play
// tools through, and tells the watcher what happens.
#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "clients/play/host.h"
#include "clients/play/watcher.h"

namespace mcpworld::play {

// What the seats of one episode share.
struct Table {
  Host& host;
  Watcher& watcher;
  const std::atomic<bool>& stop;
  std::mutex watching;
  size_t seats = 0;  // one, or all of the game's
};

class Seat {
 public:
  // Takes the first look. An empty handle means the game that the server's command line fixes.
  Seat(Table& table, std::string handle);

  // `arguments` and `meta` are JSON objects as text; any `episode` is replaced by the seat's. After an
  // action that is pending, waits for the round to end and answers with that `observe`. Throws
  // Cancelled once play is to stop. An unknown or forbidden tool gives an error result.
  mcp::CallResult call(std::string_view tool, std::string_view arguments = "{}",
                       const std::string& meta = "");
  // The two halves of `call`, for a policy that holds several seats.
  mcp::CallResult submit(std::string_view tool, std::string_view arguments, const std::string& meta = "");
  mcp::CallResult await_round();

  // The structured result of `observe`, asked for only if the seat has acted since the last one.
  const Json& observation();

  const std::string& agent() const { return agent_; }
  const std::string& handle() const { return handle_; }
  bool alone() const { return alone_; }
  size_t seats_at_table() const { return table_.seats; }
  bool running() const { return status_ == "running"; }
  bool pending() const { return pending_; }
  const std::string& status() const { return status_; }
  int tick() const { return tick_; }
  double reward() const { return reward_; }

  // The play tools' entries in `tools/list`, and the server's instructions.
  const std::vector<Json>& tools() const { return table_.host.play_tools(); }
  const std::string& instructions() const { return table_.host.client().instructions(); }
  CancelToken cancel() const { return CancelToken(table_.stop); }

  // Whether someone watches the board, so that actions should be sent one at a time.
  bool watched() const { return table_.watcher.draws(); }
  void remark(std::string_view text);
  void prompt(std::string_view text);

 private:
  mcp::CallResult send(std::string_view tool, const Json& arguments, const std::string& meta);
  void take_standing(const Json& result);
  void take_observation(const Json& observation);
  void report_actions(std::string_view tool, const Json& arguments, const Json& result);
  void report_messages(const Json& result);

  Table& table_;
  std::string handle_;
  std::string agent_;
  bool alone_ = true;
  std::string status_;
  int tick_ = 0;
  double reward_ = 0;
  bool pending_ = false;
  std::string pending_action_;
  int heard_up_to_ = 0;  // a tick
  Json observation_;     // absent when out of date
};

}  // namespace mcpworld::play
