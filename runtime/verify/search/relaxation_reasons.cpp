// Why the relaxed world cannot be won: from a clause that cannot hold, cause by cause, to the first.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/verify/search/relaxation.h"
#include "runtime/world/english.h"
#include "runtime/world/terms.h"

namespace mcpworld {

class Relaxation::Reasons {
 public:
  explicit Reasons(Relaxation& relaxed)
      : relaxed_(relaxed),
        world_(relaxed.world_),
        state_(*relaxed.state_),
        ground_(relaxed.ground_),
        bindings_{.actor = world_.agents[relaxed.problem_.winners[0]]} {}

  std::string tell() {
    std::vector<std::string> lines;
    for (const Rule& clause : world_.objective(relaxed_.problem_.winners[0])) {
      const Rule* unmet = first_unmet({&clause, 1});
      if (unmet == nullptr) continue;
      if (lines.size() == kMostClauses) {
        lines.emplace_back("and more clauses can never hold");
        break;
      }
      lines.push_back(tell_of(*unmet));
    }
    if (!lines.empty()) return join(lines, "\n");
    if (relaxed_.problem_.to_cover.empty()) return "the objective is out of every agent's reach";
    return "the targets cannot all be covered at once: " + stranded_box();
  }

 private:
  static constexpr size_t kMostClauses = 8;
  static constexpr size_t kMostCauses = 6;
  static constexpr size_t kLongestChain = 200;

  const std::string& name(EntityId id) const { return world_.entity(id).id; }
  const Facts& facts(EntityId id) const { return relaxed_.facts_[id]; }
  template <typename... Parts>
  void say(fmt::format_string<Parts...> text, Parts&&... parts) {
    causes_.push_back(fmt::format(text, std::forward<Parts>(parts)...));
  }

  std::string tell_of(const Rule& clause) {
    const std::string verdict = fmt::format("\"{}\" can never hold", describe(world_.spec, clause));
    causes_.clear();
    explained_.assign(world_.traits.size(), false);
    explain_check(clause);
    if (causes_.size() > kMostCauses) {
      causes_.erase(causes_.begin() + 2, causes_.end() - (kMostCauses - 3));
      causes_.insert(causes_.begin() + 2, "...");
    }
    return causes_.empty() ? verdict : fmt::format("{}: {}", verdict, join(causes_, "; "));
  }

  std::string stranded_box() {
    for (const Box& box : relaxed_.boxes_) {
      const auto out_of_reach = [&](Pos target) { return relaxed_.bring_to(box.id, target) == kNot; };
      const Pos pos = position(state_, box.id);
      if (pos != kNowhere && std::ranges::all_of(relaxed_.problem_.to_cover, out_of_reach))
        return fmt::format("{} at {} cannot be pushed to any of them", name(box.id), describe(pos));
    }
    return "too few boxes can be pushed to them";
  }

  const Rule* first_unmet(std::span<const Rule> rules) {
    for (const Rule& rule : rules) {
      if (relaxed_.achieve(rule, true, bindings_) != kNot) continue;
      if (rule.check == Check::all) return first_unmet(rule.rules);
      return rule.check == Check::in_order
                 ? first_unmet(std::span(rule.rules).subspan(state_.values[rule.slot]))
                 : &rule;
    }
    return nullptr;
  }

