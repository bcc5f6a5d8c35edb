#include "tools/service.h"

#include <fmt/format.h>

#include "runtime/base/digest.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/store/listing.h"

namespace mcpworld::tools {
namespace {

std::string_view where_handles_come_from(Role role) {
  return role == Role::player ? "Send the handle that you were given with this game."
                              : "Send the handle that generate_world, load_world or start_episode answered "
                                "with, or call one of them to start an episode.";
}

}  // namespace

void Service::fix_world(std::string id) {
  fixed_ = true;
  fixed_world_ = std::move(id);
}

void Service::fix_world(WorldMaker maker) {
  fixed_ = true;
  world_unmade_ = true;
  make_world_ = std::move(maker);
}

void Service::fix_episode(const std::string& handle) {
  fix_world(store_.open(handle).world_id);
  resumed_ = true;
  fixed_episode_ = handle;
}

std::string Service::fixed_world(CancelToken cancel) {
  const std::lock_guard lock(fixing_);
  if (world_unmade_) {
    fixed_world_ = make_world_(cancel);
    world_unmade_ = false;
  }
  return fixed_world_;
}

std::string Service::fixed_episode(CancelToken cancel) {
  if (world_unmade_) fixed_world(cancel);
  const std::lock_guard lock(fixing_);
  if (fixed_episode_.empty()) {
    const Handles handles = start_episode(fixed_world_, std::nullopt, cancel);
    fixed_episode_ = handles.handle;
    log_info(
        fmt::format("started episode {} of world {}", handles.handle, store_.open(handles.handle).world_id));
    const std::shared_ptr<const World> world = store_.world(fixed_world_);
    for (size_t agent = 0; agent < handles.seats.size(); ++agent) {
      log_info(fmt::format("seat {}: {}", world->entity(world->agents[agent]).id, handles.seats[agent]));
    }
  }
  return fixed_episode_;
}

Handles Service::start_episode(std::string world_id, std::optional<uint64_t> seed, CancelToken cancel) {
  if (!seed) seed = intake_.settings().seed;
  if (const std::shared_ptr<const World> world = store_.world(world_id); world->spec.deal_roles) {
    seed = intake_.seed_for(seed ? seed : world->spec.seed);
    world_id = intake_.with_roles(world_id, *seed, cancel);
  }
  Handles handles = store_.start_episode(world_id, {.seed = seed});
  count_started(handles);
  return handles;
}

void Service::count_started(const Handles& handles) {
  const std::lock_guard lock(mutex_);
  if (++started_ == 1) first_started_ = handles.handle;
}

// A host may share one process among its chats, and HTTP among its clients: so never "the latest".
std::string Service::only_started_episode(const mcp::Caller& caller, Role role) const {
  const std::lock_guard lock(mutex_);
  const bool on_stdio = caller.transport == mcp::Transport::stdio;
  if (on_stdio && started_ == 1) return first_started_;
  throw InputError(fmt::format("\"episode\" is missing{}. {}",
                               !on_stdio       ? ""
                               : started_ == 0 ? ", and none has been started here"
                                               : ", and several have been started here",
                               where_handles_come_from(role)));
}

Seat Service::episode_for(const mcp::Call& call, Role role) {
  const std::optional<std::string_view> named = call.arguments["episode"].string();
  std::string own = call.caller.identity;  // a seat URL's
  if (own.empty() && resumed_ && role == Role::player) own = fixed_episode(call.cancel);
  if (!own.empty()) {
    if (named && !secrets_equal(*named, own)) {
      throw InputError("This connection opens one seat only. Leave \"episode\" out.");
    }
    return store_.open(own);
  }
  if (!named)
    return store_.open(fixed_ ? fixed_episode(call.cancel) : only_started_episode(call.caller, role));
  std::optional<Seat> seat = store_.find(*named);
  if (!seat) {
    throw InputError(fmt::format(
        "No episode has the handle {}. {}", in_quotes(*named),
        fixed_ ? "Leave \"episode\" out to play this server's game." : where_handles_come_from(role)));
  }
  return std::move(*seat);
}

Seat Service::seat_for(const mcp::Call& call, Role role) {
  Seat seat = episode_for(call, role);
  if (seat.agent != kWholeEpisode) return seat;
  const bool is_fixed_game = fixed_ && !call.arguments["episode"].present();
  // Players share an HTTP endpoint, so there each of them could take the first seat.
  const bool among_players = role == Role::player && call.caller.transport == mcp::Transport::http;
  if (is_fixed_game && !among_players) return store_.open(episode_handles(store_, seat).seats.front());
  throw InputError(
      fmt::format("This game has several agents. Send your own seat's handle, {}, as \"episode\".",
                  role == Role::player ? "which whoever runs the server has" : "from \"seats\""));
}

std::string Service::world_for(const mcp::Call& call, Role role) {
  if (const auto name = call.arguments["world"].string()) return intake_.find(*name, call.cancel);
  if (fixed_ && !call.arguments["episode"].present()) return fixed_world(call.cancel);
  return episode_for(call, role).world_id;
}

mcp::Pace Service::pace_for(const Json& arguments, Role role) const {
  if (arguments["episode"].present()) return mcp::Pace::independent;
  if (world_unmade_) return mcp::Pace::slow;
  // Without a fixed game, a host may mean the episode that an unanswered call is starting.
  return fixed_ || role == Role::player ? mcp::Pace::independent : mcp::Pace::quick;
}

void Service::offer_seat_urls(std::string address) {
  const std::lock_guard lock(mutex_);
  address_ = std::move(address);
}

std::string Service::seat_url(std::string_view handle) const {
  const std::lock_guard lock(mutex_);
  if (address_.empty()) {
    throw InputError(
        "This server hands out no seat URLs, because anyone who held one could reach its other tools too. "
        "Start it with --http and --token.");
  }
  return fmt::format("{}{}{}", address_, kSeatPath, handle);
}

}  // namespace mcpworld::tools
