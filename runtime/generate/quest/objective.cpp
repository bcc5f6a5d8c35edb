// Turns errands into rules. A rule is about how the world is at the end, so an errand that a later
// one undoes needs `in_order`; and one that the others imply needs no rule.
#include <algorithm>

#include "runtime/generate/quest/quest.h"

namespace mcpworld {
namespace {

bool moves_it(const Errand& errand) { return carries_thing(errand.verb); }

Rule all_of(std::vector<Rule> rules) {
  return rules.size() == 1 ? std::move(rules[0]) : combined(Check::all, std::move(rules));
}

Rule opposite(Rule rule) {
  constexpr std::pair<Check, Check> kOpposites[] = {{Check::is_held, Check::not_held},
                                                    {Check::is_open, Check::not_open},
                                                    {Check::is_toggled, Check::not_toggled}};
  for (const auto& [check, other] : kOpposites) {
    if (rule.check != check) continue;
    rule.check = other;
    return rule;
  }
  return combined(Check::negation, {std::move(rule)});
}

class ObjectiveWriter {
 public:
  ObjectiveWriter(Quest& quest, Objective form) : quest_(quest), errands_(quest.errands), form_(form) {}

  void write() {
    set_starting_flags();
    if (form_ != Objective::any) drop_implied_errands();
    if (form_ == Objective::any) {
      write_any();
    } else if (form_ == Objective::in_order || any_is_undone()) {
      write_in_order();
    } else {
      for (const Errand& errand : errands_) add_rules(errand, quest_.rules);
    }
    size_hands();
    for (int piece = 0; piece < quest_.pieces.size(); ++piece) {
      if (quest_.pieces[piece].part == Part::peril) forbid_touching(piece);
    }
  }

 private:
  void forbid_touching(int piece) {
    const EntitySpec& peril = quest_.entity(piece);
    std::vector<Rule>& faults = quest_.fail_when;
    for (int hero = 0; hero < quest_.heroes && !peril.has(kBlocking); ++hero)
      faults.push_back(rule(Check::on, {hero, piece}));
    if (peril.has(kPickable)) faults.push_back(rule(Check::is_held, {piece}));
    if (peril.has(kOpenable)) faults.push_back(rule(Check::is_open, {piece}));
    if (peril.has(kToggleable)) faults.push_back(rule(Check::is_toggled, {piece}));
  }

  template <typename Test>
  bool any_after(size_t index, Test test) const {
    return std::any_of(errands_.begin() + static_cast<int>(index) + 1, errands_.end(), test);
  }

  // Whether the errand has to have this container open.
  bool reaches_into(const Errand& errand, int container) const {
    return (errand.verb == StepVerb::put_in && errand.target == container) ||
           (errand.verb != StepVerb::go_to && quest_.is_within(errand.thing, container));
  }

  // What is only to be closed starts open, and a second toggle switches off again.
  void set_starting_flags() {
    for (size_t i = 0; i < errands_.size(); ++i) {
      Errand& errand = errands_[i];
      bool opened = false;
      for (size_t before = 0; before < i; ++before) {
        const Errand& earlier = errands_[before];
        opened |= reaches_into(earlier, errand.thing) ||
                  (earlier.verb == StepVerb::open && earlier.thing == errand.thing);
        if (errand.verb == StepVerb::toggle && earlier.verb == errand.verb && earlier.thing == errand.thing) {
          errand.undoes = !earlier.undoes;
        }
      }
      if (errand.verb != StepVerb::close || opened) continue;
      const Piece& piece = quest_.pieces[errand.thing];
      const bool plain_door = piece.part == Part::barrier && quest_.zones[piece.opens].opener == kNone;
      if ((piece.entity.flags & kLocked) == 0 &&
          (piece.part != Part::barrier || (plain_door && errands_.size() == 1))) {
        quest_.entity(errand.thing).flags |= kOpen;
      } else {
        errands_.insert(errands_.begin() + static_cast<int>(i++),
                        {StepVerb::open, errand.thing, kNone, -1 - errand.step});
      }
    }
  }

  bool is_implied(size_t index) const {
    const Errand& errand = errands_[index];
    const Piece& piece = quest_.pieces[errand.thing];
    const auto later = [&](auto test) {
      return any_after(index, [&](const Errand& other) { return other.step != errand.step && test(other); });
    };
    const bool is_last = errand.step == errands_.back().step;
    const bool by_gate = piece.opens != kNone && !is_last && form_ == Objective::all;
    switch (errand.verb) {
      case StepVerb::go_to:
        return !is_last &&
               (errands_[index + 1].thing == errand.thing || errands_[index + 1].target == errand.thing);
      case StepVerb::take:
        return (piece.part == Part::opener && !is_last) ||
               later([&](const Errand& other) { return other.thing == errand.thing && is_put(other.verb); });
      case StepVerb::open:
        if (piece.part == Part::barrier) {
          return by_gate && !later([&](const Errand& other) { return other.thing == errand.thing; });
        }
        return later([&](const Errand& other) { return reaches_into(other, errand.thing); });
      case StepVerb::toggle:
        return by_gate && !later([&](const Errand& other) { return other.thing == errand.thing; }) &&
               !errand.undoes;
      default: return false;
    }
  }

  void drop_implied_errands() {
    std::vector<Errand> kept;
    for (size_t i = 0; i < errands_.size(); ++i) {
      if (!is_implied(i)) kept.push_back(errands_[i]);
    }
    errands_ = std::move(kept);
  }

