#include "tools/results/objective.h"

#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/world/english.h"

namespace mcpworld::tools {
namespace {

void collect_progress(const State& state, const Rule& rule, std::vector<int>& progress) {
  if (rule.check == Check::in_order) progress.push_back(state.values[rule.slot]);
  for (const Rule& inner : rule.rules) collect_progress(state, inner, progress);
}

Clause clause_of(const Player& player, const Rule& rule) {
  Clause clause{.rule = &rule, .english = describe(player.world.spec, rule)};
  clause.satisfied = holds(player.world, player.state, rule, {.actor = player.id()});
  collect_progress(player.state, rule, clause.progress);
  return clause;
}

void write_clauses(JsonWriter& out, const Spec& spec, const std::vector<Clause>& clauses) {
  out.begin_array();
  for (const Clause& clause : clauses) {
    write_rule_members(out.begin_object().field("clause", clause.english), spec, *clause.rule);
    out.field("satisfied", clause.satisfied);
    if (!clause.progress.empty()) out.key("progress").array(clause.progress);
    out.end_object();
  }
  out.end_array();
}

}  // namespace

Goals goals_of(const Player& player) {
  Goals goals;
  for (const Rule& rule : player.world.objective(player.agent))
    goals.to_win.push_back(clause_of(player, rule));
  for (const auto* rules : {&player.world.spec.fail_when, &player.spec().fail_when}) {
    for (const Rule& rule : *rules) goals.to_avoid.push_back(clause_of(player, rule));
  }
  return goals;
}

void write_goals(JsonWriter& out, const Player& player, const Goals& goals) {
  out.field("objective", describe_objective(player.world.spec, player.spec()));
  write_clauses(out.key("clauses"), player.world.spec, goals.to_win);
  if (!goals.to_avoid.empty()) write_clauses(out.key("fail_when"), player.world.spec, goals.to_avoid);
}

std::string goals_text(const Player& player, const Goals& goals) {
  std::string out;
  if (!player.world.spec.mission.empty()) out = "Mission: " + printable(player.world.spec.mission) + '\n';
  out += goals.to_win.size() == 1 ? "To win:" : "To win, all at once:";
  for (const Clause& clause : goals.to_win) {
    out.append(clause.satisfied ? "\n[x] " : "\n[ ] ").append(clause.english);
    if (clause.rule->check == Check::in_order) {
      out += fmt::format(" ({} of {} done)", clause.progress.front(), clause.rule->rules.size());
    }
  }
  for (const Clause& clause : goals.to_avoid) out.append("\nYou lose if ").append(clause.english);
  return out;
}

std::string loss_text(const Player& player) {
  if (player.fate().status != Status::lost) return "";
  const Tile& ground = tile_at(player.world, player.state, player.pos());
  if (ground.deadly) return fmt::format(" The {} is deadly.", printable(ground.name));
  if (player.body().is(kGone))
    return player.spec().health > 0 && player.body().health == 0 ? " You died." : "";
  std::string out;
  for (const Clause& clause : goals_of(player).to_avoid) {
    if (clause.satisfied) out += fmt::format(" Fatal: {}.", clause.english);
  }
  const bool beaten = player.state.status == Status::won && player.world.spec.ending == Ending::first_win;
  return out.empty() && beaten ? " Another agent won first." : out;
}

}  // namespace mcpworld::tools
