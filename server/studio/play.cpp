// Starting episodes, and playing them by hand or by an agent.
#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/store/listing.h"
#include "server/studio/api.h"

namespace mcpworld::studio {
namespace {

Seat episode_of(Context& context, const Request& request) {
  return context.store.open(request.parameter("episode"));
}

Response episode_response(std::string_view handle) {
  return object_response(JsonWriter().begin_object().field("episode", handle));
}

// The page picks among fixed players: a free name could be a file to read, or an address to send a key to.
std::vector<std::string> flags_for(const Context& context, std::string_view player) {
  if (player == "solver" || player == "random") return {"--policy=" + std::string(player)};
  if (player != "model")
    throw InputError("player is " + in_quotes(player) + "; give solver, random or model");
  std::vector<std::string> flags = llm::model_arguments(context.settings.design.model);
  if (flags.empty()) throw InputError("no model is named; start the Studio with --model PROVIDER:NAME");
  return flags;
}

}  // namespace

Response post_start(Context& context, const Request& request) {
  return episode_response(context.store.start_episode(request.parameter("world")).handle);
}

Response post_fork(Context& context, const Request& request) {
  const Seat seat = episode_of(context, request);
  const int tick = tick_parameter(request, context.store.snapshot(seat)->state.tick);
  return episode_response(fork_episode(context.store, seat, tick).handle);
}

Response post_act(Context& context, const Request& request) {
  Seat seat = episode_of(context, request);
  const std::shared_ptr<const World> world = seat.world;
  const int agent = agent_parameter(request, *world).value_or(0);
  if (world->agents.size() > 1) seat = context.store.open(episode_handles(context.store, seat).seats[agent]);
  const Json call = Json::parse(request.body);
  const Action action = read_call(*world, call["tool"].text(), call["arguments"], world->agents[agent]);
  const Played played = context.store.play(seat, {.actions = {&action, 1}});
  return object_response(JsonWriter().begin_object().field("tick", played.after->state.tick));
}

Response post_run(Context& context, const Request& request) {
  const Seat seat = episode_of(context, request);
  const std::string player(request.parameter("player"));
  const std::vector<std::string> flags = flags_for(context, player);
  if (context.store.snapshot(seat)->state.status != Status::running) {
    throw InputError("this episode is over; start another, or branch from an earlier tick");
  }
  context.runner.start(seat, player, flags);
  return episode_response(seat.handle);
}

Response post_stop(Context& context, const Request& request) {
  const Seat seat = episode_of(context, request);
  context.runner.stop(seat);
  return episode_response(seat.handle);
}

}  // namespace mcpworld::studio
