#include "runtime/verify/search/strides.h"

#include <algorithm>

#include "runtime/verify/search/sokoban.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

// A chase or a fight starts over this many times, plus as many as the map is wide and high.
constexpr int kFreshStarts = 64;

bool is_drop(const Action& action) { return action.verb == Verb::place && action.target == kNoEntity; }

}  // namespace

Strider::Strider(const Problem& problem, const GroundPlan& ground, const ChoiceLister& lister,
                 StateBudget& budget)
    : problem_(problem),
      world_(problem.world),
      ground_(ground),
      lister_(lister),
      budget_(budget),
      routes_(problem, ground, budget),
      round_(problem.seats()) {}

Progress Strider::take(const Stride& stride, State& state, Plan* plan) {
  for (const Stride& part : stride.parts) {
    const Progress progress = take(part, state, plan);
    if (progress != Progress::open || &part == &stride.parts.back()) return progress;
  }
  plan_ = plan;
  if (stride.together) {
    for (const int agent : problem_.players) {
      if (judge(world_, state, world_.agents[agent], stride.action).ok()) round_[agent] = stride.action;
    }
  }
  if (stride.shed != kNoEntity) {
    const Progress progress = shed(stride, state);
    if (progress != Progress::open || !stride.area) return progress;
  }
  return stride.area ? walk_and_act(stride, state, false) : play(stride.agent, stride.action, state);
}

std::optional<Stride> Strider::stow(const State& state, int agent, const Stowage& stowage, int64_t states) {
  const std::vector<EntityId>& boxes = stowage.boxes;
  const EntityId keeper = world_.agents[agent];
  std::optional<Warehouse> warehouse = Warehouse::within(ground_, state, keeper, stowage);
  budget_.spend_cells(ground_.size() * (1 + boxes.size()));
  if (!warehouse) return std::nullopt;
  StateBudget share(states, {});
  Plan moves;
  search_pushes(state, ground_, *warehouse, PushGoal::any_plan, kNoLimit, share, moves);
  budget_.spend(share.spent());
  if (moves.empty()) return std::nullopt;

  Stride stride{.agent = agent, .due = Stride::kAtOnce};
  std::vector<EntityState> places = state.entities;
  Pos& here = places[keeper].pos;
  for (const Action& move : moves) {
    const auto dir = static_cast<Dir>(move.move);
    here = ahead(here, dir);
    const auto box = std::ranges::find(boxes, here, [&](EntityId id) { return places[id].pos; });
    if (box == boxes.end()) continue;
    places[*box].pos = ahead(here, dir);
    stride.parts.push_back(push_stride(world_, agent, *box, dir));
  }
  return stride;
}

Progress Strider::shed(const Stride& stride, State& state) {
  const EntityId actor = world_.agents[stride.agent];
  const std::vector<EntityId> held = held_by(world_, state, actor);
  if (held.empty() || (stride.area && std::ssize(held) < world_.entity(actor).capacity))
    return Progress::open;
  const EntityId item = is_holding(state, actor, stride.shed) ? stride.shed : held[0];
  const Stride drop{.agent = stride.agent,
                    .action = place_action(world_, actor, item),
                    .area = Diamond{state.entities[actor].pos, 2 * kMaxMapSide}};
  const bool tidily = blocks(world_, state, item, actor) && find_route(drop, state, true);
  return walk_and_act(drop, state, tidily);
}

Progress Strider::walk_and_act(const Stride& stride, State& state, bool out_of_the_way) {
  const EntityId actor = world_.agents[stride.agent];
  const auto anchor_pos = [&] {
    return stride.anchor == kNoEntity ? kNowhere : position(state, stride.anchor);
  };
  for (int start = 0; start < kFreshStarts + world_.bounds.width + world_.bounds.height; ++start) {
    if (budget_.overdrawn() || !find_route(stride, state, out_of_the_way)) break;
    const Pos aimed_at = anchor_pos();
    bool disturbed = false;
    for (size_t next = 0; next < moves_.size() && !disturbed; ++next) {
      if (budget_.overdrawn()) return Progress::lost;
      const Pos before = state.entities[actor].pos;
      const Progress progress = play(stride.agent, move_action(moves_[next]), state);
      if (progress != Progress::open || !is_running(state, stride.agent)) return progress;
      const bool teleported = manhattan(before, state.entities[actor].pos) > 1;
      if (teleported) return progress;
      disturbed = !state.agents[stride.agent].last.ok() || anchor_pos() != aimed_at;
    }
    if (disturbed) continue;
    if (stride.action.verb == Verb::wait) return Progress::open;
    const Progress progress = play(stride.agent, stride.action, state);
    const bool fights_on =
        stride.action.verb == Verb::attack && state.entities[stride.action.target].health > 0;
    if (progress != Progress::open || (state.agents[stride.agent].last.ok() && !fights_on)) return progress;
  }
  return Progress::lost;
}

bool Strider::find_route(const Stride& stride, State& state, bool out_of_the_way) {
  const EntityId actor = world_.agents[stride.agent];
  const EntityState& body = state.entities[actor];
  if (body.pos == kNowhere || !is_running(state, stride.agent)) return false;
  Diamond area = *stride.area;
  if (stride.anchor != kNoEntity) area.centre = position(state, stride.anchor);
  if (area.centre == kNowhere) return false;
  const auto suits = [&] {
    if (stride.action.verb == Verb::wait) return true;
    const Outcome outcome = judge(world_, state, actor, stride.action);
    if (!outcome.ok()) return false;
    if (stride.push) return outcome.target == stride.anchor && ahead(body.pos, *stride.push) == area.centre;
    if (!is_drop(stride.action)) return true;
    const Pos lands = world_.facing() ? ahead(body.pos, body.dir) : body.pos;
    return outcome.target == kNoEntity && area.contains(lands) &&
           (!out_of_the_way || routes_.is_out_of_the_way(lands));
  };
  const int arm = is_drop(stride.action) && world_.facing() ? 1 : 0;
  return routes_.find(state, actor, {area.centre, area.radius + arm}, std::ref(suits), moves_);
}

Progress Strider::play(int agent, const Action& action, State& state) {
  round_[agent] = action;
  if (plan_ != nullptr) plan_->insert(plan_->end(), round_.begin(), round_.end());
  const Progress progress = problem_.advance(state, round_, budget_);
  for (Action& choice : round_) choice = {};
  return progress;
}

}  // namespace mcpworld