  void explain_check(const Rule& check) {
    const auto id = [&](size_t index) { return entity_of(check.args[index], bindings_); };
    switch (check.check) {
      case Check::any:
        if (const Rule* first = first_unmet(check.rules)) explain_check(*first);
        return;
      case Check::is_held: return explain_unheld(id(0));
      case Check::holds: return explain_unheld(id(1));
      case Check::is_open:
      case Check::not_open: return explain_unworked(id(0), kOpenable);
      case Check::is_toggled:
      case Check::not_toggled: return explain_unworked(id(0), kToggleable);
      case Check::reachable: return explain_cut_off(name(id(1)), position(state_, id(1)), 1, id(1));
      case Check::covered:
        if (relaxed_.boxes_.empty()) return say("the world has no pushable thing");
        return say("nothing can be pushed to {}", describe(position(state_, id(0))));
      case Check::at: return explain_unbrought(id(0), wanted_cells(check, kNowhere), kNoEntity);
      case Check::on:
      case Check::near: return explain_unbrought(id(0), wanted_cells(check, position(state_, id(1))), id(1));
      case Check::inside:
        if (!world_.traits[id(1)].has(kContainer)) return say("{} is not a container", name(id(1)));
        if (id(0) == id(1)) return say("nothing goes inside itself");
        if (facts(id(0)).held == kNot) return explain_unheld(id(0));
        return facts(id(1)).reached == kNot ? explain_unreached(id(1)) : explain_unworked(id(1), kOpenable);
      case Check::not_alive:
        if (world_.entity(id(0)).health == 0) return say("{} has no health to lose", name(id(0)));
        return facts(id(0)).reached == kNot ? explain_unreached(id(0)) : say("no agent can deal damage");
      case Check::carrying:
        for (const EntityId item : world_.carriables) {
          const EntitySpec& thing = world_.entity(item);
          if (thing.color == check.args[0].word &&
              (check.args.size() < 2 || thing.type == check.args[1].word)) {
            return explain_unheld(item);
          }
        }
        return say("the world has no such thing");
      case Check::equals:
      case Check::at_least:
      case Check::less_than:
      case Check::leads: return say("no action or trigger that can run changes it");
      default: return;
    }
  }

  void explain_unheld(EntityId id) {
    const EntityState& now = state_.entities[id];
    if (!world_.traits[id].has(kPickable)) return say("{} is not pickable", name(id));
    if (facts(id).reached == kNot) return explain_unreached(id);
    if (now.is(kHeld)) return say("{} holds {} and never lets go", name(now.parent), name(id));
    say("no agent takes {}", name(id));
  }

  void explain_unbrought(EntityId id, const Diamond& cells, EntityId other) {
    const std::string place = other == kNoEntity ? describe(cells.centre) : name(other);
    if (!world_.bounds.contains(cells.centre)) return say("{} is not on the map", place);
    if (relaxed_.moves(id) == kNot && !world_.traits[id].has(kPushable)) return explain_unheld(id);
    if (facts(id).reached == kNot) return explain_unreached(id);
    if (facts(id).held == kNot && world_.traits[id].has(kPushable))
      return say("{} cannot be pushed to {}", name(id), place);
    if (cells.radius > 0 || relaxed_.stands_beside(ground_.cell(cells.centre)) == kNot) {
      return explain_cut_off(place, cells.centre, std::max(cells.radius, 1), other);
    }
    const EntityId blocker = blockers_at(world_, state_, cells.centre, id).first;
    if (blocker == kNoEntity) return explain_ground(cells.centre);
    if (world_.traits[blocker].door) return explain_unworked(blocker, kOpenable);
    say("{} blocks that cell{}", name(blocker), world_.traits[id].agent < 0 ? " and is not a surface" : "");
  }

  void explain_unreached(EntityId id) {
    if (causes_.size() > kLongestChain) return;
    for (EntityId outer = state_.entities[id].parent; outer != kNoEntity;
         outer = state_.entities[outer].parent) {
      if (!world_.traits[outer].has(kOpenable) || facts(outer).open != kNot) continue;
      return explain_barrier(fmt::format("{} is shut in {}", name(id), name(outer)), id, outer);
    }
    const Pos pos = position(state_, id);
    if (pos == kNowhere) return say("{} is never brought into play", name(id));
    explain_cut_off(name(id), pos, 1, id);
  }

  // `what` is kept from the agents by `barrier`, an openable.
  void explain_barrier(const std::string& fact, EntityId what, EntityId barrier) {
    const bool opens =
        what != kNoEntity && (world_.traits[barrier].worked_by == what ||
                              (state_.entities[barrier].is(kLocked) && unlocks(world_, what, barrier)));
    if (opens) return say("{}, which it opens", fact);
    say("{}", fact);
    explain_unworked(barrier, kOpenable);
  }

