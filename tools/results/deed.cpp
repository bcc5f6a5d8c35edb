// Puts what an action did into words, naming only what its agent can see afterwards.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/world/advice.h"
#include "runtime/world/english.h"
#include "runtime/world/queries.h"
#include "runtime/world/view.h"
#include "tools/results/action_result.h"
#include "tools/results/objective.h"

namespace mcpworld::tools {
namespace {

constexpr size_t kMaxAccountBytes = 170;
// An objective with more clauses is not compared after each action: that would cost more than the action.
constexpr size_t kMaxWatchedClauses = 16;

bool walks_the_map(const Rule& rule) {
  return rule.check == Check::reachable || std::ranges::any_of(rule.rules, walks_the_map);
}

class Narrator {
 public:
  Narrator(const State& before, const Player& player)
      : world_(player.world),
        before_(before),
        after_(player.state),
        player_(player),
        outcome_(player.fate().last) {}

  void tell_action(const Action& action) {
    switch (action.verb) {
      case Verb::wait: out_ = "Waited."; break;
      case Verb::move: tell_move(action.move); break;
      case Verb::pick: out_ = fmt::format("Picked up {}.", name(outcome_.target)); break;
      case Verb::place: tell_place(); break;
      case Verb::toggle: tell_toggle(outcome_.target); break;
      case Verb::attack: tell_attack(outcome_.target); break;
      case Verb::say: out_ = "Said it."; break;
      case Verb::use: out_ = fmt::format("Used {}.", world_.spec.actions[action.custom].name); break;
    }
  }

  // Returns whether there were any.
  bool tell_consequences() {
    const size_t told = out_.size();
    const int health = player_.body().health;
    if (health != before_.entities[player_.id()].health)
      out_ += fmt::format(" Your health is now {}.", health);
    if (player_.fate().status == Status::running) {
      if (!told_place_ && player_.pos() != before_.entities[player_.id()].pos)
        out_ += fmt::format(" You are now at {}.", position_text(player_));
      tell_counters();
      tell_clauses();
    }
    out_ += loss_text(player_);
    return out_.size() > told;
  }

  std::string take() {
    return out_.size() > kMaxAccountBytes ? printable(out_, kMaxAccountBytes) : std::move(out_);
  }

 private:
  const std::string& name(EntityId id) const { return world_.entity(id).id; }
  bool sees(EntityId id) const { return can_see(world_, after_, player_.id(), id); }
  bool is(EntityId id, Flags flags) const { return after_.entities[id].is(flags); }

  void tell_move(Move move) {
    told_place_ = true;
    out_ = move == Move::turn_left || move == Move::turn_right ? "Turned" : "Moved ";
    if (move <= Move::forward) out_ += kMoveNames[static_cast<size_t>(move)];
    out_.append(move <= Move::forward ? " to " : " at ").append(position_text(player_));
    if (outcome_.target != kNoEntity && sees(outcome_.target)) {
      out_ += fmt::format(", pushing {} to {}", name(outcome_.target),
                          describe(position(after_, outcome_.target)));
    }
    out_ += '.';
  }

  void tell_place() {
    const EntityId target = outcome_.target;
    out_ = target == kNoEntity
               ? fmt::format("Put down {}.", name(outcome_.other))
               : fmt::format("Put {} {} {}.", name(outcome_.other),
                             is_inside(after_, outcome_.other, target) ? "in" : "on", name(target));
  }

  void tell_toggle(EntityId target) {
    const World::Traits& traits = world_.traits[target];
    const bool opened = !before_.entities[target].is(kOpen);
    if (after_.entities[target] == before_.entities[target]) {
      out_ = fmt::format("Toggled {}, but the round left it as it was.", name(target));
    } else if (!traits.has(kOpenable)) {
      out_ =
          fmt::format("Switched {} {}.", name(target), before_.entities[target].is(kToggled) ? "off" : "on");
    } else {
      const bool unlocked = before_.entities[target].is(kLocked);
      out_ = fmt::format("{} {}.",
                         unlocked ? "Unlocked and opened"
                         : opened ? "Opened"
                                  : "Closed",
                         name(target));
      if (opened && traits.has(kContainer)) tell_contents(target);
    }
    for (const Control& control : world_.entity(target).controls) tell_control(control);
  }

