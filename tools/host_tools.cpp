// The tools that make worlds and start episodes. A host may well play what it starts, so their
// answers hold no more than a player's do.
#include <fmt/format.h>

#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/generate/brief_json.h"
#include "runtime/generate/prompt/reader.h"
#include "runtime/store/listing.h"
#include "runtime/world/english.h"
#include "tools/examples.h"
#include "tools/toolbox.h"

namespace mcpworld::tools {
namespace {

using mcp::optional;
using mcp::required;
using mcp::Schema;

constexpr int kDefaultPage = 20;
constexpr int kMaxPage = 100;
constexpr size_t kMaxSummaryBytes = 200;
constexpr std::string_view kKept = " Episodes are kept in the database and never expire.";
constexpr std::string_view kBriefHint =
    "To get exactly what you want, call generate_world again with a typed \"brief\" instead of a prompt.";

mcp::Pace slow(const Json&) { return mcp::Pace::slow; }

mcp::Property seed_argument(std::string description) {
  return optional("seed", Schema::integer(0, kMaxSeed), std::move(description));
}

std::optional<uint64_t> seed_in(const mcp::Call& call) { return call.arguments["seed"].integer(); }

// Only the operator chooses the sight: a host could lift the fog from a game that it is playing.
Properties view_argument(Role role) {
  if (role != Role::operator_role) return {};
  return {
      optional("view", Schema::string(), "everything, cone[:SIZE] or square[:RADIUS]; replaces the world's")};
}

std::optional<Sight> sight_in(Service& service, const mcp::Call& call) {
  const std::optional<std::string_view> view = call.arguments["view"].string();
  return view ? read_sight(*view) : service.intake().settings().sight;
}

DesignRequest design_request(Service& service, const mcp::Call& call, std::vector<Ignored>& ignored) {
  const Json& arguments = call.arguments;
  DesignRequest request{.prompt = arguments["prompt"].text(),
                        .options = service.intake().settings().generate,
                        .seed = service.intake().seed_for(seed_in(call))};
  // Some models fill every optional argument, so an empty brief beside a prompt is no brief.
  if (arguments["brief"].size() > 0 || (arguments["brief"].present() && request.prompt.empty())) {
    request.brief = read_brief(arguments["brief"], ignored);
  } else if (request.prompt.empty()) {
    throw InputError(R"(Send a "prompt", such as "find the key and unlock the door", or a "brief".)");
  }
  const auto take = [&](std::string_view name, std::string& option) {
    if (arguments[name].present()) option = arguments[name].text();
  };
  take("difficulty", request.options.difficulty);
  take("size", request.options.size);
  take("movement", request.options.movement);
  take("view", request.options.view);
  return request;
}

mcp::ToolResult generate_world(Service& service, const mcp::Call& call) {
  std::vector<Ignored> ignored;
  const DesignRequest request = design_request(service, call, ignored);
  double stage = 0;
  call.progress(++stage, 0, "designing, laying out and proving");
  const Admitted admitted = service.intake().generate(
      request, [&](const DesignAttempt& attempt) { call.progress(++stage, 0, attempt.summary()); },
      call.cancel);
  ignored.insert(ignored.end(), admitted.ignored.begin(), admitted.ignored.end());
  ++stage;
  call.progress(stage, stage, "proved");

  std::string text;
  JsonWriter out;
  out.begin_object().begin_array("ignored");
  for (const Ignored& entry : ignored) {
    out.begin_object().field("part", entry.part).field("why", entry.why).end_object();
    text += fmt::format("Ignored {}: {}\n", in_quotes(entry.part), printable(entry.why));
  }
  out.end_array();
  if (!ignored.empty() && !request.brief) {
    out.field("hint", kBriefHint);
    text.append(kBriefHint) += '\n';
  }
  return started_result(service, service.start_episode(admitted.world, request.seed), std::move(text),
                        std::move(out));
}

mcp::Tool generate_tool(Service& service, Role role) {
  const Properties arguments = {
      optional("prompt", Schema::string(kMaxPromptBytes),
               "Such as: pull the lever to cross the river, then open the chest"),
      optional("brief", Schema::any_object(Json::parse(brief_schema())),
               "Exactly what the world holds, in place of a prompt"),
      seed_argument("The same request and seed give the same world; random by default"),
      optional("difficulty", Schema::choice({kDifficultyNames.begin(), kDifficultyNames.end()})),
      optional("size", Schema::string(), "Such as 30x20"),
      optional("movement", Schema::choice({kMovementNames.begin(), kMovementNames.end()}),
               "grid by default")};
  const Schema ignored =
      Schema::array(Schema::object({required("part", Schema::string()), required("why", Schema::string())}));
  return {.name = "generate_world",
          .title = "Generate a world",
          .description =
              "Make a world, proved winnable, from a sentence or a typed brief, and start an episode in it. "
              "Answers with the episode's handle, the first observation, and any parts of the request that "
              "were ignored." +
              std::string(kKept),
          .input = Schema::object(arguments + view_argument(role)),
          .output = Schema::object(started_properties() + Properties{required("ignored", ignored),
                                                                     optional("hint", Schema::string())}),
          .annotations = {.open_world = service.intake().settings().designer.model() != nullptr},
          .pace = slow,
          .handler = [&service](const mcp::Call& call) { return generate_world(service, call); }};
}

mcp::ToolResult load_world(Service& service, const mcp::Call& call) {
  const Json spec = call.arguments["spec"];
  const std::optional<int> level = call.arguments["level"].integer();
  if (!spec.is_string() && level > 0) throw InputError("\"level\" is for Sokoban XSB text; leave it out.");
  call.progress(1, 2, "proving");
  const Admitted admitted =
      service.intake().load(spec.is_string() ? read_world(*spec.string(), level) : read_world(spec),
                            sight_in(service, call), call.cancel);
  call.progress(2, 2, "proved");
  std::string text;
  for (const std::string& note : admitted.notes) text += "Note: " + printable(note) + '\n';
  JsonWriter out;
  out.begin_object().key("notes").array(admitted.notes);
  return started_result(service, service.start_episode(admitted.world, seed_in(call), call.cancel),
                        std::move(text), std::move(out));
}

mcp::Tool load_tool(Service& service, Role role) {
  const Properties arguments = {
      required("spec", Schema::document(),
               "A world spec or a scene, as an object or as text; or Sokoban XSB text. Never a path"),
      optional("level", Schema::integer(0, 1'000'000), "Which level of XSB text, from 0"),
      seed_argument("For turn order, scripts and dealt roles; the spec's by default")};
  return {
      .name = "load_world",
      .title = "Load a world",
      .description =
          "Check a world that you wrote, prove it winnable, and start an episode in it. A rejection lists "
          "every fault with a remedy. The resource mcp-world://docs/spec describes the format." +
          std::string(kKept),
      .input = Schema::object(arguments + view_argument(role)),
      .output = Schema::object(started_properties() +
                               Properties{required("notes", Schema::array(Schema::string()))}),
      .pace = slow,
      .handler = [&service](const mcp::Call& call) { return load_world(service, call); }};
}

mcp::ToolResult list_page(Service& service, Role role, const mcp::Call& call) {
  const int limit = static_cast<int>(call.arguments["limit"].integer().value_or(kDefaultPage));
  const int64_t before = call.arguments["before"].integer().value_or(0);
  std::vector<WorldSummary> worlds =
      list_worlds(service.store(), {limit + 1, before > 0 ? std::optional(before) : std::nullopt});
  const bool more = std::ssize(worlds) > limit;
  if (more) worlds.pop_back();

  std::string text = worlds.empty() ? "No stored worlds." : "Stored worlds, newest first:";
  JsonWriter out;
  out.begin_object().begin_array("worlds");
  for (const WorldSummary& world : worlds) {
    const std::shared_ptr<const World> loaded = service.store().world(world.id);
    const Spec& spec = loaded->spec;
    const std::string objective =
        printable(spec.rules.empty() ? spec.mission : describe_objective(spec, {}), kMaxSummaryBytes);
    out.begin_object().field("world", world.id).field("width", world.width).field("height", world.height);
    out.field("agents", world.agents).field("proved", world.proved).field("objective", objective);
    if (role == Role::operator_role) out.field("prompt", world.prompt).field("length", world.plan_rounds);
    out.end_object();
    text += fmt::format("\n{} {}x{}{}{} {}", world.id, world.width, world.height,
                        world.agents > 1 ? fmt::format(", {} agents", world.agents) : "",
                        world.proved ? "" : ", unproved", objective);
  }
  out.end_array();
  if (more) {
    out.field("next", worlds.back().number);
    text += fmt::format("\nFor more, send \"before\": {}", worlds.back().number);
  }
  std::vector<std::string_view> names;
  for (const Example& example : examples()) names.push_back(example.name);
  out.key("examples").array(names);
  return {.text = text + "\nExamples, which start_episode takes by name: " + join(names),
          .structured = out.end_object().take()};
}

mcp::Tool list_tool(Service& service, Role role) {
  const Schema world =
      Schema::object({required("world", Schema::string()), required("width", Schema::integer()),
                      required("height", Schema::integer()), required("agents", Schema::integer()),
                      required("proved", Schema::boolean()), required("objective", Schema::string())});
  return {
      .name = "list_worlds",
      .title = "List worlds",
      .description = "List the stored worlds, newest first, and the built-in examples.",
      .input = Schema::object(
          {optional("limit", Schema::integer(1, kMaxPage), fmt::format("{} by default", kDefaultPage)),
           optional("before", Schema::integer(0), "The \"next\" of the page before")}),
      .output = Schema::object({required("worlds", Schema::array(world)), optional("next", Schema::integer()),
                                required("examples", Schema::array(Schema::string()))}),
      .annotations = kReads,
      .pace = slow,
      .handler = [&service, role](const mcp::Call& call) { return list_page(service, role, call); }};
}

mcp::Tool start_tool(Service& service, Role role) {
  const auto handler = [&service, role](const mcp::Call& call) {
    if (!call.arguments["world"].present() && !service.has_fixed_game()) {
      throw InputError("\"world\" is missing. Send an id or an example's name from list_worlds.");
    }
    const std::string world =
        service.intake().with_sight(service.world_for(call, role), sight_in(service, call), call.cancel);
    return started_result(service, service.start_episode(world, seed_in(call), call.cancel), "",
                          std::move(JsonWriter().begin_object()));
  };
  const Properties arguments = {
      optional("world", Schema::string(),
               "A stored world's id or an example's name; needed unless the server was started with a world"),
      seed_argument("For turn order, scripts and dealt roles; the world's by default")};
  return {.name = "start_episode",
          .title = "Start an episode",
          .description =
              "Start a new episode in a stored world or an example. Answers with its handle and the first "
              "observation; with several agents, a handle for each seat." +
              std::string(kKept),
          .input = Schema::object(arguments + view_argument(role)),
          .output = Schema::object(started_properties()),
          .pace = slow,
          .handler = handler};
}

}  // namespace

Tools host_tools(Service& service, Role role) {
  return {generate_tool(service, role), load_tool(service, role), list_tool(service, role),
          start_tool(service, role)};
}

}  // namespace mcpworld::tools
