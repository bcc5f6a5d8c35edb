#include "runtime/verify/search/warehouse.h"

#include <algorithm>

namespace mcpworld {
namespace {

// Larger levels go to the general searches.
constexpr size_t kMostBoxes = 128;
constexpr size_t kMostDistances = size_t{1} << 21;
// Boxes looked at in deciding that one is frozen.
constexpr int kPatience = 32;

// If every clause wants one of the boxes in one cell that stays put.
std::optional<Stowage> own_places(const Problem& problem, const std::vector<EntityId>& boxes) {
  Stowage stowage{.alike = false};
  for (const Rule& clause : problem.world.objective(0)) {
    if (!is_about_place(clause) || !is_literal(clause)) return std::nullopt;
    const bool relative = clause.check != Check::at;
    if (relative && problem.profiles[clause.entity(1)].mobile) return std::nullopt;
    const Diamond cells =
        wanted_cells(clause, relative ? position(problem.start, clause.entity(1)) : kNowhere);
    if (cells.radius != 0 || !problem.world.bounds.contains(cells.centre)) return std::nullopt;
    stowage.boxes.push_back(clause.entity(0));
    stowage.cells.push_back(cells.centre);
  }
  return std::ranges::is_permutation(stowage.boxes, boxes) ? std::optional(std::move(stowage)) : std::nullopt;
}

}  // namespace

std::optional<Warehouse> Warehouse::of(const Problem& problem, const GroundPlan& ground) {
  const World& world = problem.world;
  const EntitySpec& keeper = world.entity(world.agents[0]);
  const bool plain = problem.still && problem.seats() == 1 && world.actors.size() == 1 && !world.facing() &&
                     world.carriables.empty() && world.spec.fail_when.empty() && keeper.fail_when.empty() &&
                     world.switched_cells.empty() && (keeper.flags & kFrozen) == 0;
  if (!plain) return std::nullopt;
  std::vector<EntityId> boxes;
  for (const EntityId id : problem.targets) {
    if (world.traits[id].has(kOpenable | kToggleable) || world.entity(id).health > 0) return std::nullopt;
    if (world.traits[id].has(kPushable)) boxes.push_back(id);
  }
  if (std::ranges::any_of(world.traits, [](const World::Traits& own) { return own.blocks != 0; }))
    return std::nullopt;
  if (boxes.size() > kMostBoxes) return std::nullopt;
  const auto is_cover = [&](const Rule& clause) { return problem.is_fixed_cover(clause); };
  const std::optional<Stowage> stowage = std::ranges::all_of(world.objective(0), is_cover)
                                             ? Stowage{std::move(boxes), problem.to_cover}
                                             : own_places(problem, boxes);
  return stowage ? within(ground, problem.start, world.agents[0], *stowage) : std::nullopt;
}

std::optional<Warehouse> Warehouse::within(const GroundPlan& ground, const State& state, EntityId keeper,
                                           const Stowage& stowage) {
  const std::vector<EntityId>& boxes = stowage.boxes;
  const auto lies = [&](EntityId id) { return state.entities[id].pos != kNowhere; };
  const bool fits = boxes.size() <= kMostBoxes && ground.size() <= UINT16_MAX &&
                    boxes.size() * ground.size() <= kMostDistances;
  if (!fits || boxes.size() != stowage.cells.size() || !lies(keeper) || !std::ranges::all_of(boxes, lies)) {
    return std::nullopt;
  }
  Warehouse warehouse(ground, state, keeper, stowage);
  if (warehouse.boxes_in(state) == warehouse.targets_) return std::nullopt;
  return warehouse;
}

Warehouse::Warehouse(const GroundPlan& ground, const State& state, EntityId keeper, const Stowage& stowage)
    : ground_(&ground), keeper_(keeper), alike_(stowage.alike), boxes_(stowage.boxes), floor_(ground.size()) {
  ground.survey(state, keeper, floor_.data());
  for (uint8_t& cell : floor_) cell = cell == GroundPlan::kFree ? kFloor : kWall;
  fill(boxes_in(state), kFloor);
  for (const Pos pos : stowage.cells) targets_.push_back(static_cast<Cell>(ground.cell(pos)));
  if (alike_) std::ranges::sort(targets_);
  measure();
}

Warehouse Warehouse::reversed(const State& state) const {
  Warehouse backward = *this;
  backward.reversed_ = true;
  backward.targets_ = boxes_in(state);
  backward.measure();
  return backward;
}

void Warehouse::measure() {
  pushes_to_nearest_.assign(floor_.size(), kDead);
  pushes_.assign(floor_.size() * targets_.size(), kDead);
  for (size_t target = 0; target < targets_.size(); ++target) measure_to(target);
}

// A box can be pushed to the target from wherever it can be pulled to from there, and the reverse.
void Warehouse::measure_to(size_t target) {
  const auto pushes = [&](int cell) -> int& { return pushes_[cell * targets_.size() + target]; };
  std::vector<int> queue{targets_[target]};
  pushes(queue[0]) = 0;
  for (size_t next = 0; next < queue.size(); ++next) {
    const int cell = queue[next];
    pushes_to_nearest_[cell] = std::min(pushes_to_nearest_[cell], pushes(cell));
    for (const int step : ground_->steps()) {
      const int keeper = reversed_ ? cell - step : cell + 2 * step;
      if (floor_[cell + step] == kWall || floor_[keeper] == kWall || pushes(cell + step) != kDead) continue;
      pushes(cell + step) = pushes(cell) + 1;
      queue.push_back(cell + step);
    }
  }
}

std::vector<Warehouse::Cell> Warehouse::boxes_in(const State& state) const {
  std::vector<Cell> cells;
  cells.reserve(boxes_.size());
  for (const EntityId id : boxes_) cells.push_back(static_cast<Cell>(ground_->cell(state.entities[id].pos)));
  if (alike_) std::ranges::sort(cells);
  return cells;
}

void Warehouse::fill(std::span<const Cell> boxes, Content content) {
  for (const Cell cell : boxes) floor_[cell] = content;
}

int Warehouse::bound(std::span<const Cell> boxes) {
  rows_.clear();
  for (const Cell cell : boxes) {
    int patience = kPatience;
    if (!reversed_ && freeze(cell, patience) == Freeze::off_target) return kDead;
    rows_.push_back(&pushes_[cell * targets_.size()]);
  }
  int pushes = alike_ ? assignment_.least_cost(rows_, static_cast<int>(rows_.size())) : 0;
  for (size_t box = 0; !alike_ && box < rows_.size(); ++box) pushes += rows_[box][box];
  return std::min(pushes, kDead);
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
  Freeze result = is_target(cell) ? Freeze::on_target : Freeze::off_target;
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