  void tell_contents(EntityId container) {
    std::vector<std::string_view> found;
    for (const EntityId id : world_.movables) {
      if (before_.entities[id].parent == container && sees(id)) found.push_back(name(id));
    }
    if (!found.empty()) out_ += (is(container, kGone) ? " It gave way to " : " Inside: ") + join(found) + '.';
  }

  void tell_control(const Control& control) {
    if (control.entity != kNoEntity && sees(control.entity)) {
      out_ +=
          fmt::format(" {} is now {}.", name(control.entity), is(control.entity, kOpen) ? "open" : "closed");
    }
    const auto seen = [&](Pos cell) { return can_see_cell(world_, after_, player_.id(), cell); };
    const auto first = std::ranges::find_if(control.cells, seen);
    if (first == control.cells.end()) return;
    const auto more = std::ranges::count_if(control.cells, seen) - 1;
    out_ += fmt::format(" {}{} turned to {}.", describe(*first),
                        more > 0 ? fmt::format(" and {} more", more) : "",
                        printable(tile_at(world_, after_, *first).name));
  }

  void tell_attack(EntityId target) {
    out_ = fmt::format("Hit {}.", name(target));
    if (is(target, kGone)) out_ += " It is dead.";
    if (sees(target)) out_ += fmt::format(" Its health is {}.", after_.entities[target].health);
  }

  void tell_counters() {
    for (size_t index = 0; index < world_.spec.counters.size(); ++index) {
      const Counter& counter = world_.spec.counters[index];
      const int slot = player_.counter_slot(index);
      if (counter.shown && after_.values[slot] != before_.values[slot])
        out_ += fmt::format(" {} is now {}.", counter.name, after_.values[slot]);
    }
  }

  void tell_clauses() {
    const std::vector<Rule>& rules = world_.objective(player_.agent);
    if (rules.size() > kMaxWatchedClauses) return;
    const Bindings self{.actor = player_.id()};
    for (const Rule& rule : rules) {
      if (rule.check == Check::in_order && after_.values[rule.slot] > before_.values[rule.slot]) {
        out_ += fmt::format(" Step {} of {} done.", after_.values[rule.slot], rule.rules.size());
      } else if (!walks_the_map(rule)) {
        const bool now = holds(world_, after_, rule, self);
        if (now == holds(world_, before_, rule, self)) continue;
        out_ += fmt::format(" {}: {}.", now ? "Now true" : "No longer true", describe(world_.spec, rule));
      }
    }
  }

  const World& world_;
  const State& before_;
  const State& after_;
  const Player& player_;
  const Outcome& outcome_;
  std::string out_;
  bool told_place_ = false;
};

}  // namespace

Deed recount(const State& before, const Action& action, const Player& after) {
  if (after.pending) {
    return {.verb = action.verb,
            .account = "Chosen; the round waits for others. Call observe with wait_seconds for the outcome."};
  }
  const Outcome& outcome = after.fate().last;
  Narrator narrator(before, after);
  if (!outcome.ok()) {
    std::string reason = explain_refusal(after.world, after.state, after.agent, outcome);
    // The round went on without the action: a goblin still strikes.
    if (narrator.tell_consequences()) reason += '.' + narrator.take();
    return {.verb = action.verb, .ok = false, .account = std::move(reason)};
  }
  narrator.tell_action(action);
  const bool eventful = narrator.tell_consequences();
  const bool routine = action.verb <= Verb::move && outcome.target == kNoEntity && !eventful;
  return {.verb = action.verb, .routine = routine, .account = narrator.take()};
}

}  // namespace mcpworld::tools
