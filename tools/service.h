// What the tools of one server process share. Episodes live in the store, so this holds only the
// operator's settings and the rule for which episode a call means.
//
//   roles.h        which tools each role has, and what it is told
//   *_tools.cpp    the tools: declarations and handlers
//   results/       what they answer, as pure functions of a state
//   intake.h       how a world gets proved and stored
//   routes.h       which role an HTTP request reaches
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>

#include "runtime/store/store.h"
#include "server/mcp/tool.h"
#include "tools/intake.h"

namespace mcpworld::tools {

enum class Role : uint8_t { player, host, operator_role };
inline constexpr std::array<std::string_view, 3> kRoleNames = {"player", "host", "operator"};

class Service {
 public:
  // Gives a stored world's id.
  using WorldMaker = std::function<std::string(CancelToken)>;

  explicit Service(Store& store, Settings settings = {})
      : store_(store), intake_(store, std::move(settings)) {}

  Store& store() const { return store_; }
  Intake& intake() { return intake_; }

  // Each fixes the game that a call without `episode` means; call one at most, before serving. A
  // world's episode starts at the first play call, which is also when a maker runs.
  void fix_world(std::string id);
  void fix_world(WorldMaker maker);
  void fix_episode(const std::string& handle);

  // Starts an episode, with the operator's seed if none is given.
  Handles start_episode(std::string world_id, std::optional<uint64_t> seed, CancelToken cancel = {});
  // Counts an episode that was started some other way, for the rule on leaving out `episode`.
  void count_started(const Handles& handles);

  // The episode that a call names, or may leave unnamed. It can be the whole of a several-agent one.
  Seat episode_for(const mcp::Call& call, Role role);
  // The same, but always one agent's seat.
  Seat seat_for(const mcp::Call& call, Role role);
  // The world that a call names by `world` or `episode`, or may leave unnamed. Starts no episode.
  std::string world_for(const mcp::Call& call, Role role);
  // How a call with these arguments must be scheduled to find its episode.
  mcp::Pace pace_for(const Json& arguments, Role role) const;

  bool has_fixed_game() const { return fixed_; }
  // The fixed game's handle; starts the episode if need be.
  std::string fixed_episode(CancelToken cancel = {});
  std::string fixed_world(CancelToken cancel = {});

  // Seat URLs exist only once this is set: the server's address, such as "http://127.0.0.1:8000".
  void offer_seat_urls(std::string address);
  // Throws InputError if there are none.
  std::string seat_url(std::string_view handle) const;

 private:
  std::string only_started_episode(const mcp::Caller& caller, Role role) const;

  Store& store_;
  Intake intake_;

  bool fixed_ = false;
  bool resumed_ = false;
  std::atomic<bool> world_unmade_ = false;
  std::mutex fixing_;  // over the next three
  WorldMaker make_world_;
  std::string fixed_world_;
  std::string fixed_episode_;

  mutable std::mutex mutex_;  // over the rest
  int64_t started_ = 0;
  std::string first_started_;
  std::string address_;
};

// The path under which a seat's handle opens that seat over HTTP.
inline constexpr std::string_view kSeatPath = "/seat/";

}  // namespace mcpworld::tools
