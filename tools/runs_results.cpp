// The operator's tools for reading an evaluation: every task's score, and one episode's replay.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runtime/base/ordered_work.h"
#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/render/animation.h"
#include "runtime/store/history.h"
#include "runtime/store/listing.h"
#include "runtime/store/runs.h"
#include "runtime/world/english.h"
#include "tools/runs_score.h"
#include "tools/runs_tools.h"

namespace mcpworld::tools {
namespace {

using mcp::optional;
using mcp::required;
using mcp::Schema;

constexpr int kTasksPerPage = 256;
constexpr int kReplayFrames = 120;
constexpr int kReplayPixels = 640;
constexpr int kReplayedSteps = 8;
constexpr size_t kMaxWordsBytes = 600;

void write_cost(JsonWriter& out, const std::vector<Note>& notes, const Json& metrics) {
  Note sum;
  for (const Note& note : notes) {
    sum.input_tokens += note.input_tokens;
    sum.cached_tokens += note.cached_tokens;
    sum.output_tokens += note.output_tokens;
  }
  out.field("model_calls", notes.size()).field("input_tokens", sum.input_tokens);
  out.field("cached_tokens", sum.cached_tokens).field("output_tokens", sum.output_tokens);
  if (!metrics.present()) return;
  // The client times only the sitting that finished the episode; a model's replies cover the earlier ones.
  std::map<std::string, int64_t> waited;
  int64_t milliseconds = metrics["milliseconds"].integer().value_or(0);
  for (const Note& note : notes)
    milliseconds = std::max(milliseconds, waited[note.agent] += note.milliseconds);
  out.field("milliseconds", milliseconds);
}

std::string scored_task(Store& store, const Task& task, CancelToken cancel) {
  const Seat seat = store.open(task.episode);
  const Score score = score_episode(store, seat, cancel);
  const WorldRecord world = read_world_record(store, task.world);
  const Json metrics = Json::try_parse(task.metrics).value_or(Json());
  JsonWriter out;
  out.begin_object()
      .field("task", task.key)
      .field("family", task.family)
      .field("difficulty", task.difficulty);
  out.field("world", task.world).field("episode", task.episode).field("attempts", task.attempts);
  out.field("finished", task.finished()).field("provider_failure", task.outcome == kProviderFailure);
  out.field("remark", metrics["remark"].text()).field("status", name_of(score.status));
  out.field("ending", kFateNames[static_cast<size_t>(score.fate)]).field("ending_tick", score.fate_tick);
  // A win is a plan too, and may beat one that was not proved shortest.
  const int shortest = score.fate == Fate::won ? std::min(world.plan_rounds, score.ticks) : world.plan_rounds;
  out.field("ticks", score.ticks).field("shortest", shortest).field("optimal", world.optimal);
  out.field("reward", score.reward).field("progress", score.progress).field("refused", score.refused);
  out.field("malformed", summarize_episode(store, seat).malformed);
  write_cost(out, read_notes(store, seat), metrics);
  return out.key("differences").array(confirm_episode(store, seat)).end_object().take();
}

mcp::ToolResult get_run(Store& store, const mcp::Call& call) {
  const RunSummary run = read_run(store, call.arguments["run"].text());
  const std::vector<Task> tasks = read_tasks(store, run.name, call.arguments["after"].text(), kTasksPerPage);
  JsonWriter out;
  out.begin_object().field("run", run.name).key("configuration").raw(run.configuration).begin_array("tasks");
  OrderedWork<std::string> work(std::ssize(tasks), kMaxProofsAtOnce,
                                [&](int64_t index) { return scored_task(store, tasks[index], call.cancel); });
  for (auto batch = work.next_batch(); !batch.empty(); batch = work.next_batch()) {
    for (const std::string& task : batch) out.raw(task);
  }
  out.end_array();
  if (tasks.size() == kTasksPerPage) out.field("next", tasks.back().key);
  return as_json(out);
}

void write_steps(JsonWriter& out, const World& world, const Round& round, const State& after) {
  for (int agent = 0; agent < std::ssize(world.agents); ++agent) {
    if (!round.has(agent)) continue;
    const Outcome& outcome = after.agents[agent].last;
    out.begin_object().field("tick", round.tick).field("agent", world.entity(world.agents[agent]).id);
    out.field("action", describe(world.spec, round.actions[agent]));
    if (!outcome.ok()) out.field("refusal", kRefusalNames[static_cast<size_t>(outcome.refusal)]);
    out.end_object();
  }
}

mcp::ToolResult get_replay(Service& service, const mcp::Call& call) {
  Store& store = service.store();
  const Seat seat = service.episode_for(call, Role::operator_role);
  const World& world = *seat.world;
  const SnapshotPtr latest = store.snapshot(seat);
  const int last = static_cast<int>(call.arguments["tick"].integer().value_or(latest->state.tick));
  const int stride = last / kReplayFrames + 1;
  std::vector<State> frames = {replay_episode(store, seat, 0)};
  JsonWriter out;
  out.begin_object().field("objective", describe_objective(world.spec, world.entity(world.agents.front())));
  out.field("ticks_per_frame", stride).begin_array("steps");
  replay_episode(store, seat, last, [&](const State&, const Round& round, const State& after) {
    if ((last - round.tick) % stride == 0) frames.push_back(after);
    if (last - round.tick < kReplayedSteps) write_steps(out, world, round, after);
  });
  std::string words;
  for (const Note& note : read_notes(store, seat)) {
    if (note.tick <= last && !note.text.empty()) words = printable(note.text, kMaxWordsBytes);
  }
  mcp::ToolResult result = as_json(out.end_array().field("words", words));
  const AnimationOptions options{.picture = {.tile = tile_pixels(world.bounds, 16, kReplayPixels)}};
  const auto frame = [&](int index) -> const State& { return frames[index]; };
  result.images.push_back({episode_gif(world, static_cast<int>(frames.size()), frame, options), "image/gif"});
  return result;
}

}  // namespace

mcp::Tool results_tool(Service& service) {
  return {
      .name = "get_run",
      .title = "Get a run's scores",
      .description =
          "A run's configuration and a page of its tasks, each scored by replaying its stored trajectory.",
      .input = Schema::object({run_argument(), optional("after", Schema::string(kMaxRunNameBytes),
                                                        "The \"next\" of the page before")}),
      .output = Schema::object(
          {required("run", Schema::string()), required("configuration", Schema::any_object()),
           required("tasks", Schema::array(Schema::any_object())), optional("next", Schema::string())}),
      .annotations = kReads,
      .pace = beside_play,
      .handler = [&service](const mcp::Call& call) { return get_run(service.store(), call); }};
}

mcp::Tool replay_tool(Service& service) {
  return {
      .name = "get_replay",
      .title = "Get an episode's replay",
      .description = "An episode up to a tick as a GIF, with the last actions and the model's last words.",
      .input = Schema::object(
          {episode_argument(), optional("tick", Schema::integer(0, kMaxSteps), "The latest by default")}),
      .output = Schema::object(
          {required("objective", Schema::string()), required("ticks_per_frame", Schema::integer()),
           required("steps", Schema::array(Schema::any_object())), required("words", Schema::string())}),
      .annotations = kReads,
      .pace = [](const Json&) { return mcp::Pace::slow; },
      .handler = [&service](const mcp::Call& call) { return get_replay(service, call); }};
}

}  // namespace mcpworld::tools
