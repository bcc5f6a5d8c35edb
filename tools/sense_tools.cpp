// The play tools that cost no tick.
#include "runtime/render/picture.h"
#include "runtime/store/listing.h"
#include "tools/board.h"
#include "tools/toolbox.h"

namespace mcpworld::tools {
namespace {

using mcp::optional;
using mcp::Schema;

constexpr int kMaxWaitSeconds = 600;

double wait_seconds(const Json& arguments) { return arguments["wait_seconds"].number().value_or(0); }

std::optional<int> coordinate(const Json& value) {
  return value.present() ? std::optional(static_cast<int>(*value.integer())) : std::nullopt;
}

Seat reading_seat(Service& service, Role role, const mcp::Call& call) {
  Seat seat = service.seat_for(call, role);
  keep_notes(service, seat, call);
  return seat;
}

mcp::ToolResult observe(Service& service, Role role, const mcp::Call& call, bool with_image) {
  const Seat seat = reading_seat(service, role, call);
  SnapshotPtr snapshot = service.store().snapshot(seat);
  if (snapshot->has_chosen(seat.agent) && wait_seconds(call.arguments) > 0) {
    snapshot =
        service.store().wait_past(seat, snapshot->state.tick, wait_seconds(call.arguments), call.cancel);
  }
  const Observation observation(player_at(seat, *snapshot),
                                {coordinate(call.arguments["x"]), coordinate(call.arguments["y"])});
  mcp::ToolResult result{.text = observation_text(observation)};
  JsonWriter out;
  out.reserve(4096);
  out.begin_object().field("episode", seat.handle);
  // A game fixed on the command line has no other way to give its host the seats.
  if (role != Role::player && !observation.player.alone() && !call.arguments["episode"].present()) {
    const Handles handles = episode_handles(service.store(), seat);
    if (service.fixed_episode() == handles.handle) {
      write_seats(out, *seat.world, handles);
      result.text.insert(0, seats_text(*seat.world, handles));
    }
  }
  write_observation(out, observation);
  result.structured = out.end_object().take();
  if (with_image && observation.view.area.area() > 0)
    result.images.push_back({view_png(*seat.world, observation.view)});
  return result;
}

Properties focus_arguments() {
  return {optional("x", Schema::integer(0, kMaxMapSide - 1), "Window centre, on maps over 64x64"),
          optional("y", Schema::integer(0, kMaxMapSide - 1))};
}

mcp::Tool observe_tool(Service& service, Role role) {
  mcp::Tool tool{
      .name = "observe",
      .title = "Look around",
      .description =
          "See the map, the things in view, the objective's state and what you can do now. x grows "
          "right, y down. Costs no tick.",
      .output = Schema::object(observation_properties()),
      .annotations = kReads,
      .pace =
          [&service, role](const Json& arguments) {
            const mcp::Pace pace = service.pace_for(arguments, role);
            return pace == mcp::Pace::independent && wait_seconds(arguments) > 0 ? mcp::Pace::waiting : pace;
          },
      .handler =
          [&service, role](const mcp::Call& call) {
            return observe(service, role, call, call.arguments["image"].boolean().value_or(false));
          }};
  return play_tool(
      service, role, std::move(tool),
      focus_arguments() +
          Properties{optional("image", Schema::boolean(), "Add a picture"),
                     optional("wait_seconds", Schema::number(0, kMaxWaitSeconds),
                              "If your action is pending, wait this long for the round to end")});
}

mcp::Tool objective_tool(Service& service, Role role) {
  const auto handler = [&service, role](const mcp::Call& call) {
    const Seat seat = reading_seat(service, role, call);
    const SnapshotPtr snapshot = service.store().snapshot(seat);
    const Player player = player_at(seat, *snapshot);
    const Goals goals = goals_of(player);
    JsonWriter out;
    write_goals(out.begin_object(), player, goals);
    return mcp::ToolResult{.text = goals_text(player, goals), .structured = out.end_object().take()};
  };
  return play_tool(service, role,
                   {.name = "get_objective",
                    .title = "Read the objective",
                    .description = "What wins, clause by clause, and what loses. Costs no tick.",
                    .output = Schema::object(goal_properties()),
                    .annotations = kReads,
                    .handler = handler},
                   {});
}

mcp::Tool success_tool(Service& service, Role role) {
  const auto handler = [&service, role](const mcp::Call& call) {
    const Seat seat = reading_seat(service, role, call);
    const SnapshotPtr snapshot = service.store().snapshot(seat);
    const Player player = player_at(seat, *snapshot);
    JsonWriter out;
    write_score(out.begin_object(), player);
    const bool running = player.fate().status == Status::running;
    return mcp::ToolResult{
        .text = score_text(player) + (running ? " Still running, not won yet." : loss_text(player)),
        .structured = out.end_object().take()};
  };
  return play_tool(service, role,
                   {.name = "get_success",
                    .title = "Check the result",
                    .description = "Whether you have won, with the status, tick and reward. Costs no tick.",
                    .output = Schema::object(score_properties()),
                    .annotations = kReads,
                    .handler = handler},
                   {});
}

}  // namespace

Tools sense_tools(Service& service, Role role) {
  return {observe_tool(service, role), objective_tool(service, role), success_tool(service, role)};
}

Tools board_tools(Service& service, Role role) {
  return {play_tool(
      service, role,
      {.name = "show_board",
       .title = "Show the board",
       .description = "Show the user a live picture of your view. Once is enough.",
       .output = Schema::object(observation_properties()),
       .annotations = kReads,
       .meta = board_tool_meta(),
       .handler = [&service, role](const mcp::Call& call) { return observe(service, role, call, true); }},
      {})};
}

}  // namespace mcpworld::tools
