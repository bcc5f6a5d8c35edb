#include "runtime/verify/search/round_cost.h"

#include <algorithm>

#include "runtime/verify/search/budget.h"
#include "runtime/world/terms.h"

// Work is counted here in cells of a flood, or things as quick to look at.

namespace mcpworld {
namespace {

constexpr int64_t kWorkOfACheck = 2;
constexpr int64_t kWorkOfAnActor = 5;
constexpr int64_t kWorkOfAWalkedCell = 5;  // by a script or a `reachable`
constexpr int64_t kLongestScriptedWalk = 2048;

int64_t work_of(const World& world, std::span<const Term> args) {
  return kWorkOfACheck + (mentions(args, TermKind::living) ? 2 * std::ssize(world.agents) : 0);
}

int64_t work_of(const World& world, const std::vector<Rule>& rules) {
  int64_t work = 0;
  for (const Rule& rule : rules) {
    work += work_of(world, rule.args) + work_of(world, rule.rules);
    if (rule.check == Check::reachable) work += kWorkOfAWalkedCell * world.bounds.area();
    if (rule.check == Check::covered || rule.check == Check::carrying) work += std::ssize(world.movables) / 4;
  }
  return work;
}

int64_t work_of(const World& world, const std::vector<Effect>& effects, bool each_is_bound) {
  int64_t work = 0;
  for (const Effect& effect : effects) {
    const bool for_all = !each_is_bound && mentions(effect.args, TermKind::each);
    work += work_of(world, effect.args) * (for_all ? std::ssize(world.agents) : 1);
  }
  return work;
}

int64_t work_of(const World& world, const Script& script) {
  int64_t reach = script.kind == ScriptKind::chase ? script.range : 0;
  for (size_t leg = 1; leg < script.route.size(); ++leg) {
    reach = std::max<int64_t>(reach, manhattan(script.route[leg - 1], script.route[leg]));
  }
  return kWorkOfAWalkedCell * std::min<int64_t>({reach * reach, kLongestScriptedWalk, world.bounds.area()});
}

}  // namespace

int64_t cost_of_a_round(const World& world) {
  const Spec& spec = world.spec;
  int64_t work = std::ssize(spec.entities) / 2 + std::ssize(world.start.values) / 8 +
                 std::ssize(world.switched_cells) / 8 + work_of(world, spec.rules) +
                 work_of(world, spec.fail_when);
  int64_t dearest_use = 0;
  for (const CustomAction& action : spec.actions) {
    dearest_use = std::max(dearest_use, work_of(world, action.when) + work_of(world, action.effects, false));
  }
  for (const EntityId id : world.actors) {
    const EntitySpec& actor = world.entity(id);
    work += kWorkOfAnActor + std::ssize(world.movables) / 8 + work_of(world, actor.rules) +
            work_of(world, actor.fail_when);
    work += actor.script ? work_of(world, *actor.script) : dearest_use / 4;
  }
  for (const Trigger& trigger : spec.triggers) {
    const bool each =
        std::ranges::any_of(trigger.when, [](const Rule& rule) { return mentions(rule, TermKind::each); });
    work += (work_of(world, trigger.when) + work_of(world, trigger.effects, each) / 2) *
            (each ? std::ssize(world.agents) : 1);
  }
  return 1 + work / StateBudget::kCellsPerState;
}

}  // namespace mcpworld
