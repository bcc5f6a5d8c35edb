#include "runtime/verify/search/sketch.h"

#include <algorithm>

#include "runtime/world/step.h"

namespace mcpworld {

Sketch::Sketch(const Problem& problem, const GroundPlan& ground, const ChoiceLister& lister,
               StateBudget& budget)
    : problem_(problem),
      ground_(ground),
      lister_(lister),
      budget_(budget),
      player_(problem.world.agents[problem.players[0]]),
      shift_(problem.turns ? 2 : 0),
      states_(problem),
      here_(problem.start),
      after_(problem.start),
      round_(problem.seats()) {
  find_loose_things();
  const Node start{layer_of(after_), pose_of(problem.start)};
  // The start has had no verdict yet, so even a turn or a wait may end the game.
  layers_[start.layer].cells[start.pose >> shift_] |= kSensitive;
  visit(start);
  frontier_.swap(next_frontier_);
}

uint32_t Sketch::pose_of(const State& state) const {
  const EntityState& body = state.entities[player_];
  return ground_.cell(body.pos) << shift_ | (shift_ > 0 ? static_cast<int>(body.dir) : 0);
}

// Whether a step between the neighbours changes nothing but the pose.
bool Sketch::walks(const Layer& layer, int from, int to) const {
  return (layer.cells[from] & (kFooting | kSensitive)) == GroundPlan::kFree &&
         (layer.cells[to] & (kFooting | kSensitive)) == GroundPlan::kFree;
}

bool Sketch::is_busy(const Layer& layer, int cell, Dir dir) const {
  if (layer.busy_everywhere) return true;
  if (problem_.world.facing()) return (layer.cells[cell + ground_.step(dir)] & kHandy) != 0;
  uint8_t around = layer.cells[cell];
  for (const int step : ground_.steps()) around |= layer.cells[cell + step];
  return (around & kHandy) != 0;
}

void Sketch::visit(Node node) {
  uint16_t& distance = layers_[node.layer].distances[node.pose];
  if (distance != kUnvisited) return;
  distance = kOutOfReach;
  next_frontier_.push_back(node);
}

bool Sketch::deepen() {
  for (const Node node : frontier_) {
    if (budget_.exhausted()) return false;
    expand(node);
  }
  frontier_.swap(next_frontier_);
  next_frontier_.clear();
  return ++depth_ < kMaxRounds;
}

void Sketch::expand(Node node) {
  Layer& layer = layers_[node.layer];
  const int cell = static_cast<int>(node.pose >> shift_);
  const auto faces = static_cast<Dir>(node.pose & 3);
  const bool facing = problem_.world.facing();
  const bool sensitive = (layer.cells[cell] & kSensitive) != 0;
  const bool frozen = problem_.start.entities[player_].is(kFrozen);
  bool loaded = false;
  const auto play_here = [&](const Action& action) {
    if (!std::exchange(loaded, true)) load(node);
    play(node, action);
  };

  for (const Dir dir : kDirs) {
    if (frozen || (facing && dir != faces)) continue;
    const int to = cell + ground_.step(dir);
    if (walks(layer, cell, to)) {
      visit({node.layer, static_cast<uint32_t>(to << shift_ | (shift_ > 0 ? static_cast<int>(dir) : 0))});
    } else if ((layer.cells[to] & (uint8_t{GroundPlan::kFree} | kPushed)) != 0 || problem_.seats() > 1) {
      play_here(facing ? move_action(Move::forward) : move_action(dir));
    }
  }
  if (facing && sensitive) {
    for (const Move move : {Move::turn_left, Move::turn_right}) play_here(move_action(move));
  } else if (facing) {
    for (const int quarters : {1, 3}) visit({node.layer, (node.pose & ~3U) | ((node.pose + quarters) & 3)});
  }
  if (depth_ == 0) play_here({});

  if (is_busy(layer, cell, faces)) {
    if (!std::exchange(loaded, true)) load(node);
    actions_.clear();
    lister_.list_handling(here_, player_, actions_);
    const bool kept = (layer.cells[facing ? cell + ground_.step(faces) : cell] & kHandy) != 0;
    for (const Action& action : actions_) {
      const bool drop = action.verb == Verb::place && action.target == kNoEntity;
      if (!drop || kept || layer.busy_everywhere) play(node, action);
    }
  }

  if (sensitive) {
    for (const uint32_t swapped : swaps_from(node)) arrive(node, swapped, node.pose);
    return;
  }
  if (!layer.swaps) {
    layer.swaps = swaps_from(node);
    for (const uint32_t swapped : *layer.swaps) {
      if (swapped != kWon) layers_[swapped].swapped_from.push_back(node.layer);
    }
  }
  for (const uint32_t swapped : *layer.swaps) {
    if (swapped == kWon) {
      wins_.push_back(node);
    } else {
      visit({swapped, node.pose});
    }
  }
}

void Sketch::load(Node node) {
  states_.load(node.layer, here_);
  here_.entities[player_].pos = ground_.pos(static_cast<int>(node.pose >> shift_));
  here_.entities[player_].dir = static_cast<Dir>(shift_ > 0 ? node.pose & 3 : 0);
}

void Sketch::play(Node from, const Action& action) {
  after_ = here_;
  round_[problem_.players[0]] = action;
  const Progress progress = problem_.advance(after_, round_, budget_);
  if (progress == Progress::won) wins_.push_back(from);
  if (progress != Progress::open || !is_running(after_, problem_.players[0])) return;
  set_aside(from.layer, after_);
  const uint32_t pose = pose_of(after_);
  arrive(from, layer_of(after_), pose);
}

void Sketch::arrive(Node from, uint32_t layer, uint32_t pose) {
  if (layer == kWon) {
    wins_.push_back(from);
    return;
  }
  budget_.spend(1);
  links_.push_back({{layer, pose}, from});
  visit({layer, pose});
}

std::vector<uint32_t> Sketch::swaps_from(Node node) {
  const World& world = problem_.world;
  load(node);
  const auto held =
      std::ranges::count_if(world.carriables, [&](EntityId id) { return is_holding(here_, player_, id); });
  std::vector<uint32_t> swaps;
  for (const Loose& loose : loose_) {
    const EntityState& thing = here_.entities[loose.id];
    const bool takes_up = thing.pos == kNowhere && thing.parent == kNoEntity && !thing.is(kGone) &&
                          held < world.entity(player_).capacity && problem_.worth_picking(here_, loose.id);
    if (!takes_up && !is_holding(here_, player_, loose.id)) continue;
    after_ = here_;
    after_.tick = 0;
    after_.entities[loose.id].parent = takes_up ? player_ : kNoEntity;
    after_.entities[loose.id].set(kHeld, takes_up);
    settle(world, after_);
    budget_.spend(problem_.round_cost);
    const Progress progress = problem_.progress(after_);
    if (progress != Progress::lost) swaps.push_back(progress == Progress::won ? kWon : layer_of(after_));
  }
  return swaps;
}

template <typename Visit>
void Sketch::for_each_predecessor(Node node, const Visit& visit) const {
  const Layer& layer = layers_[node.layer];
  const int cell = static_cast<int>(node.pose >> shift_);
  const auto visit_pose = [&](int at, uint32_t dir) {
    visit(Node{node.layer, static_cast<uint32_t>(at) << shift_ | dir});
  };
  const uint32_t faces = node.pose & 3;
  if (shift_ == 0) {
    for (const int step : ground_.steps()) {
      if (walks(layer, cell - step, cell)) visit_pose(cell - step, 0);
    }
  } else if (const int behind = cell - ground_.steps()[faces]; walks(layer, behind, cell)) {
    for (uint32_t dir = 0; dir < 4; ++dir) {
      if (dir == faces || !problem_.world.facing()) visit_pose(behind, dir);
    }
  }
  if (problem_.world.facing() && (layer.cells[cell] & kSensitive) == 0) {
    for (const uint32_t quarters : {1, 3}) visit_pose(cell, (faces + quarters) & 3);
  }
  for (const uint32_t from : layer.swapped_from) {
    if ((layers_[from].cells[cell] & kSensitive) == 0) visit(Node{from, node.pose});
  }
  if ((layer.cells[cell] & kLinked) == 0) return;
  for (auto link = std::ranges::lower_bound(links_, node, {}, &Link::to);
       link != links_.end() && link->to == node; ++link) {
    visit(link->from);
  }
}

void Sketch::measure() {
  for (Layer& layer : layers_) {
    for (uint16_t& distance : layer.distances) distance = std::max<uint16_t>(distance, kOutOfReach);
    budget_.spend_cells(layer.distances.size() / 2);
  }
  std::ranges::sort(links_, {}, &Link::to);
  for (const Link& link : links_) layers_[link.to.layer].cells[link.to.pose >> shift_] |= kLinked;
  std::vector<Node> nearer;
  std::vector<Node> reached;
  uint16_t distance = 1;
  const auto reach = [&](Node node) {
    uint16_t& known = layers_[node.layer].distances[node.pose];
    if (known != kOutOfReach) return;
    known = distance;
    reached.push_back(node);
  };
  for (const Node node : wins_) reach(node);
  while (!reached.empty() && ++distance < kOutOfReach) {
    nearer.swap(reached);
    reached.clear();
    for (const Node node : nearer) for_each_predecessor(node, reach);
  }
}

int Sketch::distance(uint32_t layer, const State& state) const {
  return layer == KeyTable::kAbsent ? kOutOfReach : layers_[layer].distances[pose_of(state)];
}

}  // namespace mcpworld
