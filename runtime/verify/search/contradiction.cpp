#include "runtime/verify/search/contradiction.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/world/english.h"

namespace mcpworld {
namespace {

// Clauses are compared in pairs; the searches deal with any beyond these.
constexpr size_t kMostCompared = 256;

void gather_clauses(const std::vector<Rule>& rules, std::vector<const Rule*>& clauses) {
  for (const Rule& rule : rules) {
    if (rule.check == Check::all) {
      gather_clauses(rule.rules, clauses);
    } else if (is_literal(rule)) {
      clauses.push_back(&rule);
    }
  }
}

// The cells that the clause confines its first argument to, if they never change.
std::optional<Diamond> confinement(const Problem& problem, const Rule& clause) {
  if (clause.check == Check::at) return wanted_cells(clause, kNowhere);
  const bool relative = is_about_place(clause) || clause.check == Check::inside;
  if (!relative || problem.profiles[clause.entity(1)].mobile) return std::nullopt;
  return wanted_cells(clause, position(problem.start, clause.entity(1)));
}

bool excludes(const Problem& problem, const Rule& a, const Rule& b) {
  if (b.check == Check::negation) return b.rules.size() == 1 && b.rules[0] == a;
  if (a.args.empty() || b.args.empty()) return false;
  const auto are = [&](Check first, Check second) { return a.check == first && b.check == second; };
  if (are(Check::inside, Check::inside) && a.args[0] == b.args[1] && a.args[1] == b.args[0]) return true;
  if (a.args[0] != b.args[0]) return false;
  if (are(Check::is_held, Check::not_held) || are(Check::is_open, Check::not_open) ||
      are(Check::is_toggled, Check::not_toggled) || are(Check::is_alive, Check::not_alive) ||
      are(Check::is_held, Check::on) || are(Check::is_held, Check::inside)) {
    return true;
  }
  const std::optional<Diamond> here = confinement(problem, a);
  const std::optional<Diamond> there = confinement(problem, b);
  return here && there && manhattan(here->centre, there->centre) > here->radius + there->radius;
}

std::optional<std::string> find_shortage(const Problem& problem, const std::vector<const Rule*>& clauses) {
  const World& world = problem.world;
  std::set<int> held;
  for (const Rule* clause : clauses) {
    if (clause->check == Check::is_held) held.insert(clause->entity(0));
  }
  size_t room = 0;
  for (const EntityId agent : world.agents) {
    room += std::max<size_t>(world.entity(agent).capacity, held_by(world, problem.start, agent).size());
  }
  if (held.size() > room) {
    return fmt::format(
        "the objective wants {} things held at once, and there is room for {}; raise \"capacity\"",
        held.size(), room);
  }
  const auto boxes =
      std::ranges::count_if(world.traits, [](const World::Traits& own) { return own.has(kPushable); });
  if (std::ssize(problem.to_cover) > boxes) {
    return fmt::format(
        "each covered cell takes a pushable thing: the objective needs {}, and the world has {}",
        problem.to_cover.size(), boxes);
  }
  return std::nullopt;
}

// With facing movement, nothing that is only carried gets into a cell where something else lies.
bool has_no_room(const Problem& problem, const Rule& clause) {
  const World& world = problem.world;
  if (!world.facing() || !problem.still || problem.seats() > 1 || clause.check != Check::on) return false;
  const Pos cell = problem.start.entities[clause.entity(1)].pos;
  const auto gives_a_way = [&](EntityId id) {
    const World::Traits& traits = world.traits[id];
    return traits.has(kPushable) ||
           (traits.has(kContainer | kSurface) && position(problem.start, id) == cell);
  };
  return !problem.plays(clause.entity(0)) && !problem.profiles[clause.entity(1)].mobile &&
         world.traits[clause.entity(0)].has(kPickable) && position(problem.start, clause.entity(0)) != cell &&
         problem.start.entities[clause.entity(0)].pos != kNowhere && cell != kNowhere &&
         std::ranges::none_of(world.carriables,
                              [&](EntityId id) { return world.traits[id].has(kContainer); }) &&
         std::ranges::none_of(problem.targets, gives_a_way);
}

// Where the only player must go, at some time, for a clause that does not hold yet.
std::optional<Diamond> port_of_call(const Problem& problem, const Rule& clause) {
  if (clause.args.empty() || holds(problem.world, problem.start, clause)) return std::nullopt;
  if (clause.check == Check::is_held) return Diamond{position(problem.start, clause.entity(0)), 1};
  std::optional<Diamond> cells = confinement(problem, clause);
  if (cells && !problem.plays(clause.entity(0))) ++cells->radius;
  return cells;
}

// Whether the walk alone, with every gate open, takes more than max_steps.
std::optional<std::string> find_haste(const Problem& problem, const GroundPlan& ground,
                                      const std::vector<const Rule*>& clauses) {
  if (!problem.still || problem.seats() > 1 || problem.rounds_allowed() >= ground.size()) return std::nullopt;
  std::vector<int> distances(ground.size(), INT_MAX);
  std::vector<int> queue{ground.cell(position(problem.start, problem.world.agents[0]))};
  distances[queue[0]] = 0;
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const int step : ground.steps()) {
      const int to = queue[next] + step;
      if (ground.is_never_free(to) || distances[to] != INT_MAX) continue;
      distances[to] = distances[queue[next]] + 1;
      queue.push_back(to);
    }
  }
  for (const Rule* clause : clauses) {
    const std::optional<Diamond> cells = port_of_call(problem, *clause);
    if (!cells) continue;
    int nearest = INT_MAX;
    cells->for_each_cell(problem.world.bounds,
                         [&](Pos pos) { nearest = std::min(nearest, distances[ground.cell(pos)]); });
    if (nearest == INT_MAX || nearest <= problem.rounds_allowed()) continue;
    return fmt::format("\"{}\" takes at least {} moves, and max_steps ({}) leaves {}; raise max_steps",
                       describe(problem.world.spec, *clause), nearest, problem.limit,
                       problem.rounds_allowed());
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_contradiction(const Problem& problem, const GroundPlan& ground) {
  const Spec& spec = problem.world.spec;
  if (std::ranges::any_of(problem.winners, [&](int agent) { return !is_running(problem.start, agent); })) {
    return std::nullopt;
  }
  std::vector<const Rule*> clauses;
  gather_clauses(problem.world.objective(problem.winners[0]), clauses);
  if (auto shortage = find_shortage(problem, clauses)) return shortage;
  clauses.resize(std::min(clauses.size(), kMostCompared));
  if (auto haste = find_haste(problem, ground, clauses)) return haste;
  for (const Rule* a : clauses) {
    if (std::ranges::find(spec.fail_when, *a) != spec.fail_when.end()) {
      return fmt::format("\"{}\" is needed to win, but it loses the episode", describe(spec, *a));
    }
    if (has_no_room(problem, *a)) {
      return fmt::format(
          "\"{}\" can never hold: with facing movement a drop needs empty floor; make {} a surface",
          describe(spec, *a), spec.entities[a->entity(1)].id);
    }
    for (const Rule* b : clauses) {
      if (a == b || !excludes(problem, *a, *b)) continue;
      return fmt::format("\"{}\" and \"{}\" cannot hold at once", describe(spec, *std::min(a, b)),
                         describe(spec, *std::max(a, b)));
    }
  }
  return std::nullopt;
}

}  // namespace mcpworld
