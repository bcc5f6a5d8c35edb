// The tools, in groups, and what their declarations share. To add a group, declare it here and give
// it to a role in roles.cpp. `service` must outlive the tools.
#pragma once

#include <vector>

#include "tools/results/observation.h"
#include "tools/results/schemas.h"
#include "tools/service.h"

namespace mcpworld::tools {

using Tools = std::vector<mcp::Tool>;

Tools sense_tools(Service& service, Role role);   // observe, get_objective, get_success
Tools action_tools(Service& service, Role role);  // move and the other verbs, and act
Tools board_tools(Service& service, Role role);   // show_board
Tools host_tools(Service& service, Role role);    // make and start worlds
Tools operator_tools(Service& service);           // what no player may know
Tools run_tools(Service& service);                // evaluations

// The keys of a play call's `_meta`: the tick that the caller expects, and a model's replies since its last
// call.
inline constexpr std::string_view kTickKey = "mcp-world/tick";
inline constexpr std::string_view kTurnsKey = "mcp-world/turns";

inline constexpr size_t kMaxHandleBytes = 128;
inline constexpr mcp::Annotations kReads{.read_only = true, .idempotent = true};

mcp::Property episode_argument();

// Ends the object that the caller has begun, and gives it as both the text and the structured result.
mcp::ToolResult as_json(JsonWriter& out);

// Completes a tool that is about one seat: it gains the argument `episode`, and its malformed calls are
// counted.
mcp::Tool play_tool(Service& service, Role role, mcp::Tool tool, Properties arguments);

// Keeps the model's replies that came with a call which plays nothing.
void keep_notes(Service& service, const Seat& seat, const mcp::Call& call);

inline Player player_at(const Seat& seat, const Snapshot& snapshot) {
  return {*seat.world, snapshot.state, seat.agent, snapshot.has_chosen(seat.agent)};
}

// The member "seats", and the same as lines of text.
void write_seats(JsonWriter& out, const World& world, const Handles& handles);
std::string seats_text(const World& world, const Handles& handles);

// The answer to a call that has started an episode: its handles and first observation, after whatever
// `text` and `out`, an object that the caller has begun, hold already.
mcp::ToolResult started_result(Service& service, const Handles& handles, std::string text, JsonWriter out);
Properties started_properties();

}  // namespace mcpworld::tools
