// Everything that the page shows of one tick.
#include "runtime/formats/calls.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/store/listing.h"
#include "runtime/world/advice.h"
#include "server/studio/api.h"
#include "server/studio/board.h"
#include "tools/results/observation.h"

namespace mcpworld::studio {
namespace {

void write_choice(JsonWriter& out, const World& world, const Action& action) {
  write_call_members(out.begin_object().field("label", describe(world.spec, action)), world.spec, action);
  out.end_object();
}

// The call behind each arrow key, and whatever else works from here.
void write_controls(JsonWriter& out, const tools::Player& player) {
  const World& world = player.world;
  out.begin_object("controls").begin_object("arrows");
  constexpr std::optional<Move> kFacingMoves[] = {Move::turn_right, std::nullopt, Move::turn_left,
                                                  Move::forward};
  for (size_t arrow = 0; arrow < kDirs.size(); ++arrow) {
    const std::optional<Move> move = world.facing() ? kFacingMoves[arrow] : static_cast<Move>(arrow);
    if (move) write_choice(out.key(kMoveNames[arrow]), world, move_action(*move));
  }
  out.end_object().begin_array("choices");
  const View view = look(world, player.state, player.id());
  for (const Action& action : available_actions(world, player.state, player.agent, view)) {
    if (action.verb != Verb::move) write_choice(out, world, action);
  }
  out.end_array().begin_array("custom");
  for (const int index : available_custom_actions(world, player.state, player.agent)) {
    const CustomAction& action = world.spec.actions[index];
    out.begin_object()
        .field("name", action.name)
        .field("description", action.description)
        .begin_array("parameters");
    for (const Parameter& parameter : action.parameters) write_parameter(out, parameter);
    out.end_array().end_object();
  }
  out.end_array().field("talk", world.actors.size() > 1).end_object();
}

// Who is to choose next in this round: the one asked for if it can, else the first that can.
std::optional<int> next_to_choose(const Snapshot& now, std::optional<int> wanted) {
  const auto can = [&](int agent) {
    return now.state.agents[agent].status == Status::running && !now.has_chosen(agent);
  };
  if (wanted) return can(*wanted) ? wanted : std::nullopt;
  for (int agent = 0; agent < std::ssize(now.state.agents); ++agent) {
    if (can(agent)) return agent;
  }
  return std::nullopt;
}

void write_episode_members(JsonWriter& out, Context& context, const Seat& seat) {
  if (const std::optional<RunStatus> run = context.runner.status(seat)) {
    out.begin_object("run").field("player", run->player).field("running", run->running);
    out.field("remark", run->remark).end_object();
  }
  write_summary(out.key("episode"), summarize_episode(context.store, seat));
}

void write_turn_members(JsonWriter& out, Store& store, const Seat& seat, const Shot& shot) {
  const SnapshotPtr now = store.snapshot(seat);
  const std::optional<int> next = next_to_choose(*now, shot.agent);
  if (!next || now->state.tick != shot.state.tick) return;
  const tools::Player player{*seat.world, now->state, *next};
  write_controls(out.field("turn", player.spec().id), player);
}

}  // namespace

Response get_frame(Context& context, const Request& request) {
  const std::shared_ptr<Timeline> timeline = context.timelines.open(request);
  const World& world = *timeline->world;
  JsonWriter out;
  out.begin_object();
  // First: the page stops asking once it hears that play is over, so the ticks must be no older than that.
  if (timeline->seat) write_episode_members(out, context, *timeline->seat);
  const Shot shot(*timeline, request);
  out.field("world", timeline->record.id).field("tick", shot.state.tick);
  out.field("last_tick", shot.last_tick).field("max_steps", world.max_steps);
  out.field("status", name_of(shot.state.status)).field("reward", mean_reward(shot.state));
  write_board(out, world, shot.view, shot.picture);

  out.begin_array("agents");
  for (int agent = 0; agent < std::ssize(world.agents); ++agent) {
    const tools::Player player{world, shot.state, agent};
    out.begin_object().field("id", player.spec().id).field("role", player.spec().role);
    out.field("briefing", player.spec().briefing);
    for (const Message& message : shot.state.messages) {
      if (message.from != player.id() || (shot.agent && !is_party_to(world, message, *shot.agent))) continue;
      out.field("says", message.text);
      break;
    }
    tools::write_standing(out, player);
    tools::write_goals(out, player, tools::goals_of(player));
    out.end_object();
  }
  out.end_array();
  if (timeline->seat) write_turn_members(out, context.store, *timeline->seat, shot);
  return object_response(out);
}

Response get_observation(Context& context, const Request& request) {
  const std::shared_ptr<Timeline> timeline = context.timelines.open(request);
  const World& world = *timeline->world;
  const State state = timeline->at(tick_parameter(request, timeline->last_tick()));
  const tools::Observation observation({world, state, agent_parameter(request, world).value_or(0)});
  JsonWriter out;
  out.begin_object()
      .field("agent", observation.player.spec().id)
      .field("text", tools::observation_text(observation));
  return object_response(out);
}

}  // namespace mcpworld::studio
