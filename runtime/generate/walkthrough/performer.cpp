#include "runtime/generate/walkthrough/performer.h"

#include "runtime/world/queries.h"
#include "runtime/world/step.h"

namespace mcpworld {

Performer::Performer(const World& world, std::vector<int> perils)
    : world_(world),
      perils_(std::move(perils)),
      state_(world.start),
      visits_(static_cast<size_t>(world.bounds.area()) * (world.facing() ? 4 : 1)),
      obstacles_(world.bounds.area()) {}

std::optional<Plan> Performer::take_plan() {
  return state_.status == Status::won ? std::optional(std::move(plan_)) : std::nullopt;
}

void Performer::act(int hero, const Action& action) {
  if (!playing()) return;
  const size_t round = plan_.size();
  plan_.resize(round + world_.agents.size());
  plan_[round + hero] = action;
  play_round(world_, state_, std::span(plan_).subspan(round));
  if (!state_.agents[hero].last.ok()) give_up();
}

int Performer::node(Pos pos, Dir dir) const {
  const int cell = world_.bounds.index(pos);
  return world_.facing() ? cell * 4 + static_cast<int>(dir) : cell;
}

void Performer::mark_obstacles() {
  const auto mark = [&](int id) {
    const Pos pos = state_.entities[id].pos;
    if (pos != kNowhere) obstacles_[world_.bounds.index(pos)] = search_;
  };
  for (int id = 0; id < state_.entities.size(); ++id) {
    if (blocks(world_, state_, static_cast<EntityId>(id), kNoEntity)) mark(id);
  }
  for (const int id : perils_) mark(id);
}

bool Performer::is_free(Pos pos) const {
  return is_safe(world_, state_, pos) && obstacles_[world_.bounds.index(pos)] != search_;
}

void Performer::walk(int hero, const Arrival& arrived) {
  if (!playing()) return;
  ++search_;
  mark_obstacles();
  struct Stance {
    Pos pos;
    Dir dir;
  };
  std::vector<Stance> queue = {{state_.entities[hero].pos, state_.entities[hero].dir}};
  queue.reserve(256);
  const int start = node(queue[0].pos, queue[0].dir);
  visits_[start].search = search_;
  for (size_t head = 0; head < queue.size(); ++head) {
    const Stance here = queue[head];
    const int from = node(here.pos, here.dir);
    if (arrived(here.pos, here.dir)) {
      std::vector<Move> moves;
      for (int at = from; at != start; at = visits_[at].from) moves.push_back(visits_[at].move);
      for (; !moves.empty(); moves.pop_back()) act(hero, move_action(moves.back()));
      return;
    }
    const auto offer = [&](Pos pos, Dir dir, Move move) {
      if (!is_free(pos) || visits_[node(pos, dir)].search == search_) return;
      visits_[node(pos, dir)] = {search_, from, move};
      queue.push_back({pos, dir});
    };
    if (world_.facing()) {
      offer(ahead(here.pos, here.dir), here.dir, Move::forward);
      offer(here.pos, turned(here.dir, 3), Move::turn_left);
      offer(here.pos, turned(here.dir, 1), Move::turn_right);
    } else {
      for (const Dir dir : kDirs) offer(ahead(here.pos, dir), dir, static_cast<Move>(dir));
    }
  }
  give_up();
}

void Performer::approach(int hero, int piece) {
  const Pos target = position(state_, static_cast<EntityId>(piece));
  const bool cone = world_.spec.sight.kind == SightKind::cone;
  walk(hero, [&](Pos pos, Dir dir) {
    if (world_.facing()) return ahead(pos, dir) == target;
    return manhattan(pos, target) <= 1 && !(cone && ahead(pos, dir, -1) == target);
  });
}

void Performer::push(int hero, int piece, Dir dir) {
  const Pos behind = ahead(state_.entities[piece].pos, dir, -1);
  walk(hero, [&](Pos pos, Dir facing) { return pos == behind && (!world_.facing() || facing == dir); });
  act(hero, world_.facing() ? move_action(Move::forward) : move_action(dir));
}

}  // namespace mcpworld