  void explain_unworked(EntityId id, Component needed) {
    if (explained_[id]) return;
    explained_[id] = true;
    if (!world_.traits[id].has(needed)) return say("{} is not {}", name(id), component_names(needed)[0]);
    if (const EntityId lever = world_.traits[id].worked_by; lever != kNoEntity) {
      say("{} is worked by {}", name(id), name(lever));
      return explain_unworked(lever, kToggleable);
    }
    if (facts(id).reached == kNot) return explain_unreached(id);
    const auto key =
        std::ranges::find_if(world_.carriables, [&](EntityId item) { return unlocks(world_, item, id); });
    const EntityId named_key = key != world_.carriables.end() ? *key : world_.entity(id).locked_by;
    if (named_key == kNoEntity) {
      const std::string& color = world_.entity(id).color;
      return say("{} is locked, and the world has no key for it; add a pickable thing of type \"key\" and {}",
                 name(id), color.empty() ? "no color" : "color " + in_quotes(color));
    }
    say("{} needs {}", name(id), name(named_key));
    explain_unheld(named_key);
  }

  void explain_cut_off(const std::string& place, Pos pos, int radius, EntityId what) {
    std::optional<Pos> barrier = first_barrier({pos, radius}, false);
    if (!barrier) barrier = first_barrier({pos, radius}, true);
    if (!barrier) return;
    const EntityId blocker = blockers_at(world_, state_, *barrier, world_.agents[0]).first;
    if (blocker != kNoEntity && world_.traits[blocker].door) {
      return explain_barrier(fmt::format("{} is behind {}", place, name(blocker)), what, blocker);
    }
    if (blocker != kNoEntity)
      return say("{} is behind {}, which cannot be got out of the way", place, name(blocker));
    const std::string& tile = tile_at(world_, state_, *barrier).name;
    const EntityId lever = switch_of(*barrier);
    if (lever == kNoEntity) return say("{} is cut off by {}, as at {}", place, tile, describe(*barrier));
    if (lever == what)
      return say("{} is beyond the {} at {}, which it bridges", place, tile, describe(*barrier));
    say("{} is beyond the {} at {}, which {} bridges", place, tile, describe(*barrier), name(lever));
    explain_unworked(lever, kToggleable);
  }

  void explain_ground(Pos pos) {
    say("{} is {}", describe(pos), tile_at(world_, state_, pos).name);
    if (const EntityId lever = switch_of(pos); lever != kNoEntity) explain_unworked(lever, kToggleable);
  }

  // One that would make the cell safe, and cannot be worked.
  EntityId switch_of(Pos pos) const {
    for (const EntityId id : relaxed_.problem_.targets) {
      for (const Control& control : world_.entity(id).controls) {
        if (facts(id).worked == kNot && std::ranges::find(control.cells, pos) != control.cells.end())
          return id;
      }
    }
    return kNoEntity;
  }

  // The first cell that nobody can stand on, along the shortest way from where someone can to `goal`.
  std::optional<Pos> first_barrier(const Diamond& goal, bool through_walls) const {
    std::vector<int> first(ground_.size(), -1);
    std::vector<int> queue;
    for (int cell = 0; cell < ground_.size(); ++cell) {
      if (relaxed_.stands_at(cell) != kNot) queue.push_back(cell);
    }
    for (size_t next = 0; next < queue.size(); ++next) {
      const int cell = queue[next];
      if (first[cell] >= 0 && goal.contains(ground_.pos(cell))) return ground_.pos(first[cell]);
      for (const int step : ground_.steps()) {
        const int to = cell + step;
        if (first[to] >= 0 || relaxed_.stands_at(to) != kNot || !world_.bounds.contains(ground_.pos(to)))
          continue;
        if (ground_.is_never_free(to) && !through_walls) continue;
        first[to] = first[cell] >= 0 ? first[cell] : to;
        queue.push_back(to);
      }
    }
    return std::nullopt;
  }

  Relaxation& relaxed_;
  const World& world_;
  const State& state_;
  const GroundPlan& ground_;
  Bindings bindings_;
  std::vector<bool> explained_;
  std::vector<std::string> causes_;
};

std::string Relaxation::explain() { return Reasons(*this).tell(); }

}  // namespace mcpworld
