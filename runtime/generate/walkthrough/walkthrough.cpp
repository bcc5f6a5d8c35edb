#include "runtime/generate/walkthrough/walkthrough.h"

#include <algorithm>
#include <utility>

#include "runtime/generate/walkthrough/performer.h"
#include "runtime/generate/walkthrough/together.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

constexpr int kLead = 0;

std::vector<int> perils_of(const Quest& quest) {
  std::vector<int> perils;
  for (int piece = 0; piece < quest.pieces.size(); ++piece) {
    if (quest.pieces[piece].part == Part::peril) perils.push_back(piece);
  }
  return perils;
}

// With one hand, a thing gets past locked doors in one of two ways, and either may be the shorter.
enum class Carrying : uint8_t { after_unlocking, door_to_door };

class Guide {
 public:
  Guide(const World& world, const Furnishing& furnishing, Carrying carrying)
      : world_(world),
        furnishing_(furnishing),
        carrying_(carrying),
        quest_(furnishing.quest),
        site_(furnishing.site()),
        errands_(quest_.errands),
        performer_(world, perils_of(quest_)),
        state_(performer_.state()),
        unlocking_(quest_.pieces.size()),
        pushed_through_(quest_.zones.size()) {}

  std::optional<Plan> lead() {
    for (next_ = 0; next_ < errands_.size() && performer_.playing(); ++next_) {
      bring_nearest_forward();
      run(errands_[next_]);
    }
    return performer_.take_plan();
  }

 private:
  Pos pos(int piece) const { return position(state_, static_cast<EntityId>(piece)); }
  int cell(Pos at) const { return site_.cell(at.x, at.y); }
  bool is(int piece, Flags flags) const { return state_.entities[piece].is(flags); }
  bool is_shut(int piece) const {
    return world_.entity(static_cast<EntityId>(piece)).has(kOpenable) && !is(piece, kOpen);
  }
  int zone_of(int piece) const { return pos(piece) == kNowhere ? 0 : site_[cell(pos(piece))].zone; }

  int hero_for(int piece) const {
    const int opens = quest_.pieces[piece].opens;
    return opens != kNone && quest_.zones[opens].opener == piece ? quest_.zones[opens].worker : kLead;
  }

  // The copies of one step may be done in any order.
  void bring_nearest_forward() {
    Errand& first = errands_[next_];
    if (first.verb == StepVerb::go_to || first.verb == StepVerb::push_onto) return;
    const auto cost = [&](const Errand& errand) {
      return std::pair(zone_of(errand.thing), manhattan(pos(errand.thing), pos(kLead)));
    };
    for (size_t other = next_ + 1; other < errands_.size() && errands_[other].step == first.step; ++other) {
      if (cost(errands_[other]) < cost(first)) std::swap(first, errands_[other]);
    }
  }

  // Opens every gate between the start and the zone.
  void open_way_to(int zone) {
    if (zone == 0 || !performer_.playing()) return;
    const QuestZone& gated = quest_.zones[zone];
    open_way_to(gated.wish.parent);
    if (gated.wish.way == Way::doorway) set_open(gated.barrier, true);
    if (gated.gate == Obstacle::drawbridge && !is(gated.opener, kToggled)) toggle(gated.opener);
    if (gated.gate == Obstacle::boulder && !std::exchange(pushed_through_[zone], 1)) {
      const std::array<int, 4> strides = site_.strides();
      const Dir dir =
          kDirs[std::ranges::find(strides, furnishing_.space.entrances[zone].stride) - strides.begin()];
      for (int push = 0; push < 2; ++push) performer_.push(kLead, gated.barrier, dir);
    }
  }

  // Opens the containers around it, outermost first.
  void expose(int piece) {
    const int container = state_.entities[piece].parent;
    if (container == kNoEntity || is(piece, kHeld)) return;
    expose(container);
    if (is_shut(container)) set_open(container, true);
  }

  void go_up_to(int hero, int piece) {
    if (hero == kLead) open_way_to(zone_of(piece));
    expose(piece);
    performer_.approach(hero, piece);
  }

  // With facing movement an action needs no argument, unless several things share the cell ahead.
  void act_on(int hero, Verb verb, int piece) {
    const bool implied =
        world_.facing() && judge(world_, state_, world_.agents[hero], action_on(verb)).target == piece;
    performer_.act(hero, action_on(verb, implied ? kNoEntity : piece));
  }

