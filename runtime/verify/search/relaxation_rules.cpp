// Which rules can be made to hold in the relaxed world, and which effects can follow. Whatever is
// not understood here is granted, so a new check or effect never leads to a false proof.
#include <algorithm>

#include "runtime/verify/search/relaxation.h"
#include "runtime/world/advice.h"
#include "runtime/world/terms.h"

namespace mcpworld {
namespace {

constexpr int kWidestSearch = 12;  // cells from the centre of a `near`
constexpr int kLargestGap = 64;    // between two numbers, as a weight
// Closing a gap in the objective outweighs the cooldown or the price that it may cost.
constexpr int kWeightInObjective = 16;
constexpr size_t kMostMatched = 128;  // boxes
constexpr int kBeyondAnyPush = 1 << 22;

bool is_bound(const Rule& check, const Bindings& bindings) {
  return !mentions(check.args, TermKind::argument) && !mentions(check.args, TermKind::tick) &&
         (bindings.actor != kNoEntity || !mentions(check.args, TermKind::actor)) &&
         (bindings.each != kNoEntity || !mentions(check.args, TermKind::each));
}

}  // namespace

Relaxation::Fact Relaxation::objective() {
  const bool one_will_do = world_.spec.ending == Ending::first_win || generous_;
  Fact met = one_will_do ? kNot : kAlready;
  gap_weight_ = kWeightInObjective;
  for (const int agent : problem_.winners) {
    if (state_->agents[agent].status == Status::won && generous_) return kAlready;
    if (!is_running(*state_, agent)) continue;
    const Fact own = meet(agent);
    if (world_.entity(world_.agents[agent]).rules.empty()) return own;
    met = one_will_do ? std::min(met, own) : both(met, own);
  }
  return met;
}

Relaxation::Fact Relaxation::achieve_all(std::span<const Rule> rules, bool wanted, const Bindings& bindings) {
  Fact all = kAlready;
  for (size_t index = 0; index < rules.size() && all != kNot; ++index) {
    all = both(all, achieve(rules[index], wanted, bindings));
  }
  return all;
}

Relaxation::Fact Relaxation::achieve_any(std::span<const Rule> rules, bool wanted, const Bindings& bindings) {
  Fact first = kNot;
  for (const Rule& rule : rules) {
    const Fact fact = achieve(rule, wanted, bindings);
    if (fact != kNot && (first == kNot || deeds_[fact].cost < deeds_[first].cost)) first = fact;
  }
  return first;
}

Relaxation::Fact Relaxation::achieve(const Rule& rule, bool wanted, const Bindings& bindings) {
  if (rule.check == Check::all || rule.check == Check::any || rule.check == Check::negation) {
    const bool parts_wanted = rule.check == Check::negation ? !wanted : wanted;
    const bool every = (rule.check == Check::any) != parts_wanted;
    return every ? achieve_all(rule.rules, parts_wanted, bindings)
                 : achieve_any(rule.rules, parts_wanted, bindings);
  }
  if (rule.check == Check::in_order) {
    const auto left = std::span(rule.rules).subspan(state_->values[rule.slot]);
    if (!wanted || left.empty()) return left.empty() == wanted ? kAlready : kNot;
    // A step done outweighs whatever it undoes of the later ones.
    return deed(Kind::both, kNoEntity, 4 * static_cast<int>(left.size()), achieve_all(left, true, bindings));
  }
  if (!is_bound(rule, bindings) || budget_->overdrawn()) return kAlready;
  const bool walks = rule.check == Check::reachable && wanted;
  if (!walks && holds(world_, *state_, rule, bindings) == wanted) return kAlready;
  return wanted ? make_true(rule, bindings) : make_false(rule, bindings);
}

Relaxation::Fact Relaxation::make_true(const Rule& check, const Bindings& bindings) {
  const auto id = [&](size_t index) { return entity_of(check.args[index], bindings); };
  const auto finish = [&](Fact ready) {
    const Fact done = deed(Kind::satisfy, kNoEntity, 1, ready);
    if (done != kNot) deeds_[done].check = &check;
    return done;
  };
  switch (check.check) {
    case Check::is_held: return facts_[id(0)].held;
    case Check::holds: return problem_.plays(id(0)) ? finish(facts_[id(1)].held) : kNot;
    case Check::is_open: return facts_[id(0)].open;
    case Check::not_open: return facts_[id(0)].closed;
    case Check::is_toggled: return facts_[id(0)].toggled;
    case Check::not_toggled: return facts_[id(0)].untoggled;
    case Check::is_alive: return facts_[id(0)].roams;
    case Check::not_alive: return facts_[id(0)].removed;
    case Check::is_agent:
    case Check::same: return kNot;
    case Check::on:
    case Check::near:
    case Check::at: return finish(bring_together(check, bindings));
    case Check::covered: return finish(cover(id(0)));
    case Check::inside: {
      Fact carried = kNot;
      for (EntityId inner = id(0); inner != kNoEntity; inner = state_->entities[inner].parent) {
        carried = std::min(carried, facts_[inner].held);
      }
      const Facts& container = facts_[id(1)];
      const Fact open = world_.traits[id(1)].has(kOpenable) ? container.open : kAlready;
      if (!world_.traits[id(1)].has(kContainer) || id(0) == id(1)) return kNot;
      return finish(both(carried, both(container.reached, open)));
    }
    case Check::reachable: {
      if (mover_index_[id(0)] < 0 || (generous_ && moves(id(1)) != kNot)) return kAlready;
      Fact first = kNot;
      Diamond{position(*state_, id(1)), 1}.for_each_cell(world_.bounds, [&](Pos pos) {
        first = std::min(first, movers_[mover_index_[id(0)]].stands[ground_.cell(pos)]);
      });
      return first;
    }
    case Check::carrying: {
      Fact first = kNot;
      for (const EntityId item : world_.carriables) {
        const EntitySpec& thing = world_.entity(item);
        if (thing.color == check.args[0].word &&
            (check.args.size() < 2 || thing.type == check.args[1].word)) {
          first = std::min(first, facts_[item].held);
        }
      }
      return first;
    }
    case Check::equals:
    case Check::at_least:
    case Check::less_than:
    case Check::leads: return change_numbers(check, bindings);
    default: return finish(kAlready);
  }
}

Relaxation::Fact Relaxation::make_false(const Rule& check, const Bindings& bindings) {
  const auto facts = [&]() -> const Facts& { return facts_[entity_of(check.args[0], bindings)]; };
  switch (check.check) {
    case Check::not_held: return facts().held;
    case Check::is_open: return facts().closed;
    case Check::not_open: return facts().open;
    case Check::is_toggled: return facts().untoggled;
    case Check::not_toggled: return facts().toggled;
    case Check::is_alive: return facts().removed;
    case Check::not_alive: return facts().roams;
    case Check::is_agent:
    case Check::same: return kNot;
    case Check::equals:
    case Check::at_least:
    case Check::less_than:
    case Check::leads: return change_numbers(check, bindings);
    default: return deed(Kind::satisfy, kNoEntity, 1, kAlready);
  }
}

Relaxation::Fact Relaxation::change_numbers(const Rule& check, const Bindings& bindings) {
  Fact first = kNot;
  for (const Term& term : check.args) {
    if (term.kind == TermKind::counter) first = std::min(first, counted_[term.value]);
    if (term.kind != TermKind::living) continue;
    for (const EntityId agent : world_.agents) {
      const bool counts = term.word.empty() || answers_to(world_.entity(agent), term.word);
      if (counts && !state_->entities[agent].is(kGone)) first = std::min(first, facts_[agent].removed);
    }
  }
  int64_t gap = 1;
  if (check.args.size() == 2) {
    gap += std::abs(int64_t{number_of(world_, *state_, check.args[0], bindings)} -
                    number_of(world_, *state_, check.args[1], bindings));
  }
  return deed(Kind::both, kNoEntity, static_cast<int>(std::min<int64_t>(gap, kLargestGap)) * gap_weight_,
              first);
}

Relaxation::Fact Relaxation::bring_together(const Rule& check, const Bindings& bindings) {
  if (!has_literal_numbers(check)) return kAlready;
  const EntityId first = entity_of(check.args[0], bindings);
  if (check.check == Check::at) return bring_within(first, wanted_cells(check, kNowhere));
  const EntityId second = entity_of(check.args[1], bindings);
  const Fact brought = bring_within(first, wanted_cells(check, position(*state_, second)));
  const Fact fetched = bring_within(second, wanted_cells(check, position(*state_, first)));
  const Fact one_way = brought != kNot ? brought : fetched;
  return one_way == kNot && generous_ ? both(moves(first), moves(second)) : one_way;
}

Relaxation::Fact Relaxation::bring_within(EntityId id, const Diamond& cells) {
  if (cells.contains(position(*state_, id))) return kAlready;
  const Fact moved = moves(id);
  if (moved == kNot || (generous_ && cells.radius > kWidestSearch)) return moved;
  Fact first = kNot;
  Diamond{cells.centre, std::min(cells.radius, kWidestSearch)}.for_each_cell(
      world_.bounds, [&](Pos pos) { first = std::min(first, bring_to(id, pos)); });
  return first;
}

Relaxation::Fact Relaxation::bring_to(EntityId id, Pos pos) {
  if (position(*state_, id) == pos) return kAlready;
  const int cell = ground_.cell(pos);
  Fact first = kNot;
  bool pushed_if_dropped = false;
  for (EntityId outer = id; outer != kNoEntity; outer = state_->entities[outer].parent) {
    const Facts& facts = facts_[outer];
    first = std::min(first, facts.roams);
    if (generous_ && pushed_if_dropped) first = std::min(first, facts.removed);
    if (mover_index_[outer] >= 0) {
      const Mover& mover = movers_[mover_index_[outer]];
      first = std::min(first, may_be_trodden(pos) ? stands_beside(mover, cell) : mover.stands[cell]);
    }
    if (facts.held != kNot) first = std::min(first, both(facts.held, set_down_at(outer, pos)));
    if (box_index_[outer] < 0) continue;
    pushed_if_dropped = true;
    const Box& box = boxes_[box_index_[outer]];
    first = std::min(first, box.lies.empty() ? both(facts.pushed, stands_beside(cell)) : box.lies[cell]);
  }
  return first;
}

Relaxation::Fact Relaxation::set_down_at(EntityId id, Pos pos) const {
  const int cell = ground_.cell(pos);
  if (const Fact stands = stands_at(cell); stands != kNot) return stands;
  const Fact beside = stands_beside(cell);
  if (beside == kNot || world_.traits[id].has(kPushable)) return beside;
  // What it is put in may be pushed there.
  const bool received = std::ranges::any_of(problem_.targets, [&](EntityId other) {
    const World::Traits& traits = world_.traits[other];
    return traits.has(kContainer | kSurface) &&
           (position(*state_, other) == pos || (generous_ && traits.has(kPushable)));
  });
  return received || may_be_trodden(pos) ? beside : kNot;
}

// A step onto a deadly cell counts for triggers and for the others' objective, and leaves a load there.
bool Relaxation::may_be_trodden(Pos pos) const {
  const bool walkable =
      world_.spec.tile_at(pos).walkable || world_.cells[world_.bounds.index(pos)].switched >= 0;
  return generous_ && walkable && (problem_.seats() > 1 || !problem_.still);
}

Relaxation::Fact Relaxation::cover(EntityId target) {
  const Pos pos = position(*state_, target);
  Fact first = generous_ && !boxes_.empty() ? moves(target) : kNot;
  budget_->spend_cells(4 * boxes_.size());
  for (const Box& box : boxes_) first = pos == kNowhere ? first : std::min(first, bring_to(box.id, pos));
  return first;
}

// One box cannot cover two cells, so each of Problem::to_cover gets its own, for the fewest pushes.
Relaxation::Fact Relaxation::cover_each() {
  const std::vector<Pos>& cells = problem_.to_cover;
  const size_t count = boxes_.size();
  if (cells.size() > count) return kNot;
  std::vector<Fact> brought;
  std::vector<int> costs;
  for (const Pos pos : cells) {
    for (const Box& box : boxes_) {
      const Fact fact = brought.emplace_back(bring_to(box.id, pos));
      costs.push_back(fact == kNot
                          ? kBeyondAnyPush
                          : std::max(deeds_[fact].pushes, manhattan(position(*state_, box.id), pos)));
    }
    if (*std::ranges::min_element(std::span(brought).last(count)) == kNot) return kNot;
  }
  std::vector<const int*> rows;
  for (size_t row = 0; row < cells.size(); ++row) rows.push_back(&costs[row * count]);
  budget_->spend_cells(costs.size() * (4 + cells.size() / 4));
  assignment_.least_cost(rows, static_cast<int>(count));
  Fact all = kAlready;
  covering_ = {};
  for (size_t box = 0; box < count; ++box) {
    const int row = assignment_.owner(static_cast<int>(box));
    if (row < 0) continue;
    all = both(all, brought[row * count + box]);
    covering_.boxes.push_back(boxes_[box].id);
    covering_.cells.push_back(cells[row]);
  }
  return all;
}

// If the check wants one box, which cannot be carried, in one cell.
void Relaxation::add_own_place(const Rule& check, Stowage& stowage) const {
  if (!is_about_place(check) || !is_literal(check)) return;
  const EntityId box = check.entity(0);
  const Diamond cells =
      wanted_cells(check, check.check == Check::at ? kNowhere : position(*state_, check.entity(1)));
  if (box_index_[box] < 0 || world_.traits[box].has(kPickable) || cells.radius > 0) return;
  if (!world_.bounds.contains(cells.centre) || std::ranges::count(stowage.boxes, box) > 0) return;
  stowage.boxes.push_back(box);
  stowage.cells.push_back(cells.centre);
  stowage.alike = false;
}

Relaxation::Fact Relaxation::meet(int agent) {
  const bool matches = !problem_.to_cover.empty() && boxes_.size() <= kMostMatched;
  Fact all = matches ? cover_each() : kAlready;
  for (const Rule& clause : world_.objective(agent)) {
    if (all == kNot || (matches && problem_.is_fixed_cover(clause))) continue;
    all = both(all, achieve(clause, true, {.actor = world_.agents[agent]}));
  }
  return all;
}

// What first changes where it is.
Relaxation::Fact Relaxation::moves(EntityId id) const {
  Fact first = kNot;
  for (EntityId outer = id; outer != kNoEntity; outer = state_->entities[outer].parent) {
    const Facts& facts = facts_[outer];
    first = std::min({first, facts.held, facts.pushed, facts.roams, problem_.plays(outer) ? kAlready : kNot});
    if (outer != id && generous_) first = std::min(first, facts.removed);
  }
  return first;
}

void Relaxation::run_effects() {
  gap_weight_ = 1;
  size_t index = 0;
  const auto bit_of = [&](EntityId each) {
    return uint64_t{1} << (each == kNoEntity ? 0 : world_.traits[each].agent);
  };
  const auto fire = [&](const std::vector<Effect>& effects, Fact cause, EntityId each = kNoEntity) {
    if (cause == kNot) return;
    fired_[index] |= bit_of(each);
    learnt_ = true;
    for (const Effect& effect : effects) apply(effect, cause, each);
  };
  for (const CustomAction& action : world_.spec.actions) {
    Fact ready = kNot;
    for (const Mover& mover : movers_) {
      if (fired_[index] != 0 || state_->entities[mover.id].is(kGone) || !may_use(world_, mover.id, action))
        continue;
      ready = std::min(ready, achieve_all(action.when, true, {.actor = mover.id}));
    }
    fire(action.effects, deed(Kind::use, static_cast<int>(index), 1, ready));
    ++index;
  }
  int slot = world_.first_trigger_slot;
  for (const Trigger& trigger : world_.spec.triggers) {
    const bool spent = state_->values[slot++] != 0;
    const bool each =
        std::ranges::any_of(trigger.when, [](const Rule& rule) { return mentions(rule, TermKind::each); });
    for_each_binding(world_, *state_, each, {}, [&](const Bindings& bindings) {
      if (spent || (fired_[index] & bit_of(bindings.each)) != 0) return;
      fire(trigger.effects, deed(Kind::trigger, kNoEntity, 1, achieve_all(trigger.when, true, bindings)),
           bindings.each);
    });
    ++index;
  }
}

void Relaxation::apply(const Effect& effect, Fact cause, EntityId each) {
  switch (effect.change) {
    case Change::set:
    case Change::add:
    case Change::subtract: learn(counted_[effect.args[0].value], cause); return;
    case Change::announce:
    case Change::tell:
    case Change::reward: return;
    default: break;
  }
  const bool bound = effect.args[0].kind == TermKind::each && each != kNoEntity;
  problem_.for_each_meaning(bound ? entity_term(each) : effect.args[0], [&](EntityId id) {
    Facts& facts = facts_[id];
    const Term& last = effect.args.back();
    switch (effect.change) {
      case Change::set_flag:
      case Change::clear_flag: {
        const bool set = effect.change == Change::set_flag;
        if (last.word == "is_open") learn(set ? facts.open : facts.closed, cause);
        if (last.word == "is_toggled") learn(set ? facts.toggled : facts.untoggled, cause);
        if (last.word == "is_locked" && !set) learn(facts.unlocked, cause);
        break;
      }
      case Change::health:
        if (world_.entity(id).health > 0 && (last.kind != TermKind::number || last.value < 0))
          learn(facts.removed, cause);
        break;
      case Change::remove: learn(facts.removed, cause); break;
      case Change::spawn:
      case Change::teleport:
      case Change::teleport_to: {
        Pos to = kNowhere;
        if (last.kind == TermKind::entity && !problem_.profiles[last.value].mobile)
          to = state_->entities[last.value].pos;
        if (last.kind == TermKind::number && effect.args[1].kind == TermKind::number)
          to = {effect.args[1].value, last.value};
        if (mover_index_[id] >= 0 && world_.bounds.contains(to)) {
          movers_[mover_index_[id]].arrivals.push_back({ground_.cell(to), cause});
        } else {
          set_roaming(id, cause);
        }
        break;
      }
      default: lost_track_ = true;
    }
  });
}

}  // namespace mcpworld
