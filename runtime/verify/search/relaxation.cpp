#include "runtime/verify/search/relaxation.h"

#include <algorithm>

#include "runtime/world/components/mechanisms.h"

namespace mcpworld {
namespace {

// Past this, where a box can go is guessed from where its pusher can.
constexpr size_t kMostBoxCells = size_t{1} << 21;
constexpr int kCostOfAMystery = 1000;

bool script_handles_things(const EntitySpec& character) {
  return character.script && std::ranges::any_of(character.script->actions, [](const Action& action) {
           return action.verb == Verb::pick || action.verb == Verb::place || action.verb == Verb::toggle ||
                  action.verb == Verb::use;
         });
}

}  // namespace

Relaxation::Relaxation(const Problem& problem, const GroundPlan& ground)
    : problem_(problem),
      world_(problem.world),
      ground_(ground),
      mover_index_(world_.traits.size(), -1),
      box_index_(world_.traits.size(), -1),
      queue_(ground.size()) {
  for (const int agent : problem.players) {
    mover_index_[world_.agents[agent]] = static_cast<int>(movers_.size());
    movers_.push_back({.id = world_.agents[agent]});
  }
  const bool counts_cover =
      std::ranges::any_of(problem.checks, [](const Rule* check) { return check->check == Check::covered; });
  size_t box_cells = 0;
  for (const EntityId id : problem.targets) {
    if (!world_.traits[id].has(kPushable)) continue;
    box_index_[id] = static_cast<int>(boxes_.size());
    Box& box = boxes_.emplace_back(Box{.id = id});
    const bool followed = counts_cover || problem.profiles[id].named || world_.traits[id].has(kContainer);
    if (followed) box_cells += ground.size();
    if (followed && box_cells <= kMostBoxCells) box.lies.resize(ground.size());
  }
}

bool Relaxation::reset(const State& state) {
  state_ = &state;
  deeds_.assign(1, {});
  facts_.assign(world_.traits.size(), {});
  bridged_.assign(world_.switched_cells.size(), kNot);
  counted_.assign(world_.spec.counters.size(), kNot);
  fired_.assign(world_.spec.actions.size() + world_.spec.triggers.size(), 0);
  generous_ = lost_track_ = false;
  for (size_t id = 0; id < facts_.size(); ++id) {
    const EntityState& now = state.entities[id];
    Facts& facts = facts_[id];
    (now.is(kOpen) ? facts.open : facts.closed) = kAlready;
    (now.is(kToggled) ? facts.toggled : facts.untoggled) = kAlready;
    if (!now.is(kLocked)) facts.unlocked = kAlready;
    if (now.is(kHeld) && problem_.plays(now.parent)) facts.held = kAlready;
  }
  for (const EntityId id : world_.actors) {
    const EntitySpec& actor = world_.entity(id);
    if (actor.script && actor.script->kind != ScriptKind::idle && !state.entities[id].is(kGone))
      set_roaming(id, kAlready);
    if (script_handles_things(actor) || (problem_.plays(id) && actor.has(kPickable | kPushable)))
      lost_track_ = true;
  }
  for (Mover& mover : movers_) {
    if (mover.stands.empty()) budget_->spend_bytes(ground_.size() * (1 + sizeof(Fact)));
    if (budget_->overdrawn()) return false;
    mover.unexplored.resize(ground_.size());
    ground_.survey(state, mover.id, mover.unexplored.data());
    mover.stands.assign(ground_.size(), kNot);
    mover.barred.clear();
    mover.arrivals.clear();
    const Pos pos = position(state, mover.id);
    if (pos != kNowhere) mover.arrivals.push_back({ground_.cell(pos), kAlready});
    budget_->spend_cells(ground_.size() / 8);
  }
  if (!boxes_.empty()) {
    footing_.resize(ground_.size());
    ground_.survey(state, kNoEntity, footing_.data());
  }
  for (Box& box : boxes_) {
    std::ranges::fill(box.lies, kNot);
    budget_->spend_cells(box.lies.size() / 8);
    box.untried.clear();
    const Pos pos = state.entities[box.id].pos;
    if (pos == kNowhere) continue;
    if (!box.lies.empty()) box.lies[ground_.cell(pos)] = kAlready;
    for (const Dir dir : kDirs) box.untried.push_back({ground_.cell(pos), dir});
  }
  return true;
}

bool Relaxation::may_win(const State& state, StateBudget& budget) {
  budget_ = &budget;
  ready_ = reset(state);
  if (!ready_) return true;
  while (true) {
    learnt_ = false;
    for (Mover& mover : movers_) spread(mover);
    for (size_t id = 0; id < facts_.size(); ++id) reach(static_cast<EntityId>(id));
    for (const EntityId id : problem_.targets) handle(id);
    for (Box& box : boxes_) push(box);
    run_effects();
    budget.spend(problem_.round_cost * std::ssize(movers_));
    goal_ = objective();
    if (goal_ != kNot || budget.overdrawn()) return true;
    if (learnt_) continue;
    if (generous_) return lost_track_;
    allow_accidents();
  }
}

Relaxation::Outline Relaxation::outline() {
  Outline outline;
  if (!ready_) return outline;
  std::vector<bool> needed(deeds_.size());
  if (goal_ != kNot) {
    needed[goal_] = true;
    outline.depth = deeds_[goal_].depth;
    outline.stowage = covering_;
  } else {
    // Each clause that it does understand still counts.
    const EntityId actor = world_.agents[problem_.winners[0]];
    for (const Rule& rule : world_.objective(problem_.winners[0])) {
      const Fact fact = achieve(rule, true, {.actor = actor});
      needed.resize(deeds_.size());
      if (fact == kNot) outline.cost += kCostOfAMystery;
      if (fact != kNot) needed[fact] = true;
    }
  }
  for (size_t index = needed.size() - 1; index > 0; --index) {
    if (!needed[index]) continue;
    const Deed& deed = deeds_[index];
    for (const Fact fact : deed.needs) {
      needed[fact] = true;
      deeds_[fact].wanted_at =
          std::min(deeds_[fact].wanted_at, deed.kind == Kind::both ? deed.wanted_at : deed.depth);
    }
    outline.cost += deed.weight;
    if (deed.kind != Kind::both) outline.deeds.push_back(deed);
    if (deed.check != nullptr) add_own_place(*deed.check, outline.stowage);
  }
  return outline;
}

Relaxation::Fact Relaxation::deed(Kind kind, int subject, int weight, Fact first, Fact second) {
  if (first == kNot || second == kNot) return kNot;
  const int depth = std::max(deeds_[first].depth, deeds_[second].depth) + (kind == Kind::both ? 0 : 1);
  deeds_.push_back({kind,
                    static_cast<int16_t>(subject),
                    weight,
                    depth,
                    {first, second},
                    std::min(weight + deeds_[first].cost + deeds_[second].cost, INT_MAX / 4)});
  if (deeds_.size() % 4 == 0) budget_->spend(1);
  return static_cast<Fact>(deeds_.size() - 1);
}

Relaxation::Fact Relaxation::both(Fact first, Fact second) {
  if (first == kAlready || second == kAlready || first == second) return std::max(first, second);
  return deed(Kind::both, kNoEntity, 0, first, second);
}

void Relaxation::learn(Fact& known, Fact found) {
  if (known != kNot || found == kNot) return;
  known = found;
  learnt_ = true;
}

void Relaxation::spread(Mover& mover) {
  budget_->spend_cells(2 * mover.barred.size());
  std::erase_if(mover.barred, [&](const Entrance& entrance) {
    const Fact opened = opening(entrance.cell, mover.id);
    if (opened != kNot) mover.arrivals.push_back({entrance.cell, both(entrance.from, opened)});
    return opened != kNot;
  });
  // One at a time, so that a room counts as lying behind one of its doors.
  for (const Entrance& arrival : mover.arrivals) {
    if (mover.stands[arrival.cell] != kNot || budget_->overdrawn()) continue;
    learnt_ = true;
    uint8_t* unexplored = mover.unexplored.data();
    int* last = queue_.data();
    *last++ = arrival.cell;
    unexplored[arrival.cell] = GroundPlan::kNever;
    const std::array<int, 4> steps = ground_.steps();
    for (const int* next = queue_.data(); next != last; ++next) {
      const int cell = *next;
      mover.stands[cell] = arrival.from;
      for (const int step : steps) {
        const uint8_t footing = unexplored[cell + step];
        if (footing == GroundPlan::kNever) continue;
        unexplored[cell + step] = GroundPlan::kNever;
        if (footing == GroundPlan::kFree) {
          *last++ = cell + step;
        } else {
          mover.barred.push_back({cell + step, arrival.from});
        }
      }
    }
    budget_->spend_cells(last - queue_.data());
  }
  mover.arrivals.clear();
}

// What makes a barred cell one to walk on.
Relaxation::Fact Relaxation::opening(int cell, EntityId mover) {
  if (budget_->overdrawn()) return kNot;
  budget_->spend(std::ssize(world_.movables) / 32);
  const Pos pos = ground_.pos(cell);
  Fact opened =
      is_safe(world_, *state_, pos) ? kAlready : bridged_[world_.cells[world_.bounds.index(pos)].switched];
  for_each_lying_at(world_, *state_, pos, [&](EntityId id) {
    if (!blocks(world_, *state_, id, mover) || problem_.plays(id)) return;
    const Facts& facts = facts_[id];
    const Fact gone = std::min({facts.held, facts.pushed, facts.removed, facts.roams});
    opened = both(opened, world_.traits[id].door ? std::min(gone, facts.open) : gone);
  });
  return opened;
}

Relaxation::Fact Relaxation::stands_at(int cell) const {
  Fact first = kNot;
  for (const Mover& mover : movers_) first = std::min(first, mover.stands[cell]);
  return first;
}

Relaxation::Fact Relaxation::stands_beside(int cell) const {
  Fact first = kNot;
  for (const Mover& mover : movers_) first = std::min(first, stands_beside(mover, cell));
  return first;
}

Relaxation::Fact Relaxation::stands_beside(const Mover& mover, int cell) const {
  Fact first = mover.stands[cell];
  for (const int step : ground_.steps()) first = std::min(first, mover.stands[cell + step]);
  return first;
}

void Relaxation::push(Box& box) {
  size_t kept = 0;
  for (size_t index = 0; index < box.untried.size(); ++index) {
    const Push push = box.untried[index];
    const int to = push.cell + ground_.step(push.dir);
    const bool known = box.lies.empty() ? facts_[box.id].pushed != kNot : box.lies[to] != kNot;
    if (known || footing_[to] == GroundPlan::kNever) continue;
    const Fact pusher = stands_at(push.cell - ground_.step(push.dir));
    const Fact room = pusher == kNot || footing_[to] == GroundPlan::kFree ? kAlready : opening(to, kNoEntity);
    const Fact ready = both(pusher, room);
    if (ready == kNot) {
      box.untried[kept++] = push;
      continue;
    }
    const Fact before = box.lies.empty() ? kAlready : box.lies[push.cell];
    const Fact pushed = deed(Kind::push, box.id, 1, ready, before);
    if (before != kAlready) deeds_[pushed].depth = std::max(deeds_[before].depth, deeds_[pushed].depth - 1);
    deeds_[pushed].pushes = deeds_[before].pushes + 1;
    learn(facts_[box.id].pushed, pushed);
    if (box.lies.empty()) continue;
    learn(box.lies[to], pushed);
    for (const Dir dir : kDirs) box.untried.push_back({to, dir});
  }
  budget_->spend_cells(box.untried.size());
  box.untried.resize(kept);
}

void Relaxation::reach(EntityId id) {
  if (facts_[id].reached != kNot) return;
  // From the inside out, until something has come loose or lies in a cell.
  Fact unwrapped = kAlready;
  for (EntityId inner = id; unwrapped != kNot;) {
    const EntityState& now = state_->entities[inner];
    const Facts& facts = facts_[inner];
    Fact met = facts.roams;
    if (now.pos != kNowhere) met = std::min(met, stands_beside(ground_.cell(now.pos)));
    if (met != kNot || now.parent == kNoEntity) {
      learn(facts_[id].reached, both(unwrapped, met));
      return;
    }
    if (!now.is(kHeld) && world_.traits[now.parent].has(kOpenable)) {
      unwrapped = both(unwrapped, std::min(facts_[now.parent].open, facts_[now.parent].removed));
    }
    inner = now.parent;
  }
}

void Relaxation::handle(EntityId id) {
  Facts& facts = facts_[id];
  if (facts.reached == kNot) return;
  const World::Traits& traits = world_.traits[id];
  const EntityState& now = state_->entities[id];
  if (facts.held == kNot && traits.has(kPickable)) {
    const bool taken = std::ranges::any_of(movers_, [&](const Mover& mover) {
      const uint64_t takes = world_.traits[mover.id].takes;
      return world_.entity(mover.id).capacity > 0 && (takes == 0 || (takes & traits.tags) != 0);
    });
    const Fact let_go = now.is(kHeld) ? std::min(facts_[now.parent].removed, facts.roams) : kAlready;
    if (taken) learn(facts.held, deed(Kind::pick, id, 1, facts.reached, let_go));
  }
  if (facts.worked == kNot && traits.has(kOpenable | kToggleable) && traits.worked_by == kNoEntity) work(id);
  if (facts.removed == kNot && world_.entity(id).health > 0) {
    Fact armed = kNot;
    for (const Mover& mover : movers_) {
      if (mover.id != id && world_.entity(mover.id).damage > 0) armed = kAlready;
    }
    for (const EntityId weapon : world_.carriables) {
      if (world_.entity(weapon).damage > 0) armed = std::min(armed, facts_[weapon].held);
    }
    learn(facts.removed, deed(Kind::attack, id, 1 + std::min<int>(now.health, 16), facts.reached, armed));
  }
}

Relaxation::Fact Relaxation::key_for(EntityId lock) const {
  Fact first = facts_[lock].unlocked;
  if (first == kAlready) return first;
  budget_->spend_cells(world_.carriables.size());
  for (const EntityId key : world_.carriables) {
    if (facts_[key].held < first && unlocks(world_, key, lock)) first = facts_[key].held;
  }
  return first;
}

void Relaxation::work(EntityId id) {
  Facts& facts = facts_[id];
  const Fact worked = deed(Kind::toggle, id, 1, facts.reached, key_for(id));
  if (worked == kNot) return;
  learn(facts.worked, worked);
  const auto flip = [&](Fact& one, Fact& other) {
    learn(one, worked);
    learn(other, worked);
  };
  if (world_.traits[id].has(kOpenable)) flip(facts.open, facts.closed);
  if (world_.traits[id].has(kToggleable)) flip(facts.toggled, facts.untoggled);
  if (is_breakable_box(world_, id)) learn(facts.removed, worked);
  for (const Control& control : world_.entity(id).controls) {
    if (control.entity != kNoEntity) flip(facts_[control.entity].open, facts_[control.entity].closed);
    for (const Pos pos : control.cells) {
      if (!world_.spec.legend[control.tile].safe() && !world_.spec.tile_at(pos).safe()) continue;
      learn(bridged_[world_.cells[world_.bounds.index(pos)].switched], worked);
    }
  }
}

void Relaxation::set_roaming(EntityId id, Fact fact) {
  learn(facts_[id].roams, fact);
  // It could take others, or what they have put in it, along.
  if (problem_.plays(id) || world_.traits[id].has(kContainer | kSurface)) lost_track_ = true;
}

// Walking into lava, and whatever scripted characters do in passing.
void Relaxation::allow_accidents() {
  generous_ = true;
  for (const EntityId id : world_.actors) {
    if (problem_.plays(id) || facts_[id].roams != kNot) learn(facts_[id].removed, kAlready);
  }
  if (!problem_.has_roamers) return;
  for (const EntityId id : problem_.targets) {
    if (world_.entity(id).health > 0) learn(facts_[id].removed, kAlready);
    if (world_.traits[id].has(kPushable)) set_roaming(id, kAlready);
  }
}

}  // namespace mcpworld