  void toggle(int piece) {
    const int hero = hero_for(piece);
    if (is(piece, kLocked)) {
      // Keys that are locked away behind each other would send this round in circles.
      if (std::exchange(unlocking_[piece], 1)) return performer_.give_up();
      unlock_way_to(piece, false);
      fetch(world_.entity(static_cast<EntityId>(piece)).locked_by);
    }
    go_up_to(hero, piece);
    act_on(hero, Verb::toggle, piece);
  }

  void set_open(int piece, bool open) {
    if (is(piece, kOpen) == open || !performer_.playing()) return;
    const int lever = world_.traits[piece].worked_by;
    if (!open && pos(kLead) == pos(piece))
      performer_.walk(kLead, [&](Pos at, Dir) { return at != pos(piece); });
    toggle(lever != kNoEntity ? lever : piece);
  }

  // Does now whatever takes a key on the way to the piece, while there is a hand free for it.
  void unlock_way_to(int piece, bool itself) {
    int zone = zone_of(piece);
    const auto needs_hands = [&](const QuestZone& gated) {
      return gated.gate == Obstacle::locked_door ||
             (gated.opener != kNone && state_.entities[gated.opener].parent != kNoEntity);
    };
    while (zone != 0 && !needs_hands(quest_.zones[zone])) zone = quest_.zones[zone].wish.parent;
    open_way_to(zone);
    for (int outer = itself ? piece : state_.entities[piece].parent; outer != kNoEntity;
         outer = state_.entities[outer].parent) {
      if (is(outer, kLocked)) set_open(outer, true);
    }
  }

  // With facing movement a dropped thing blocks its cell, so it has to go where that is harmless.
  template <typename Suits>
  void drop(int item, Suits suits) {
    const bool one = held_by(world_, state_, kLead).size() == 1;
    performer_.walk(kLead, [&](Pos at, Dir dir) { return suits(world_.facing() ? ahead(at, dir) : at); });
    performer_.act(kLead, action_on(Verb::place, kNoEntity, one ? kNoEntity : item));
    if (world_.facing() && performer_.playing()) site_[cell(pos(item))].use = Use::taken;
  }

  void set_down(int item) {
    drop(item, [&](Pos at) { return !world_.facing() || site_.can_block(cell(at)); });
  }

  void fetch(int item) {
    if (is(item, kHeld) || !performer_.playing()) return;
    go_up_to(kLead, item);
    const std::vector<EntityId> held = held_by(world_, state_, kLead);
    if (std::ssize(held) == world_.entity(kLead).capacity) {
      const auto spare =
          std::ranges::find_if(held, [&](int id) { return std::ranges::count(kept_, id) == 0; });
      if (spare == held.end()) return performer_.give_up();
      set_down(*spare);
      performer_.approach(kLead, item);
    }
    const Pos lay = state_.entities[item].pos;
    act_on(kLead, Verb::pick, item);
    // A box may have left several things in one cell.
    if (lay != kNowhere && site_[cell(lay)].use == Use::taken &&
        blockers_at(world_, state_, lay, kLead).count == 0)
      site_[cell(lay)].use = Use::free;
  }

  // Sets the item down at each locked door on the way, to go for the key.
  void carry_towards(int item, int zone) {
    if (carrying_ != Carrying::door_to_door || zone == 0) return;
    const QuestZone& gated = quest_.zones[zone];
    carry_towards(item, gated.wish.parent);
    if (gated.gate != Obstacle::locked_door || !is(gated.barrier, kLocked)) return;
    open_way_to(zone_of(item));
    if (!is(gated.barrier, kLocked) || quest_.pieces[item].opens != kNone) return;
    fetch(item);
    go_up_to(kLead, gated.barrier);
    if (is(item, kHeld) && !is(gated.opener, kHeld)) set_down(item);
    set_open(gated.barrier, true);
  }

  void take(int item) {
    carry_towards(item, zone_of(errands_.back().thing));
    for (size_t later = next_ + 1;
         later < errands_.size() && std::ssize(kept_) + 1 >= world_.entity(kLead).capacity; ++later) {
      unlock_way_to(errands_[later].thing, errands_[later].verb != StepVerb::go_to);
    }
    // With facing movement, what is in hand is out of reach.
    for (size_t later = next_ + 1; later < errands_.size() && world_.facing(); ++later) {
      if (errands_[later].thing == item && errands_[later].verb == StepVerb::toggle) run(errands_[later]);
    }
    fetch(item);
    kept_.push_back(item);
  }

