#include "runtime/world/world.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/world/objective.h"

namespace mcpworld {
namespace {

class TagBits {
 public:
  uint64_t mask(const std::vector<std::string>& tags) {
    uint64_t bits = 0;
    for (const std::string& tag : tags) {
      const size_t index = std::ranges::find(known_, tag) - known_.begin();
      if (index == known_.size()) known_.push_back(tag);
      bits |= uint64_t{1} << index;
    }
    return bits;
  }

 private:
  std::vector<std::string_view> known_;
};

std::vector<bool> moved_by_effects(const Spec& spec) {
  std::vector<bool> moved(spec.entities.size());
  const auto mark = [&](const std::vector<Effect>& effects) {
    for (const Effect& effect : effects) {
      if (effect.change != Change::spawn && effect.change != Change::teleport &&
          effect.change != Change::teleport_to) {
        continue;
      }
      if (effect.args[0].kind == TermKind::entity) moved[effect.args[0].value] = true;
      if (effect.args[0].kind == TermKind::argument) moved.assign(moved.size(), true);
    }
  };
  for (const CustomAction& action : spec.actions) mark(action.effects);
  for (const Trigger& trigger : spec.triggers) mark(trigger.effects);
  return moved;
}

void number_ordered_rules(std::vector<Rule>& rules, int& next_slot) {
  for (Rule& rule : rules) {
    if (rule.check == Check::in_order) rule.slot = next_slot++;
    number_ordered_rules(rule.rules, next_slot);
  }
}

bool on_one_side(const EntitySpec& a, const EntitySpec& b) {
  if (a.rules.empty() || b.rules.empty()) return a.rules.empty() && b.rules.empty();
  return a.rules == b.rules && a.team == b.team && a.role == b.role;
}

}  // namespace

World::World(Spec source, int plan_rounds)
    : spec(std::move(source)), bounds(spec.bounds()), max_steps(max_steps_for(spec, plan_rounds)) {
  sort_legend(spec);
  index_entities();
  index_cells();
  assign_slots();
  make_start();
}

void World::index_entities() {
  TagBits tags;
  traits.resize(spec.entities.size());
  for (size_t index = 0; index < traits.size(); ++index) {
    const auto id = static_cast<EntityId>(index);
    const EntitySpec& thing = entity(id);
    Traits& own = traits[id];
    own.components = thing.components;
    own.door = thing.is_door();
    own.obstacle = own.door || thing.has(kBlocking | kPushable) || (facing() && thing.has(kPickable));
    own.tags = tags.mask(thing.tags);
    own.takes = tags.mask(thing.takes);
    own.blocks = tags.mask(thing.blocks);
    for (const Control& control : thing.controls) {
      if (control.entity != kNoEntity) traits[control.entity].worked_by = id;
    }
    if (thing.has(kPickable) || (thing.flags & kHeld) != 0) carriables.push_back(id);
    if (thing.is_agent() || thing.script) actors.push_back(id);
    if (!thing.is_agent()) continue;
    own.agent = static_cast<int8_t>(agents.size());
    agents.push_back(id);
    const auto side = std::ranges::find_if(sides, [&](const std::vector<int>& members) {
      return on_one_side(entity(agents[members[0]]), thing);
    });
    (side != sides.end() ? *side : sides.emplace_back()).push_back(own.agent);
  }
  by_id_.resize(traits.size());
  std::iota(by_id_.begin(), by_id_.end(), EntityId{0});
  std::ranges::sort(by_id_, [&](EntityId a, EntityId b) { return entity(a).id < entity(b).id; });
}

void World::index_cells() {
  cells.resize(bounds.area());
  const std::vector<bool> moved = moved_by_effects(spec);
  for (size_t index = 0; index < traits.size(); ++index) {
    const auto id = static_cast<EntityId>(index);
    const EntitySpec& thing = entity(id);
    const bool fixed = !thing.has(kPickable | kPushable | kHolder) && !thing.script && !moved[id];
    if (fixed && bounds.contains(thing.pos) && cells[bounds.index(thing.pos)].fixture == kNoEntity) {
      cells[bounds.index(thing.pos)].fixture = id;
    } else {
      movables.push_back(id);
      if (traits[id].obstacle || traits[id].blocks != 0) movable_obstacles.push_back(id);
      if (traits[id].door) movable_doors.push_back(id);
    }
    for (const Control& control : thing.controls) {
      for (const Pos pos : control.cells) {
        int32_t& switched = cells[bounds.index(pos)].switched;
        if (switched >= 0) continue;
        switched = static_cast<int32_t>(switched_cells.size());
        switched_cells.push_back(pos);
      }
    }
  }
}

void World::assign_slots() {
  for (const Counter& counter : spec.counters) {
    counter_slots.push_back(static_cast<int>(start.values.size()));
    start.values.insert(start.values.end(), counter.per_agent ? agents.size() : 1, counter.start);
  }
  first_trigger_slot = static_cast<int>(start.values.size());
  int next = first_trigger_slot + static_cast<int>(spec.triggers.size());
  for (const EntityId id : actors) {
    if (entity(id).script) traits[id].script_slot = std::exchange(next, next + 2);
  }
  const int first_ordered = next;
  number_ordered_rules(spec.rules, next);
  number_ordered_rules(spec.fail_when, next);
  for (const EntityId id : agents) {
    number_ordered_rules(spec.entities[id].rules, next);
    number_ordered_rules(spec.entities[id].fail_when, next);
  }
  has_ordered_rules = next > first_ordered;
  start.values.resize(next);
}

void World::make_start() {
  start.seed = spec.seed.value_or(0);
  start.agents.resize(agents.size());
  start.entities.reserve(spec.entities.size());
  for (const EntitySpec& thing : spec.entities) {
    start.entities.push_back({.pos = thing.parent == kNoEntity ? thing.pos : kNowhere,
                              .parent = thing.parent,
                              .health = static_cast<int16_t>(thing.health),
                              .flags = thing.flags,
                              .dir = thing.dir});
  }
  for (const Pos pos : switched_cells) start.switched.push_back(spec.tiles[bounds.index(pos)]);
  if (has_ordered_rules) advance_ordered_rules(*this, start);
}

EntityId World::find(std::string_view id) const {
  const auto found =
      std::lower_bound(by_id_.begin(), by_id_.end(), id,
                       [&](EntityId known, std::string_view name) { return entity(known).id < name; });
  return found != by_id_.end() && entity(*found).id == id ? *found : kUnknownEntity;
}

int max_steps_for(const Spec& spec, int plan_rounds) {
  return spec.max_steps.value_or(std::max(4 * spec.width * spec.height, 3 * plan_rounds));
}

}  // namespace mcpworld
