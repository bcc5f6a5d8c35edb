// A world in any format: read it, write it back, prove it, and play it at random.
#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/formats/scene.h"
#include "runtime/formats/sokoban.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/render/text.h"
#include "runtime/verify/verify.h"
#include "runtime/world/advice.h"
#include "runtime/world/english.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/sketch.h"

namespace mcpworld::test {
namespace {

constexpr int kRounds = 40;
constexpr int kRoundsBetweenLooks = 8;

// A format may refuse a world, but what it does write has to be well formed and a fixed point.
void check_export(const Spec& spec, std::string (*write)(const Spec&)) {
  std::string text;
  try {
    text = write(spec);
  } catch (const InputError&) {
    return;
  }
  const Reading again = read_world(text);
  again.diagnostics.throw_if_errors();
  insist(read_world(write(again.spec)).spec == again.spec, "a second export changes nothing");
}

void check_report(const Report& report) {
  JsonWriter out;
  write_report_members(out.begin_object(), report);
  insist(Json::parse(out.end_object().str())["valid"].boolean() == report.valid(), "the report is JSON");
  const std::string words = describe(report);
  for (const std::string_view line : split_lines(words))
    insist(printable(line) == line, "the report is safe for a terminal");
  if (report.solution.verdict != Verdict::yes || report.world->sides.size() > 1) return;
  insist(replay(*report.world, report.solution.plan).status == Status::won, "the plan wins");
}

void check_sight(const World& world, const State& state, int agent) {
  const EntityId viewer = world.agents[agent];
  const View view = look(world, state, viewer);
  for (size_t index = 0; index < state.entities.size(); ++index) {
    const auto id = static_cast<EntityId>(index);
    insist(can_see(world, state, viewer, id) == (view.find(id) != nullptr), "sight agrees with the view");
  }
  insist(!draw_text(world, view).empty() || view.area.area() == 0, "a view can be drawn");
  insist(!describe_objective(world.spec, world.entity(viewer)).empty(), "the objective has words");
  if (state.agents[agent].status != Status::running) return;
  available_actions(world, state, agent, view);
  available_custom_actions(world, state, agent);
  const Outcome& last = state.agents[agent].last;
  insist(explain_refusal(world, state, agent, last).empty() == last.ok(), "each refusal has words");
}

void play_at_random(const Report& report, Rng rng) {
  const World& world = *report.world;
  State state = world.start;
  Plan history;
  while (state.status == Status::running && state.tick < kRounds) {
    for (size_t agent = 0; agent < world.agents.size(); ++agent) history.push_back(random_action(world, rng));
    play_round(world, state, std::span(history).last(world.agents.size()));
    for (const EntityState& entity : state.entities) {
      insist(int{entity.pos != kNowhere} + int{entity.parent != kNoEntity} + int{entity.is(kGone)} == 1,
             "every thing is in exactly one place");
    }
    if (state.tick % kRoundsBetweenLooks == 1)
      check_sight(world, state, rng.below(static_cast<int>(world.agents.size())));
  }
  draw_text(world, look(world, state, kNoEntity));
  JsonWriter calls;
  write_plan(calls, world, history);
  insist(replay(world, read_plan(world, Json::parse(calls.str()))) == state, "written calls replay alike");

  if (state.status != Status::won || world.sides.size() > 1) return;
  const Solution& solution = report.solution;
  insist(solution.verdict != Verdict::no, "a world that was proved unwinnable is not won");
  insist(!solution.optimal || solution.rounds <= state.tick, "a plan that was proved shortest is not beaten");
}

}  // namespace

void check_round_trip(const Spec& spec) {
  const std::string text = write_spec(spec);
  insist(read_stored_spec(text) == spec, "a stored spec reads back equal");
  const Reading exported = read_world(text);
  exported.diagnostics.throw_if_errors();
  insist(exported.spec == spec, "an exported spec reads back equal");
}

void fuzz_world(std::string_view input) {
  Reading reading;
  try {
    reading = read_world(input);
  } catch (const InputError&) {
    return;
  }
  const Report report = verify(std::move(reading), {.search = {.budget = kFuzzBudget}});
  check_report(report);
  if (report.world == nullptr || !report.check(Stage::placement).ok) return;
  check_round_trip(report.world->spec);
  check_export(report.world->spec, write_scene);
  check_export(report.world->spec, write_sokoban);
  play_at_random(report, Rng(input.size()));
}

}  // namespace mcpworld::test