  void put(const Errand& errand) {
    const int target = errand.target;
    carry_towards(errand.thing, zone_of(target));
    unlock_way_to(target, errand.verb == StepVerb::put_in);
    if (const int opens = quest_.pieces[errand.thing].opens; opens != kNone) open_way_to(opens);
    fetch(errand.thing);
    if (errand.verb == StepVerb::put_next_to) {
      open_way_to(zone_of(target));
      return drop(errand.thing, [&](Pos at) {
        return manhattan(at, pos(target)) == 1 &&
               (!world_.facing() ||
                (site_.passable(cell(at)) && blockers_at(world_, state_, at, kLead).count == 0));
      });
    }
    go_up_to(kLead, target);
    if (errand.verb == StepVerb::put_in && is_shut(target)) toggle(target);
    // Or it would go back in.
    if (errand.verb == StepVerb::put_on && quest_.is_within(errand.thing, target) &&
        state_.entities[target].is(kOpen))
      toggle(target);
    const bool one = held_by(world_, state_, kLead).size() == 1;
    performer_.act(kLead, action_on(Verb::place, target, one ? kNoEntity : errand.thing));
  }

  void go_to(int piece) {
    open_way_to(zone_of(piece));
    const int range = can_stand_on(world_.entity(static_cast<EntityId>(piece))) ? 0 : 1;
    const int travellers = next_ + 1 == errands_.size() ? quest_.heroes : 1;
    for (int hero = travellers - 1; hero >= 0; --hero) {
      open_way_to(quest_.pieces[hero].zone);
      performer_.walk(hero, [&](Pos at, Dir) { return manhattan(at, pos(piece)) <= range; });
    }
  }

  void solve_puzzle(const Errand& errand) {
    if (next_ > 0 && errands_[next_ - 1].step == errand.step) return;
    open_way_to(zone_of(errand.thing));
    for (const Push& push : furnishing_.pushes) {
      const bool in_puzzle = std::ranges::any_of(errands_, [&](const Errand& other) {
        return other.step == errand.step && other.thing == push.piece;
      });
      if (in_puzzle) performer_.push(kLead, push.piece, push.dir);
    }
  }

  void run(const Errand& errand) {
    switch (errand.verb) {
      case StepVerb::go_to: return go_to(errand.thing);
      case StepVerb::take: return take(errand.thing);
      case StepVerb::put_in:
      case StepVerb::put_on:
      case StepVerb::put_next_to: return put(errand);
      case StepVerb::open: return set_open(errand.thing, true);
      case StepVerb::close: return set_open(errand.thing, false);
      case StepVerb::toggle:
        if (is(errand.thing, kToggled) == errand.undoes) toggle(errand.thing);
        return;
      case StepVerb::push_onto: return solve_puzzle(errand);
    }
  }

  const World& world_;
  const Furnishing& furnishing_;
  Carrying carrying_;
  const Quest& quest_;
  Site site_;  // kept up to date with what is dropped
  std::vector<Errand> errands_;
  size_t next_ = 0;
  Performer performer_;
  const State& state_;
  std::vector<int> kept_;  // taken to be held at the end
  std::vector<uint8_t> unlocking_;
  std::vector<uint8_t> pushed_through_;
};

}  // namespace

std::optional<Plan> walk_through(const World& world, const Furnishing& furnishing) {
  const Quest& quest = furnishing.quest;
  std::optional<Plan> plan = Guide(world, furnishing, Carrying::after_unlocking).lead();
  const bool carries =
      std::ranges::any_of(quest.errands, [](const Errand& errand) { return carries_thing(errand.verb); });
  if (carries && std::ranges::count(quest.zones, Obstacle::locked_door, &QuestZone::gate) > 0) {
    std::optional<Plan> other = Guide(world, furnishing, Carrying::door_to_door).lead();
    if (other && (!plan || other->size() < plan->size())) plan = std::move(other);
  }
  if (!plan || world.agents.size() == 1) return plan;
  std::optional<Plan> together = play_together(world, *plan);
  return together ? together : plan;
}

}  // namespace mcpworld
