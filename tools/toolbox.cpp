#include "tools/toolbox.h"

#include <fmt/format.h>

namespace mcpworld::tools {

using mcp::Schema;

mcp::Property episode_argument() {
  return mcp::optional("episode", Schema::string(kMaxHandleBytes), "Your handle");
}

mcp::ToolResult as_json(JsonWriter& out) {
  return {.text = out.end_object().str(), .structured = out.take()};
}

mcp::Tool play_tool(Service& service, Role role, mcp::Tool tool, Properties arguments) {
  arguments.push_back(episode_argument());
  tool.input = Schema::object(std::move(arguments));
  if (!tool.pace)
    tool.pace = [&service, role](const Json& checked) { return service.pace_for(checked, role); };
  tool.on_bad_arguments = [&service, role](const mcp::Call& call) {
    // Counting runs on the reading thread, so it must not be what sets off a slow design.
    if (service.pace_for(call.arguments, role) == mcp::Pace::slow) return;
    const Seat seat = service.seat_for(call, role);
    count_malformed_call(service.store(), seat);
    keep_notes(service, seat, call);
  };
  return tool;
}

void keep_notes(Service& service, const Seat& seat, const mcp::Call& call) {
  if (const Json turns = call.meta[kTurnsKey]; turns.size() > 0)
    add_notes(service.store(), seat, parse_notes(turns));
}

void write_seats(JsonWriter& out, const World& world, const Handles& handles) {
  if (handles.seats.empty()) return;
  out.begin_object("seats");
  for (size_t agent = 0; agent < handles.seats.size(); ++agent) {
    out.field(world.entity(world.agents[agent]).id, handles.seats[agent]);
  }
  out.end_object();
}

std::string seats_text(const World& world, const Handles& handles) {
  if (handles.seats.empty()) return "";
  std::string out = "Seats, each the \"episode\" of one agent; a round is played when all have chosen:\n";
  for (size_t agent = 0; agent < handles.seats.size(); ++agent) {
    out += fmt::format("{} {}\n", world.entity(world.agents[agent]).id, handles.seats[agent]);
  }
  return out;
}

mcp::ToolResult started_result(Service& service, const Handles& handles, std::string text, JsonWriter out) {
  const Seat seat = service.store().open(handles.seats.empty() ? handles.handle : handles.seats.front());
  const SnapshotPtr snapshot = service.store().snapshot(seat);
  const Observation observation(player_at(seat, *snapshot));
  out.field("world", seat.world_id).field("episode", seat.handle);
  const bool proved = read_world_record(service.store(), seat.world_id).proved;
  out.field("proved", proved);
  if (!proved) text += "This world is not proved: it may be impossible to win.\n";
  write_seats(out, *seat.world, handles);
  write_observation(out, observation);
  text +=
      fmt::format("World {}. Send \"episode\": \"{}\" with each play call.\n", seat.world_id, seat.handle);
  text += seats_text(*seat.world, handles) + observation_text(observation);
  return {.text = std::move(text), .structured = out.end_object().take()};
}

Properties started_properties() {
  return Properties{mcp::required("world", Schema::string()), mcp::required("proved", Schema::boolean())} +
         observation_properties();
}

}  // namespace mcpworld::tools
