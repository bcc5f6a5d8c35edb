// The operator's tools for carrying out an evaluation: its worlds, its run, and an episode for each task.
#include <fmt/format.h>

#include "runtime/base/rng.h"
#include "runtime/generate/brief_json.h"
#include "runtime/generate/prompt/reader.h"
#include "runtime/store/listing.h"
#include "runtime/store/runs.h"
#include "tools/runs_tools.h"

namespace mcpworld::tools {
namespace {

using mcp::optional;
using mcp::required;
using mcp::Schema;

constexpr std::string_view kPlayed = "played";
constexpr mcp::Annotations kRepeatable{.idempotent = true};

mcp::Property task_argument() {
  return required("task", Schema::string(kMaxRunNameBytes), "Its key in the run");
}

// The operator's --view, --size and --model do not apply: a suite means the same on every server.
Admitted admit_task_world(Intake& intake, const mcp::Call& call) {
  const Json& arguments = call.arguments;
  const std::optional<int> step_limit = arguments["step_limit"].integer();
  if (arguments["spec"].present()) {
    Reading world = read_world(arguments["spec"]);
    if (step_limit) world.spec.max_steps = step_limit;
    return intake.load(std::move(world), {}, call.cancel);
  }
  const std::string prompt = arguments["prompt"].text();
  PromptReading reading;
  if (arguments["brief"].present()) {
    reading.brief = read_brief(arguments["brief"], reading.ignored);
  } else {
    reading = read_prompt(prompt);
  }
  const Brief brief = with_options(reading.brief, {.difficulty = arguments["difficulty"].text()});
  Admitted admitted =
      intake.hold_out(brief, arguments["seed"].integer().value_or(0), prompt, step_limit, call.cancel);
  admitted.ignored.insert(admitted.ignored.begin(), reading.ignored.begin(), reading.ignored.end());
  return admitted;
}

mcp::Tool prepare_tool(Service& service) {
  const auto handler = [&service](const mcp::Call& call) {
    const Admitted admitted = admit_task_world(service.intake(), call);
    JsonWriter out;
    out.begin_object().field("world", admitted.world).key("ignored").raw(ignored_json(admitted.ignored));
    return as_json(out);
  };
  return {.name = "prepare_world",
          .title = "Prepare an evaluation world",
          .description =
              "Prove and store a spec, or generate a world from a brief or a prompt among the maps that are "
              "held out of training. Starts no episode.",
          .input = Schema::object(
              {optional("spec", Schema::document(), "A spec, a scene or XSB text"),
               optional("brief", Schema::any_object()), optional("prompt", Schema::string(kMaxPromptBytes)),
               optional("difficulty", Schema::choice({kDifficultyNames.begin(), kDifficultyNames.end()})),
               optional("seed", Schema::integer(0, kMaxSeed), "0 by default"),
               optional("step_limit", Schema::integer(1, kMaxSteps), "Replaces the world's max_steps")}),
          .output = Schema::object({required("world", Schema::string()),
                                    required("ignored", Schema::array(Schema::any_object()))}),
          .annotations = kRepeatable,
          .pace = beside_play,
          .handler = handler};
}

mcp::Tool open_tool(Service& service) {
  const auto handler = [&service](const mcp::Call& call) {
    const std::string name = call.arguments["run"].text();
    const Json configuration = call.arguments["configuration"];
    JsonWriter out;
    out.begin_object().field(
        "created", configuration.present() && open_run(service.store(), name, configuration.dump()));
    out.begin_array("finished");
    for (const Task& task : read_tasks(service.store(), name)) {
      if (task.finished()) out.value(task.key);
    }
    return as_json(out.end_array());
  };
  return {
      .name = "open_run",
      .title = "Open a run",
      .description =
          "Create an evaluation run, or reopen one that has the same configuration. Answers with the tasks "
          "that have a result already.",
      .input = Schema::object({run_argument(), optional("configuration", Schema::any_object(),
                                                        "Without it the run is only looked up")}),
      .output = Schema::object(
          {required("created", Schema::boolean()), required("finished", Schema::array(Schema::string()))}),
      .annotations = kRepeatable,
      .handler = handler};
}

mcp::Tool start_tool(Service& service) {
  const auto handler = [&service](const mcp::Call& call) {
    const auto text = [&](std::string_view name) { return call.arguments[name].text(); };
    Store& store = service.store();
    const Task task =
        start_task(store, text("run"), {text("task"), text("family"), text("difficulty"), text("world")},
                   {.seed = call.arguments["seed"].integer()});
    const Seat seat = store.open(task.episode);
    JsonWriter out;
    out.begin_object().field("episode", task.episode).field("attempts", task.attempts);
    out.field("finished", task.finished()).field("status", name_of(store.snapshot(seat)->state.status));
    write_seats(out, *seat.world, episode_handles(store, seat));
    return as_json(out);
  };
  return {
      .name = "start_task",
      .title = "Start a task",
      .description =
          "The episode of one task of a run: a new one the first time and after a provider's failure, and "
          "otherwise the one that it has.",
      .input = Schema::object(
          {run_argument(), task_argument(), required("world", Schema::string(), "A stored world's whole id"),
           optional("family", Schema::string(kMaxRunNameBytes)),
           optional("difficulty", Schema::string(kMaxRunNameBytes)),
           optional("seed", Schema::integer(0, kMaxSeed), "The episode's; else the world's")}),
      .output =
          Schema::object({required("episode", Schema::string()), required("attempts", Schema::integer()),
                          required("finished", Schema::boolean()), required("status", Schema::string()),
                          optional("seats", Schema::any_object())}),
      .annotations = kRepeatable,
      .handler = handler};
}

mcp::Tool finish_tool(Service& service) {
  const auto handler = [&service](const mcp::Call& call) {
    const auto text = [&](std::string_view name) { return call.arguments[name].text(); };
    Store& store = service.store();
    // An episode that has ended is a result, whatever befell the provider: nobody gets a second try at it.
    const bool failed = call.arguments["provider_failure"].present() &&
                        store.snapshot(store.open(text("episode")))->state.status == Status::running;
    JsonWriter metrics;
    metrics.begin_object().field("milliseconds", call.arguments["milliseconds"].integer().value_or(0));
    metrics.field("remark", text(failed ? "provider_failure" : "gave_up")).end_object();
    JsonWriter out;
    out.begin_object().field("recorded", finish_task(store, text("run"), text("task"), text("episode"),
                                                     failed ? kProviderFailure : kPlayed, metrics.str()));
    return as_json(out);
  };
  return {
      .name = "finish_task",
      .title = "Finish a task",
      .description =
          "Record that a task's attempt is over. It takes no score: get_run works that out. A task that has "
          "a result keeps it.",
      .input = Schema::object({run_argument(), task_argument(),
                               required("episode", Schema::string(kMaxHandleBytes), "As start_task gave it"),
                               optional("milliseconds", Schema::integer(0), "How long the attempt took"),
                               optional("gave_up", Schema::string(), "Why the player stopped before the end"),
                               optional("provider_failure", Schema::string(),
                                        "What failed; the task is then to be tried again")}),
      .output = Schema::object({required("recorded", Schema::boolean())}),
      .annotations = kRepeatable,
      .handler = handler};
}

}  // namespace

mcp::Property run_argument() { return required("run", Schema::string(kMaxRunNameBytes), "The run's name"); }

Tools run_tools(Service& service) {
  return {prepare_tool(service), open_tool(service),    start_tool(service),
          finish_tool(service),  results_tool(service), replay_tool(service)};
}

}  // namespace mcpworld::tools
