#include "clients/play/solver/walk.h"

#include <algorithm>

#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld::play {
namespace {

// Breadth first over places and, where they matter, headings.
class Walk {
 public:
  Walk(const World& world, const State& state, EntityId actor, const Curiosity& curiosity)
      : world_(world),
        state_(state),
        actor_(actor),
        curiosity_(curiosity),
        cone_(world.spec.sight.kind == SightKind::cone),
        visited_(world.bounds.area()),
        doomed_(would_lose(state)) {}

  std::optional<Action> run() {
    visit({state_.entities[actor_].pos, state_.entities[actor_].dir});
    for (size_t next = 0; next < queue_.size(); ++next) {
      const Pose pose = queue_[next];
      if (const std::optional<Action> toggle = wanted_toggle(pose))
        return next == 0 ? *toggle : action_of(pose);
      if (next > 0 && shows_something(pose)) return action_of(pose);
      for (const Dir dir : kDirs) {
        if (!world_.facing()) {
          go(pose, dir, static_cast<Move>(dir));
        } else if (dir == pose.dir) {
          go(pose, dir, Move::forward);
        } else if (dir != turned(pose.dir, 2)) {
          visit({pose.pos, dir,
                 pose.first.value_or(dir == turned(pose.dir, 1) ? Move::turn_right : Move::turn_left),
                 pose.door});
        }
      }
    }
    return std::nullopt;
  }

 private:
  struct Pose {
    Pos pos;
    Dir dir;
    std::optional<Move> first;  // on the way here
    EntityId door = kNoEntity;  // which that first move has to open
  };

  static Action action_of(const Pose& pose) {
    return pose.door != kNoEntity ? action_on(Verb::toggle, pose.door) : move_action(*pose.first);
  }

  void visit(const Pose& pose) {
    const uint8_t headings = cone_ || world_.facing() ? 1 << static_cast<int>(pose.dir) : 15;
    uint8_t& visited = visited_[world_.bounds.index(pose.pos)];
    if ((visited & headings) == 0) queue_.push_back(pose);
    visited |= headings;
  }

  void go(const Pose& from, Dir dir, Move move) {
    const Pos pos = ahead(from.pos, dir);
    if (!is_safe(world_, state_, pos)) return;
    const Blockers blockers = blockers_at(world_, state_, pos, actor_);
    if (blockers.count > 1 ||
        (blockers.count == 1 && !(world_.traits[blockers.first].door && can_toggle(from, blockers.first))))
      return;
    stand({pos, dir});
    if (!doomed_ && would_lose(state_)) return;
    visit({pos, dir, from.first.value_or(move), from.first ? from.door : blockers.first});
  }

  void stand(const Pose& pose) {
    state_.entities[actor_].pos = pose.pos;
    state_.entities[actor_].dir = pose.dir;
  }

  bool would_lose(const State& state) const {
    return std::ranges::any_of(world_.spec.fail_when,
                               [&](const Rule& rule) { return holds(world_, state, rule); });
  }

  bool can_toggle(const Pose& pose, EntityId id) {
    stand(pose);
    const Action toggle = action_on(Verb::toggle, id);
    if (!judge(world_, state_, actor_, toggle).ok()) return false;
    if (doomed_ || world_.spec.fail_when.empty()) return true;
    State after = state_;
    perform(world_, after, actor_, toggle);
    return !would_lose(after);
  }

  std::optional<Action> wanted_toggle(const Pose& pose) {
    for (const EntityId id : curiosity_.wants_to_toggle) {
      if (manhattan(position(state_, id), pose.pos) <= 1 && can_toggle(pose, id))
        return action_on(Verb::toggle, id);
    }
    return std::nullopt;
  }

  // Every kind of sight takes in the cells next to the agent, but for the one behind a cone.
  bool shows_something(const Pose& pose) const {
    return std::ranges::any_of(kDirs, [&](Dir dir) {
      const Pos pos = ahead(pose.pos, dir);
      return (!cone_ || dir != turned(pose.dir, 2)) && world_.bounds.contains(pos) &&
             curiosity_.wants_to_see(pos);
    });
  }

  const World& world_;
  State state_;
  EntityId actor_;
  const Curiosity& curiosity_;
  bool cone_;
  std::vector<uint8_t> visited_;  // a bit for each heading
  std::vector<Pose> queue_;
  bool doomed_;  // then the belief is wrong, since the game goes on
};

bool could_be_entered(const Belief& belief, Pos pos) {
  const World& world = belief.world;
  if (!is_safe(world, belief.state, pos) && world.cells[world.bounds.index(pos)].switched < 0) return false;
  const EntityId blocker = blockers_at(world, belief.state, pos, kNoEntity).first;
  return blocker == kNoEntity || world.traits[blocker].has(kOpenable | kPickable | kPushable);
}

// Marks the cells that one can walk to from `start` with nothing in the way.
void flood(const Belief& belief, Pos start, std::vector<bool>& marked) {
  const auto is_clear = [&](Pos pos) {
    return is_safe(belief.world, belief.state, pos) &&
           blockers_at(belief.world, belief.state, pos, kNoEntity).count == 0;
  };
  if (!is_clear(start)) return;
  for (std::vector<Pos> open = {start}; !open.empty();) {
    const Pos pos = open.back();
    open.pop_back();
    for (const Dir dir : kDirs) {
      const Pos next = ahead(pos, dir);
      if (!is_clear(next) || marked[belief.world.bounds.index(next)]) continue;
      marked[belief.world.bounds.index(next)] = true;
      open.push_back(next);
    }
  }
}

}  // namespace

std::optional<Action> first_step(const World& world, const State& state, EntityId actor,
                                 const Curiosity& curiosity) {
  if (state.entities[actor].pos == kNowhere) return std::nullopt;
  return Walk(world, state, actor, curiosity).run();
}

std::optional<Rule> as_rule(const Belief& belief, std::span<const EntityId> ours,
                            const Curiosity& curiosity) {
  const auto& [world, state] = belief;
  std::vector<Rule> ways;
  for (const EntityId id : curiosity.wants_to_toggle) {
    if (world.traits[id].has(kToggleable)) {
      ways.push_back(rule(state.entities[id].is(kToggled) ? Check::not_toggled : Check::is_toggled, {id}));
    } else {
      ways.push_back(rule(Check::is_open, {id}));
    }
  }
  // One cell stands for each region: the rest of it is then a walk away.
  std::vector<bool> represented(world.bounds.area());
  for (const EntityId agent : ours) flood(belief, state.entities[agent].pos, represented);
  for (int cell = 0; cell < world.bounds.area(); ++cell) {
    const Pos pos = world.bounds.pos(cell);
    const bool has_view = std::ranges::any_of(kDirs, [&](Dir dir) {
      return belief.world.bounds.contains(ahead(pos, dir)) && curiosity.wants_to_see(ahead(pos, dir));
    });
    if (represented[cell] || !has_view || !could_be_entered(belief, pos) ||
        actor_at(world, state, pos) != kNoEntity)
      continue;
    for (const EntityId agent : ours) ways.push_back(rule(Check::at, {agent}, {pos.x, pos.y}));
    flood(belief, pos, represented);
  }
  if (ways.empty()) return std::nullopt;
  return ways.size() == 1 ? ways.front() : combined(Check::any, std::move(ways));
}

}  // namespace mcpworld::play
