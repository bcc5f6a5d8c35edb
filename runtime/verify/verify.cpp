#include "runtime/verify/verify.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/verify/diagnosis.h"
#include "runtime/verify/difficulty.h"
#include "runtime/verify/gates.h"
#include "runtime/verify/placement.h"
#include "runtime/verify/search/decide.h"
#include "runtime/world/spec_check.h"

namespace mcpworld {
namespace {

// Shares of the budget, as divisors, for what is reported beside the verdict.
constexpr int kGatesShare = 8;
constexpr int kDifficultyShare = 16;
constexpr int kDiagnosisShare = 4;

StageResult result_of(Diagnostics diagnostics, std::string_view if_clean) {
  if (diagnostics.error_count == 0) return {true, std::string(if_clean)};
  if (const size_t unlisted = diagnostics.error_count - diagnostics.errors.size(); unlisted > 0) {
    diagnostics.errors.push_back(fmt::format("and {} more", unlisted));
  }
  return {false, join(diagnostics.errors, "\n"), std::move(diagnostics.errors)};
}

StageResult fault(const std::string& text) {
  const std::vector<std::string_view> lines = split_lines(text);
  return {false, text, {lines.begin(), lines.end()}};
}

std::string names_of(const World& world, const std::vector<int>& side) {
  std::vector<std::string_view> names;
  names.reserve(side.size());
  for (const int agent : side) names.emplace_back(world.entity(world.agents[agent]).id);
  return join(names);
}

StageResult check_non_trivial(const World& world) {
  for (int agent = 0; agent < std::ssize(world.agents); ++agent) {
    const EntityId id = world.agents[agent];
    if (!all_hold(world, world.start, world.objective(agent), {.actor = id})) continue;
    const std::string place = world.entity(id).rules.empty() ? "rules" : place_of(world.spec, id) + ".rules";
    return fault(place + ": all hold at the start; move something, or add a rule that takes work");
  }
  return {true, "the objective does not hold at the start"};
}

StageResult describe_solution(const World& world, const Solution& solution) {
  if (solution.verdict == Verdict::no) return fault(solution.reason);
  if (solution.verdict == Verdict::unknown)
    return fault(solution.reason + "; raise --budget, or simplify the world");
  if (world.sides.size() > 1) {
    return {true,
            "each side can meet its objective if the others let it; this says nothing of who wins against "
            "resistance"};
  }
  const bool joint = world.agents.size() > 1;
  return {true, fmt::format("a {}plan of {} {}{} was replayed to a win; {}", joint ? "joint " : "",
                            solution.rounds, joint ? "round" : "action", solution.rounds == 1 ? "" : "s",
                            solution.optimal ? "none is shorter" : "a shorter one may exist")};
}

// Returns the length of the longest plan.
int prove_each_side(const World& world, SolveOptions options, Report& report) {
  options.budget /= std::ssize(world.sides);
  options.shortest = false;
  int longest = 0;
  int64_t states = 0;
  for (options.side = 0; options.side < std::ssize(world.sides); ++options.side) {
    SideResult side{.solution = solve(world, world.start, options)};
    for (const int agent : world.sides[options.side]) side.agents.push_back(world.agents[agent]);
    longest = std::max(longest, side.solution.rounds);
    states += side.solution.states;
    const bool worse = side.solution.verdict != Verdict::yes && report.solution.verdict != Verdict::no;
    if (options.side == 0 || worse) report.solution = side.solution;
    if (side.solution.verdict != Verdict::yes && (options.side == 0 || worse)) {
      report.solution.reason =
          fmt::format("for {}: {}", names_of(world, world.sides[options.side]), side.solution.reason);
    }
    report.sides.push_back(std::move(side));
  }
  report.solution.optimal = false;
  report.solution.states = states;
  return longest;
}

void prove(World& world, const VerifyOptions& options, Report& report) {
  const SolveOptions& search = options.search;
  const Problem problem(world, world.start, 0, limit_for(world.spec, search));
  const bool cooperative = world.sides.size() == 1;
  int longest = 0;
  if (cooperative) {
    StateBudget budget(search.budget, search.cancel);
    report.solution =
        decide(problem, search.shortest ? Effort::shortest : Effort::plan, search.candidate, budget);
    longest = report.solution.rounds;
    if (report.solution.causeless) {
      const std::string cause = diagnose(problem, search.budget / kDiagnosisShare, search.cancel);
      if (!cause.empty()) report.solution.reason += ": " + cause;
    }
  } else {
    longest = prove_each_side(world, search, report);
  }
  world.max_steps = max_steps_for(world.spec, longest);
  report.check(Stage::solvable) = describe_solution(world, report.solution);
  if (problem.seeded) {
    report.notes.push_back(
        fmt::format("turn order or a character is random, so the verdict holds for seed {}; another seed may "
                    "play differently",
                    world.start.seed));
  }
  if (report.solution.verdict != Verdict::yes) return;
  if (options.gates && cooperative) {
    report.gates = examine_gates(problem, report.solution.plan, search.budget / kGatesShare, search.cancel);
  }
  if (options.difficulty) {
    StateBudget budget(search.budget / kDifficultyShare, search.cancel);
    report.difficulty = measure_difficulty(problem, report.solution.plan, budget);
  }
}

}  // namespace

Report verify(Reading reading, const VerifyOptions& options) {
  Report report;
  for (StageResult& check : report.checks) check.message = "not checked: mend the faults above first";
  report.solution.reason = report.check(Stage::solvable).message;
  report.notes = std::move(reading.diagnostics.notes);
  report.check(Stage::well_formed) = result_of(std::move(reading.diagnostics), "the world is well formed");
  if (!reading.spec.tiles.empty()) {
    Diagnostics placement;
    check_placement(reading, placement);
    report.check(Stage::placement) =
        result_of(std::move(placement), "every entity is on a safe cell that it may have");
  }
  if (!report.check(Stage::well_formed).ok) return report;

  const auto world = std::make_shared<World>(std::move(reading.spec));
  report.world = world;
  const bool on_the_map = std::ranges::all_of(world->spec.entities, [&](const EntitySpec& thing) {
    return thing.pos == kNowhere || world->bounds.contains(thing.pos);
  });
  if (on_the_map) report.check(Stage::non_trivial) = check_non_trivial(*world);
  if (report.check(Stage::placement).ok) prove(*world, options, report);
  return report;
}

Report verify(Spec spec, const VerifyOptions& options) {
  Reading reading{.spec = std::move(spec)};
  check_spec(reading.spec, reading.diagnostics);
  return verify(std::move(reading), options);
}

}  // namespace mcpworld
