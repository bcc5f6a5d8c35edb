// Making worlds, and how each was made and proved.
#include "runtime/base/rng.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/render/route.h"
#include "runtime/verify/verify.h"
#include "server/studio/api.h"
#include "server/studio/board.h"

namespace mcpworld::studio {
namespace {

void write_if_any(JsonWriter& out, std::string_view name, const std::string& json) {
  if (!json.empty()) out.field(name, Json::parse(json));
}

DesignRequest design_request(const Context& context, const Request& request) {
  const auto text = [&](std::string_view name) { return std::string(request.parameter(name)); };
  return {.prompt = request.body,
          .options = {.difficulty = text("difficulty"), .size = text("size"), .view = text("view")},
          .seed = context.intake.seed_for(number_parameter(request, "seed", kMaxSeed))};
}

void stream_design(tools::Intake& intake, const DesignRequest& wanted, const Request& request,
                   const Response::Send& send) {
  const auto tell = [&](std::string_view name, std::string_view text) {
    send(JsonWriter().begin_object().field(name, text).end_object().take() + '\n');
  };
  const HangUpWatch watch(request);
  try {
    const auto on_attempt = [&](const DesignAttempt& attempt) { tell("attempt", attempt.describe()); };
    tell("world", intake.generate(wanted, on_attempt, watch.token()).world);
  } catch (const Error& error) {
    tell("error", error.what());
  }
}

}  // namespace

Response get_world(Context& context, const Request& request) {
  const std::shared_ptr<Timeline> timeline = context.timelines.open(request);
  const WorldRecord& record = timeline->record;
  const Spec& spec = timeline->world->spec;
  JsonWriter out;
  out.begin_object().field("world", record.id).field("prompt", record.prompt).field("mission", spec.mission);
  out.field("width", record.width).field("height", record.height).field("entities", spec.entities.size());
  out.field("proved", record.proved)
      .field("optimal", record.optimal)
      .field("plan_rounds", record.plan_rounds);
  out.field("movement", kMovementNames[static_cast<size_t>(spec.movement)]);
  write_sight(out.key("view"), spec.sight);
  if (spec.seed) out.field("seed", std::to_string(*spec.seed));
  write_if_any(out, "difficulty", record.difficulty);
  write_if_any(out, "brief", record.brief);
  write_if_any(out, "ignored", record.ignored);
  write_if_any(out, "design", record.design_log);
  return object_response(out);
}

// Reports are not stored, so the checks run again, from the stored plan.
Response get_report(Context& context, const Request& request) {
  const std::shared_ptr<Timeline> timeline = context.timelines.open(request);
  const HangUpWatch watch(request);
  const SolveOptions search{
      .shortest = timeline->record.optimal, .candidate = timeline->plan, .cancel = watch.token()};
  JsonWriter out;
  write_report_members(out.begin_object(), verify(timeline->world->spec, {.search = search}));
  return object_response(out);
}

Response post_generate(Context& context, const Request& request) {
  tools::Intake& intake = flag_parameter(request, "model") ? context.intake_with_model : context.intake;
  return {.content_type = "application/x-ndjson",
          .stream = [&intake, &request, wanted = design_request(context, request)](
                        const Response::Send& send) { stream_design(intake, wanted, request, send); }};
}

Response post_verify(Context&, const Request& request) {
  const HangUpWatch watch(request);
  const Report report =
      verify(read_world(std::string_view(request.body)), {.search = {.cancel = watch.token()}});
  JsonWriter out;
  write_report_members(out.begin_object(), report);
  if (report.world) {
    const World& world = *report.world;
    View view = look(world, world.start, kNoEntity);
    lay_crossings(world, report.solution.plan, view);
    write_board(out, world, view, {.plan = report.solution.plan});
  }
  return object_response(out);
}

Response post_load(Context& context, const Request& request) {
  const HangUpWatch watch(request);
  const std::string_view example = request.parameter("example");
  const std::string id =
      example.empty()
          ? context.intake.load(read_world(std::string_view(request.body)), std::nullopt, watch.token()).world
          : context.intake.find(example, watch.token());
  return object_response(JsonWriter().begin_object().field("world", id));
}

}  // namespace mcpworld::studio
