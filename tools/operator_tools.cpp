// What an evaluation or a trainer needs and no player may have: plans, specs, seeds, whole states,
// second attempts and other seats.
#include <fmt/format.h>

#include "runtime/render/text.h"
#include "runtime/store/history.h"
#include "runtime/store/listing.h"
#include "runtime/store/worlds.h"
#include "tools/toolbox.h"

namespace mcpworld::tools {
namespace {

using mcp::optional;
using mcp::required;
using mcp::Schema;

constexpr Role kOperator = Role::operator_role;

mcp::Property tick_argument() {
  return optional("tick", Schema::integer(0, kMaxSteps), "The latest by default");
}

// Completes a tool that writes members about one stored world.
mcp::Tool world_tool(Service& service, mcp::Tool tool, const Properties& members,
                     void (*write)(JsonWriter&, const WorldRecord&)) {
  tool.input = Schema::object(
      {optional("world", Schema::string(), "Its id; or else name an episode of it"), episode_argument()});
  tool.output = Schema::object(Properties{required("world", Schema::string())} + members);
  tool.annotations = kReads;
  tool.pace = [&service](const Json& arguments) {
    return arguments["world"].present() ? mcp::Pace::slow : service.pace_for(arguments, kOperator);
  };
  tool.handler = [&service, write](const mcp::Call& call) {
    const WorldRecord record = read_world_record(service.store(), service.world_for(call, kOperator));
    JsonWriter out;
    write(out.begin_object().field("world", record.id), record);
    return as_json(out);
  };
  return tool;
}

mcp::Tool plan_tool(Service& service) {
  return world_tool(
      service,
      {.name = "get_plan",
       .title = "Get the plan",
       .description = "The calls that win a world from its start, their length in rounds, and whether "
                      "that is proved shortest."},
      {required("plan", Schema::array(Schema::any_object())), required("length", Schema::integer()),
       required("optimal", Schema::boolean()), required("proved", Schema::boolean())},
      [](JsonWriter& out, const WorldRecord& record) {
        out.key("plan").raw(record.plan).field("length", record.plan_rounds);
        out.field("optimal", record.optimal).field("proved", record.proved);
      });
}

mcp::Tool spec_tool(Service& service) {
  return world_tool(
      service,
      {.name = "get_spec",
       .title = "Get the spec",
       .description =
           "A world's whole spec, with its prompt and seed, and the brief that it was built from."},
      {required("spec", Schema::any_object()), optional("brief", Schema::any_object()),
       optional("difficulty", Schema::any_object())},
      [](JsonWriter& out, const WorldRecord& record) {
        out.key("spec").raw(record.spec);
        if (!record.brief.empty()) out.key("brief").raw(record.brief);
        if (!record.difficulty.empty()) out.key("difficulty").raw(record.difficulty);
      });
}

void write_whole_state(JsonWriter& out, const World& world, const State& state) {
  out.begin_array("agents");
  for (int agent = 0; agent < std::ssize(world.agents); ++agent) {
    const Player player{world, state, agent};
    write_standing(out.begin_object().field("id", player.spec().id), player);
    write_goals(out, player, goals_of(player));
    out.end_object();
  }
  const View view = look(world, state, kNoEntity);
  out.end_array().begin_array("map");
  for (int y = 0; y < view.area.height; ++y) out.value(terrain_row(world, view, y));
  out.end_array().begin_array("entities");
  for (const SeenEntity& seen : view.entities) {
    begin_entity(out, world, seen);
    out.end_object();
  }
  out.end_array();
}

mcp::ToolResult get_episode(Service& service, const mcp::Call& call) {
  Store& store = service.store();
  const Seat seat = service.episode_for(call, kOperator);
  const std::optional<int> tick = call.arguments["tick"].integer();
  const State state = tick ? replay_episode(store, seat, tick) : store.snapshot(seat)->state;
  const EpisodeSummary summary = summarize_episode(store, seat);
  JsonWriter out;
  out.begin_object()
      .field("world", seat.world_id)
      .field("episode", summary.handle)
      .field("seed", summary.seed);
  out.field("tick", state.tick)
      .field("max_steps", seat.world->max_steps)
      .field("status", name_of(state.status));
  out.field("refused", summary.refused).field("malformed", summary.malformed);
  write_seats(out, *seat.world, episode_handles(store, seat));
  write_whole_state(out, *seat.world, state);
  if (call.arguments["confirm"].boolean().value_or(false))
    out.key("differences").array(confirm_episode(store, seat));
  return as_json(out);
}

mcp::Tool episode_tool(Service& service) {
  const Schema objects = Schema::array(Schema::any_object());
  const Schema texts = Schema::array(Schema::string());
  return {.name = "get_episode",
          .title = "Get a whole episode",
          .description =
              "An episode with nothing hidden: seed, seats, every agent's score and clauses, the map and all "
              "entities.",
          .input = Schema::object(
              {episode_argument(), tick_argument(),
               optional("confirm", Schema::boolean(), "Replay it, and list where what is stored differs")}),
          .output = Schema::object(
              {required("world", Schema::string()), required("episode", Schema::string()),
               required("seed", Schema::integer()), required("tick", Schema::integer()),
               required("max_steps", Schema::integer()), required("status", Schema::string()),
               required("refused", Schema::integer()), required("malformed", Schema::integer()),
               optional("seats", Schema::any_object()), required("agents", objects), required("map", texts),
               required("entities", objects), optional("differences", texts)}),
          .annotations = kReads,
          .pace = [&service](const Json& arguments) { return service.pace_for(arguments, kOperator); },
          .handler = [&service](const mcp::Call& call) { return get_episode(service, call); }};
}

mcp::Tool fork_tool(Service& service) {
  const auto handler = [&service](const mcp::Call& call) {
    const Seat seat = service.episode_for(call, kOperator);
    const Handles handles = fork_episode(service.store(), seat, call.arguments["tick"].integer());
    service.count_started(handles);
    return started_result(service, handles, "", std::move(JsonWriter().begin_object()));
  };
  return {.name = "fork_episode",
          .title = "Fork an episode",
          .description =
              "Start a new episode as a copy of one at any of its ticks. The original is left as it is.",
          .input = Schema::object({episode_argument(), tick_argument()}),
          .output = Schema::object(started_properties()),
          .pace = [&service](const Json& arguments) { return service.pace_for(arguments, kOperator); },
          .handler = handler};
}

mcp::Tool seat_url_tool(Service& service) {
  const auto handler = [&service](const mcp::Call& call) {
    JsonWriter out;
    out.begin_object().field("url", service.seat_url(service.seat_for(call, kOperator).handle));
    return as_json(out);
  };
  return {.name = "get_seat_url",
          .title = "Get a seat's URL",
          .description =
              "An MCP address that opens one seat in the player role and nothing else. The server must have "
              "been started with --http and a token.",
          .input = Schema::object({episode_argument()}),
          .output = Schema::object({required("url", Schema::string())}),
          .annotations = kReads,
          .pace = [&service](const Json& arguments) { return service.pace_for(arguments, kOperator); },
          .handler = handler};
}

}  // namespace

Tools operator_tools(Service& service) {
  return {plan_tool(service), spec_tool(service), episode_tool(service), fork_tool(service),
          seat_url_tool(service)};
}

}  // namespace mcpworld::tools
