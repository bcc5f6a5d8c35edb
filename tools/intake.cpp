#include "tools/intake.h"

#include <fmt/format.h>

#include <chrono>

#include "runtime/base/digest.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/generate/brief_json.h"
#include "runtime/verify/verify.h"
#include "runtime/world/deal.h"
#include "runtime/world/step.h"
#include "tools/examples.h"

namespace mcpworld::tools {
namespace {

class ProofSlot {
 public:
  ProofSlot(std::counting_semaphore<kMaxProofsAtOnce>& slots, CancelToken cancel) : slots_(slots) {
    while (!slots_.try_acquire_for(std::chrono::milliseconds(20))) cancel.throw_if_requested();
  }
  ~ProofSlot() { slots_.release(); }
  ProofSlot(const ProofSlot&) = delete;
  ProofSlot& operator=(const ProofSlot&) = delete;

 private:
  std::counting_semaphore<kMaxProofsAtOnce>& slots_;
};

// Returns whether anything changed.
bool give_sight(Spec& spec, Sight sight) {
  bool changed = std::exchange(spec.sight, sight) != sight;
  for (EntitySpec& entity : spec.entities) changed |= std::exchange(entity.sight, std::nullopt).has_value();
  return changed;
}

void limit_steps(Report& report, int max_steps) {
  Spec spec = report.world->spec;
  spec.max_steps = max_steps;
  report.world = std::make_shared<const World>(std::move(spec));
  if (replay(*report.world, report.solution.plan).status == Status::won) return;
  throw InputError(fmt::format("step_limit is {}, but the world takes {} steps; raise it", max_steps,
                               report.solution.rounds));
}

WorldRecord record_of(const Report& report) {
  WorldRecord record = make_world_record(*report.world, report.solution.plan, report.solution.optimal);
  record.proved = report.valid();
  if (report.difficulty) record.difficulty = measures_json(*report.difficulty);
  return record;
}

}  // namespace

WorldRecord record_of(const Design& design) {
  WorldRecord record = record_of(design.report);
  record.brief = brief_json(design.brief);
  record.ignored = ignored_json(design.ignored);
  record.design_log = design.log.json();
  return record;
}

Report Intake::prove(Reading reading, Plan candidate, CancelToken cancel) {
  const ProofSlot slot(proof_slots_, cancel);
  const SolveOptions search{.budget = settings_.budget, .candidate = std::move(candidate), .cancel = cancel};
  return verify(std::move(reading), {.search = search, .gates = false, .difficulty = false});
}

bool Intake::admits(const Report& report) const {
  return report.valid() || (settings_.allow_unproved && report.undecided());
}

std::string Intake::keep(const Report& report) {
  const WorldRecord record = record_of(report);
  add_world(store_, record);
  return record.id;
}

Admitted Intake::load(Reading reading, std::optional<Sight> sight, CancelToken cancel) {
  if (sight) give_sight(reading.spec, *sight);
  const Report report = prove(std::move(reading), {}, cancel);
  if (!admits(report)) throw InputError("The world was rejected.\n" + describe_faults(report));
  cancel.throw_if_requested();
  return {.world = keep(report), .notes = report.notes};
}

Admitted Intake::generate(const DesignRequest& request, const DesignWatcher& watch, CancelToken cancel) {
  const auto report_attempt = [&](const DesignAttempt& attempt) {
    log_info(attempt.describe());
    if (watch) watch(attempt);
  };
  const Design design = settings_.designer.design(request, report_attempt, cancel);
  cancel.throw_if_requested();
  const WorldRecord record = record_of(design);
  add_world(store_, record);
  return {.world = record.id, .ignored = design.ignored};
}

Admitted Intake::hold_out(const Brief& brief, uint64_t seed, std::string_view prompt,
                          std::optional<int> max_steps, CancelToken cancel) {
  const ProofSlot slot(proof_slots_, cancel);
  Generated generated = mcpworld::generate(brief, seed, prompt, cancel, Split::evaluation);
  if (max_steps) limit_steps(generated.report, *max_steps);
  const WorldRecord record = record_of(Design{std::move(generated.report), brief, generated.ignored});
  add_world(store_, record);
  return {.world = record.id, .ignored = std::move(generated.ignored)};
}

std::string Intake::find(std::string_view name, CancelToken cancel) {
  if (const std::optional<std::string_view> example = find_example(name)) {
    return load(read_world(*example), std::nullopt, cancel).world;
  }
  if (std::optional<std::string> id = find_world_id(store_, name)) return std::move(*id);
  throw InputError(fmt::format("No world is called {}. list_worlds gives the ids and names that there are.",
                               in_quotes(name)));
}

std::string Intake::keep_variant(const std::string& world_id, Spec spec, std::string_view change,
                                 CancelToken cancel) {
  Plan known = read_plan(*store_.world(world_id), Json::parse(read_world_record(store_, world_id).plan));
  const Report report = prove({.spec = std::move(spec)}, std::move(known), cancel);
  if (admits(report)) return keep(report);
  // The faults describe a stored world, so only the operator's log gets them.
  log_warning(describe_faults(report));
  throw InputError(fmt::format("World {} is not proved winnable {}, or another world.", world_id, change));
}

std::string Intake::with_sight(const std::string& world_id, std::optional<Sight> sight, CancelToken cancel) {
  if (!sight) return world_id;
  Spec spec = store_.world(world_id)->spec;
  if (!give_sight(spec, *sight)) return world_id;
  return keep_variant(world_id, std::move(spec), "with that view. Choose a wider one", cancel);
}

std::string Intake::with_roles(const std::string& world_id, uint64_t seed, CancelToken cancel) {
  Spec spec = with_roles_dealt(store_.world(world_id)->spec, seed);
  if (std::optional<std::string> stored = find_world_id(store_, mcpworld::world_id(write_spec(spec))))
    return std::move(*stored);
  return keep_variant(world_id, std::move(spec), "with the roles as they were dealt. Choose another seed",
                      cancel);
}

uint64_t Intake::seed_for(std::optional<uint64_t> wanted) const {
  if (wanted) return *wanted;
  return settings_.seed ? *settings_.seed : random_seed();
}

}  // namespace mcpworld::tools
