#include "runtime/verify/search/warehouse.h"

#include <algorithm>

namespace mcpworld {
namespace {

// Larger levels go to the general searches.
constexpr size_t kMostBoxes = 128;
constexpr size_t kMostDistances = size_t{1} << 21;
// Boxes looked at in deciding that one is frozen.
constexpr int kPatience = 32;

}  // namespace

std::optional<Warehouse> Warehouse::of(const Problem& problem, const GroundPlan& ground) {
  const World& world = problem.world;
  const EntitySpec& keeper = world.entity(world.agents[0]);
  const bool plain = problem.still && problem.seats() == 1 && world.actors.size() == 1 && !world.facing() &&
                     world.carriables.empty() && world.spec.fail_when.empty() && keeper.fail_when.empty() &&
                     world.switched_cells.empty() && (keeper.flags & kFrozen) == 0;
  if (!plain || ground.size() > UINT16_MAX) return std::nullopt;
  std::vector<Cell> targets;
  for (const Rule& rule : world.objective(0)) {
    if (rule.check != Check::covered || !is_literal(rule) || problem.profiles[rule.entity(0)].mobile)
      return std::nullopt;
    const Pos pos = problem.start.entities[rule.entity(0)].pos;
    if (pos == kNowhere) return std::nullopt;
    targets.push_back(static_cast<Cell>(ground.cell(pos)));
  }
  std::ranges::sort(targets);
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  std::vector<EntityId> boxes;
  for (EntityId id = 0; id < std::ssize(world.traits); ++id) {
    const World::Traits& traits = world.traits[id];
    const bool lies = problem.start.entities[id].pos != kNowhere;
    if (traits.has(kOpenable | kToggleable) || traits.blocks != 0 || world.entity(id).health > 0 || !lies)
      return std::nullopt;
    if (traits.has(kPushable)) boxes.push_back(id);
  }
  if (boxes.size() != targets.size() || boxes.size() > kMostBoxes ||
      boxes.size() * ground.size() > kMostDistances) {
    return std::nullopt;
  }
  Warehouse warehouse(ground, std::move(boxes), std::move(targets));
  if (warehouse.boxes_in(problem.start) == warehouse.targets_) return std::nullopt;
  return warehouse;
}

Warehouse::Warehouse(const GroundPlan& ground, std::vector<EntityId> boxes, std::vector<Cell> targets)
    : ground_(&ground),
      boxes_(std::move(boxes)),
      targets_(std::move(targets)),
      floor_(ground.size()),
      live_(ground.size()),
      pushes_(ground.size() * targets_.size(), kDead) {
  for (int cell = 0; cell < ground.size(); ++cell) floor_[cell] = ground.is_never_free(cell) ? kWall : kFloor;
  for (size_t target = 0; target < targets_.size(); ++target) measure_pulls(target);
}

// A box can be pushed to the target from wherever it can be pulled to from there.
void Warehouse::measure_pulls(size_t target) {
  const auto pushes = [&](int cell) -> int& { return pushes_[cell * targets_.size() + target]; };
  std::vector<int> queue{targets_[target]};
  pushes(queue[0]) = 0;
  for (size_t next = 0; next < queue.size(); ++next) {
    const int cell = queue[next];
    live_[cell] = 1;
    for (const int step : ground_->steps()) {
      if (floor_[cell + step] == kWall || floor_[cell + 2 * step] == kWall || pushes(cell + step) != kDead)
        continue;
      pushes(cell + step) = pushes(cell) + 1;
      queue.push_back(cell + step);
    }
  }
}

std::vector<Warehouse::Cell> Warehouse::boxes_in(const State& state) const {
  std::vector<Cell> cells;
  cells.reserve(boxes_.size());
  for (const EntityId id : boxes_) cells.push_back(static_cast<Cell>(ground_->cell(state.entities[id].pos)));
  std::ranges::sort(cells);
  return cells;
}

void Warehouse::fill(std::span<const Cell> boxes, Content content) {
  for (const Cell cell : boxes) floor_[cell] = content;
}

int Warehouse::bound(std::span<const Cell> boxes) {
  rows_.clear();
  for (const Cell cell : boxes) {
    int patience = kPatience;
    if (freeze(cell, patience) == Freeze::off_target) return kDead;
    rows_.push_back(&pushes_[cell * targets_.size()]);
  }
  return std::min(assignment_.least_cost(rows_), kDead);
}

bool Warehouse::is_dead(const State& state) {
  const std::vector<Cell> boxes = boxes_in(state);
  fill(boxes, kBox);
  const bool dead = bound(boxes) == kDead;
  fill(boxes, kFloor);
  return dead;
}

// A box is frozen if, along both axes, it has a wall or a frozen box on one side or dead cells on both.
Warehouse::Freeze Warehouse::freeze(int cell, int& patience) {
  if (--patience < 0) return Freeze::free;
  Freeze result = std::ranges::binary_search(targets_, cell) ? Freeze::on_target : Freeze::off_target;
  floor_[cell] = kWall;
  for (const int step : {ground_->step(Dir::east), ground_->step(Dir::south)}) {
    if (floor_[cell - step] == kWall || floor_[cell + step] == kWall) continue;
    if (!is_live(cell - step) && !is_live(cell + step)) continue;
    Freeze side = floor_[cell - step] == kBox ? freeze(cell - step, patience) : Freeze::free;
    if (side == Freeze::free && floor_[cell + step] == kBox) side = freeze(cell + step, patience);
    result = side == Freeze::free ? side : std::max(result, side);
    if (result == Freeze::free) break;
  }
  floor_[cell] = kBox;
  return result;
}

}  // namespace mcpworld
