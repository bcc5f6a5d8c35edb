#include "runtime/verify/report.h"

#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/formats/calls.h"

namespace mcpworld {
namespace {

constexpr size_t kLineWidth = 100;

std::string_view name_of(Mechanism kind) { return kMechanismNames[static_cast<size_t>(kind)]; }
std::string_view name_of(Grade grade) { return kGradeNames[static_cast<size_t>(grade)]; }

std::vector<std::string_view> ids_of(const World& world, const std::vector<EntityId>& entities) {
  std::vector<std::string_view> ids;
  ids.reserve(entities.size());
  for (const EntityId id : entities) ids.emplace_back(world.entity(id).id);
  return ids;
}

void write_solution_members(JsonWriter& out, const Report& report, const Solution& solution) {
  out.field("solvable", name_of(solution.verdict)).key("plan");
  if (solution.verdict == Verdict::yes) {
    write_plan(out, *report.world, solution.plan);
    out.field("length", solution.rounds);
  } else {
    out.begin_array().end_array().field("reason", solution.reason);
  }
  out.field("optimal", solution.optimal);
}

// What each round does, with repeats folded: "move up x3", "ann: pick key + bob: move left".
std::vector<std::string> plan_phrases(const World& world, const Plan& plan) {
  std::vector<std::string> phrases;
  std::string last;
  int repeats = 0;
  for (size_t first = 0; first < plan.size(); first += world.agents.size()) {
    std::vector<std::string> parts;
    for (size_t agent = 0; agent < world.agents.size(); ++agent) {
      const Action& action = plan[first + agent];
      if (action.verb == Verb::wait) continue;
      const std::string who = world.agents.size() > 1 ? world.entity(world.agents[agent]).id + ": " : "";
      parts.push_back(who + describe(world.spec, action));
    }
    const std::string round = parts.empty() ? "wait" : join(parts, " + ");
    repeats = round == last ? repeats + 1 : 1;
    if (repeats == 1) phrases.push_back(last = round);
    if (repeats > 1) phrases.back() = fmt::format("{} x{}", round, repeats);
  }
  return phrases;
}

std::string describe_plan(const World& world, const Plan& plan) {
  std::string text;
  std::string line;
  for (const std::string& phrase : plan_phrases(world, plan)) {
    if (!line.empty() && line.size() + phrase.size() > kLineWidth)
      text += "  " + std::exchange(line, "") + ",\n";
    line += (line.empty() ? "" : ", ") + printable(phrase);
  }
  return text + "  " + line + "\n";
}

std::string describe_gates(const Report& report) {
  constexpr std::array<std::string_view, 3> kFindings = {"needed", "not needed", "undecided"};
  std::string text;
  for (size_t verdict = 0; verdict < kFindings.size(); ++verdict) {
    std::vector<std::string> names;
    for (const Gate& gate : report.gates) {
      if (gate.needed != static_cast<Verdict>(verdict)) continue;
      names.push_back(fmt::format("{} ({})", report.world->entity(gate.entity).id, name_of(gate.kind)));
    }
    if (!names.empty()) text += fmt::format("  {:<11} {}\n", kFindings[verdict], printable(join(names)));
  }
  return text.empty() ? text : "\nGates\n" + text;
}

std::string describe_checks(const Report& report) {
  std::string text;
  for (size_t stage = 0; stage < report.checks.size(); ++stage) {
    const StageResult& check = report.checks[stage];
    const bool undecided =
        stage == static_cast<size_t>(Stage::solvable) && report.solution.verdict == Verdict::unknown;
    std::string heading = fmt::format("{:<4} {}",
                                      check.ok               ? "ok"
                                      : check.faults.empty() ? "-"
                                      : undecided            ? "?"
                                                             : "FAIL",
                                      kStageNames[stage]);
    for (const std::string_view line : split_lines(check.message)) {
      text += fmt::format("  {:<17} {}\n", std::exchange(heading, ""), printable(line));
    }
  }
  return text;
}

}  // namespace

void write_checks(JsonWriter& out, const Report& report) {
  out.begin_array("checks");
  for (size_t stage = 0; stage < report.checks.size(); ++stage) {
    const StageResult& check = report.checks[stage];
    out.begin_object()
        .field("name", kStageNames[stage])
        .field("ok", check.ok)
        .field("message", check.message);
    if (!check.faults.empty()) out.key("faults").array(check.faults);
    out.end_object();
  }
  out.end_array();
}

std::string measures_json(const Measures& measures) {
  JsonWriter out;
  out.begin_object().field("level", name_of(measures.grade)).field("length", measures.length);
  return out.field("depth", measures.depth).field("traps", measures.traps).end_object().take();
}

void write_report_members(JsonWriter& out, const Report& report) {
  out.field("valid", report.valid());
  write_checks(out, report);
  out.key("notes").array(report.notes);
  write_solution_members(out, report, report.solution);
  out.field("states", report.solution.states);
  if (report.world) out.field("max_steps", report.world->max_steps);
  out.begin_array("gates");
  for (const Gate& gate : report.gates) {
    out.begin_object()
        .field("entity", report.world->entity(gate.entity).id)
        .field("kind", name_of(gate.kind));
    out.field("needed", name_of(gate.needed)).end_object();
  }
  out.end_array();
  if (report.difficulty) out.key("difficulty").raw(measures_json(*report.difficulty));
  if (report.sides.empty()) return;
  out.begin_array("sides");
  for (const SideResult& side : report.sides) {
    out.begin_object().key("agents").array(ids_of(*report.world, side.agents));
    write_solution_members(out, report, side.solution);
    out.end_object();
  }
  out.end_array();
}

std::string describe(const Report& report) {
  std::string text = report.valid() ? "Valid\n" : report.undecided() ? "Undecided\n" : "Rejected\n";
  text += describe_checks(report);
  if (!report.notes.empty()) text += "\nNotes\n";
  for (const std::string& note : report.notes) text += "  " + printable(note) + "\n";
  if (report.sides.empty() && report.solution.verdict == Verdict::yes) {
    text += "\nPlan\n" + describe_plan(*report.world, report.solution.plan);
  }
  for (const SideResult& side : report.sides) {
    if (side.solution.verdict != Verdict::yes) continue;
    text += fmt::format("\nA win for {}\n{}", printable(join(ids_of(*report.world, side.agents))),
                        describe_plan(*report.world, side.solution.plan));
  }
  text += describe_gates(report);
  if (const std::optional<Measures>& measures = report.difficulty) {
    text += fmt::format("\nDifficulty\n  {}: length {}, depth {}, traps {}\n", name_of(measures->grade),
                        measures->length, measures->depth, measures->traps);
  }
  return text;
}

std::string describe_faults(const Report& report) {
  std::vector<std::string> lines;
  for (size_t stage = 0; stage < report.checks.size(); ++stage) {
    for (const std::string& fault : report.checks[stage].faults) {
      lines.push_back(fmt::format("{}: {}", kStageNames[stage], printable(fault)));
    }
  }
  return join(lines, "\n");
}

}  // namespace mcpworld