  bool is_undone(size_t index) const {
    const Errand& errand = errands_[index];
    return any_after(index, [&](const Errand& later) {
      if (errand.verb == StepVerb::go_to) return true;
      if (errand.verb == StepVerb::close && reaches_into(later, errand.thing)) return true;
      if (errand.verb != StepVerb::put_in && moves_it(later) && later.thing == errand.target) return true;
      const bool repeats =
          later.verb == errand.verb && later.target == errand.target && later.verb != StepVerb::toggle;
      return later.thing == errand.thing && later.verb != StepVerb::go_to && !repeats &&
             moves_it(later) == moves_it(errand);
    });
  }

  bool any_is_undone() const {
    for (size_t i = 0; i < errands_.size(); ++i) {
      if (is_undone(i)) return true;
    }
    return false;
  }

  void add_rules(const Errand& errand, std::vector<Rule>& rules) const {
    const int thing = errand.thing;
    // What lies in a crate is in the crate's cell already.
    const auto take_out = [&] {
      if (quest_.is_within(thing, errand.target))
        rules.push_back(opposite(rule(Check::inside, {thing, errand.target})));
    };
    switch (errand.verb) {
      case StepVerb::go_to:
        for (int hero = 0; hero < (&errand == &errands_.back() ? quest_.heroes : 1); ++hero) {
          rules.push_back(can_stand_on(quest_.entity(thing)) ? rule(Check::on, {hero, thing})
                                                             : rule(Check::near, {hero, thing}));
        }
        return;
      case StepVerb::take: return rules.push_back(rule(Check::is_held, {thing}));
      case StepVerb::put_in: return rules.push_back(rule(Check::inside, {thing, errand.target}));
      case StepVerb::put_on: rules.push_back(rule(Check::on, {thing, errand.target})); return take_out();
      case StepVerb::put_next_to:
        rules.push_back(rule(Check::near, {thing, errand.target}));
        rules.push_back(rule(Check::not_held, {thing}));
        return take_out();
      case StepVerb::open: return rules.push_back(rule(Check::is_open, {thing}));
      case StepVerb::close: return rules.push_back(rule(Check::not_open, {thing}));
      case StepVerb::toggle:
        return rules.push_back(rule(errand.undoes ? Check::not_toggled : Check::is_toggled, {thing}));
      case StepVerb::push_onto: {
        const bool all_alike = std::ranges::all_of(quest_.pieces, [&](const Piece& other) {
          return !other.entity.has(kPushable) ||
                 (other.part == Part::pushed && other.name == quest_.pieces[thing].name);
        });
        return rules.push_back(all_alike ? rule(Check::covered, {errand.target})
                                         : rule(Check::on, {thing, errand.target}));
      }
    }
  }

  struct Clause {
    const Errand* first;
    std::vector<Rule> rules;
  };

  // One for each step; but nobody can be in two places at once.
  std::vector<Clause> clauses() const {
    std::vector<Clause> clauses;
    for (const Errand& errand : errands_) {
      if (clauses.empty() || clauses.back().first->step != errand.step || errand.verb == StepVerb::go_to) {
        clauses.push_back({&errand});
      }
      add_rules(errand, clauses.back().rules);
    }
    return clauses;
  }

  void write_any() {
    std::vector<Rule> choices;
    for (Clause& clause : clauses()) choices.push_back(all_of(std::move(clause.rules)));
    quest_.rules = {choices.size() == 1 ? choices[0] : combined(Check::any, std::move(choices))};
  }

  // A step that leaves its mark could be done early and would still count when its turn came.
  bool must_wait(const Errand& errand, const Errand& before) const {
    return form_ == Objective::in_order && errand.verb != StepVerb::go_to && errand.verb != StepVerb::close &&
           quest_.pieces[errand.thing].part == Part::prop && errand.thing != before.thing;
  }

  void write_in_order() {
    std::vector<Clause> steps = clauses();
    if (steps.size() == 1) {
      quest_.rules = std::move(steps[0].rules);
      return;
    }
    std::vector<Rule> sequence;
    for (size_t i = 0; i < steps.size(); ++i) {
      if (i + 1 < steps.size() && must_wait(*steps[i + 1].first, *steps[i].first)) {
        steps[i].rules.push_back(opposite(all_of(steps[i + 1].rules)));
      }
      sequence.push_back(all_of(std::move(steps[i].rules)));
    }
    quest_.rules = {combined(Check::in_order, std::move(sequence))};
    for (size_t i = 0; i + 1 < errands_.size(); ++i) {
      if (errands_[i].verb == StepVerb::take && !is_undone(i)) add_rules(errands_[i], quest_.rules);
    }
  }

  bool takes_key(const Errand& errand) const {
    const EntitySpec& thing = quest_.entity(errand.thing);
    return errand.verb == StepVerb::open && thing.locked_by != kNoEntity && !thing.is_door();
  }

  // Room for all that is kept to the end, and for whatever is handled after that.
  void size_hands() {
    int kept = 0;
    int needed = 1;
    for (size_t i = 0; i < errands_.size(); ++i) {
      const Errand& errand = errands_[i];
      if (form_ == Objective::any && i > 0 && errands_[i - 1].step != errand.step) kept = 0;
      // Out of order, locks are opened before the hands fill up.
      if (moves_it(errand) || (form_ == Objective::in_order && takes_key(errand)))
        needed = std::max(needed, kept + 1);
      if (errand.verb == StepVerb::take) ++kept;
    }
    quest_.entity(0).capacity = needed;
  }

  Quest& quest_;
  std::vector<Errand>& errands_;
  Objective form_;
};

}  // namespace

bool can_stand_on(const EntitySpec& entity) {
  return !entity.has(kBlocking | kPushable | kPickable) && entity.parent == kNoEntity;
}

void write_objective(Quest& quest, const QuestContext& context) {
  ObjectiveWriter(quest, context.request.brief.objective).write();
}

}  // namespace mcpworld
