// The sketch's states: which things may be set aside, and what each cell of a layer means.
#include <algorithm>

#include "runtime/verify/search/sketch.h"

namespace mcpworld {

void Sketch::find_loose_things() {
  const World& world = problem_.world;
  std::vector<Loose> found;
  loose_index_.assign(world.traits.size(), -1);
  const bool counts_cover =
      std::ranges::any_of(problem_.checks, [](const Rule* check) { return check->check == Check::covered; });
  for (size_t index = 0; index < problem_.changing.size(); ++index) {
    const EntityId id = problem_.changing[index];
    const World::Traits& traits = world.traits[id];
    const bool plain = traits.has(kPickable | kPushable) && world.entity(id).health == 0 &&
                       !world.entity(id).script &&
                       !traits.has(kContainer | kSurface | kOpenable | kToggleable | kHolder);
    const bool missed = ((traits.obstacle || traits.blocks != 0) && problem_.reads_paths) ||
                        (traits.has(kPushable) && (counts_cover || problem_.profiles[id].named));
    if (!plain || missed) continue;
    loose_index_[id] = static_cast<int>(found.size());
    found.push_back({id, index});
  }

  // A check stays exact if the thing is kept wherever it holds, which needs the other end to stay put.
  for (const Rule* check : problem_.checks) {
    const bool placed = is_about_place(*check);
    if (!placed && check->check != Check::covered && check->check != Check::reachable) continue;
    const bool paired = placed && check->check != Check::at;
    for (size_t end = 0; end < std::min<size_t>(check->args.size(), 2); ++end) {
      const Term& term = check->args[end];
      if (term.kind != TermKind::entity || !is_loose(static_cast<EntityId>(term.value))) continue;
      if (placed && is_literal(*check) && !(paired && problem_.profiles[check->entity(1 - end)].mobile)) {
        const Pos other = paired ? position(problem_.start, check->entity(1 - end)) : kNowhere;
        found[loose_index_[term.value]].kept.push_back(wanted_cells(*check, other));
      } else {
        loose_index_[term.value] = -1;
      }
    }
  }
  for (Loose& loose : found) {
    if (!is_loose(loose.id)) continue;
    loose_index_[loose.id] = static_cast<int>(loose_.size());
    loose_.push_back(std::move(loose));
  }
}

bool Sketch::is_kept(const Loose& loose, Pos pos) const {
  return std::ranges::any_of(loose.kept, [&](const Diamond& cells) { return cells.contains(pos); });
}

// `state` is one round on from `layer`.
void Sketch::set_aside(uint32_t layer, State& state) const {
  for (const Loose& loose : loose_) {
    EntityState& now = state.entities[loose.id];
    if (now.pos == kNowhere) continue;
    const EntityState before = states_.entity(layer, loose.index);
    const bool moved = before.parent == kNoEntity ? before.pos != now.pos : before.parent == player_;
    if (moved && !is_kept(loose, now.pos)) now.pos = kNowhere;
  }
}

// Takes the player's pose out of `state`.
uint32_t Sketch::layer_of(State& state) {
  state.entities[player_].pos = kNowhere;
  state.entities[player_].dir = Dir::east;
  const KeyTable::Entry entry = states_.insert(state);
  if (entry.added) {
    Layer& layer = layers_.emplace_back();
    layer.distances.assign(static_cast<size_t>(ground_.size()) << shift_, kUnvisited);
    mark_cells(state, layer);
    budget_.spend_bytes(states_.bytes_per_state() + sizeof(Layer) + layer.cells.size() +
                        layer.distances.size() * sizeof(uint16_t));
  }
  return entry.id;
}

uint32_t Sketch::follow(uint32_t layer, const State& after) {
  after_.entities = after.entities;
  after_.agents = after.agents;
  after_.switched = after.switched;
  after_.values = after.values;
  set_aside(layer, after_);
  after_.entities[player_].pos = kNowhere;
  after_.entities[player_].dir = Dir::east;
  return states_.find(after_);
}

void Sketch::mark_cells(const State& state, Layer& layer) const {
  const World& world = problem_.world;
  layer.cells.resize(ground_.size());
  ground_.survey(state, player_, layer.cells.data());
  for (const EntityId id : problem_.targets) {
    const EntityId carrier = carrier_of(state, id);
    const Pos pos = state.entities[carrier].pos;
    if (carrier == player_ && id != player_ && !is_loose(id)) layer.busy_everywhere = true;
    if (pos == kNowhere) continue;
    const World::Traits& traits = world.traits[id];
    if (traits.has(kPushable)) layer.cells[ground_.cell(pos)] |= kPushed;
    if (traits.has(kContainer | kSurface) || world.entity(id).health > 0 ||
        problem_.worth_picking(state, id) || problem_.worth_toggling(state, id)) {
      layer.cells[ground_.cell(pos)] |= kHandy;
    }
  }
  for (const EntityId id : world.carriables) {
    if (state.entities[id].parent == player_ && !is_loose(id)) layer.busy_everywhere = true;
  }
  for (const Rule* check : problem_.checks) mark_check(state, *check, layer);
}

void Sketch::mark_check(const State& state, const Rule& check, Layer& layer) const {
  const World& world = problem_.world;
  const auto mark = [&](const Diamond& cells) {
    budget_.spend_cells(std::min(world.bounds.area(), 2 * cells.radius * cells.radius));
    cells.for_each_cell(world.bounds,
                        [&](Pos pos) { layer.cells[ground_.cell(pos)] |= kSensitive | kHandy; });
  };
  const Diamond everywhere{{}, 2 * kMaxMapSide};
  // What is set aside goes along with the player in the sense that it may be taken up anywhere.
  const auto goes_along = [&](EntityId id) {
    const EntityState& thing = state.entities[id];
    return carrier_of(state, id) == player_ ||
           (is_loose(id) && thing.pos == kNowhere && thing.parent == kNoEntity);
  };
  problem_.for_each_meaning(check.args[0], [&](EntityId first) {
    if (check.check == Check::reachable) {
      // Where the player can walk to does not change as it walks.
      if (first != player_) mark(everywhere);
    } else if (check.check == Check::covered) {
      if (goes_along(first)) mark(everywhere);
    } else if (check.check == Check::at) {
      if (goes_along(first)) mark(has_literal_numbers(check) ? wanted_cells(check, kNowhere) : everywhere);
    } else if (is_about_place(check)) {
      problem_.for_each_meaning(check.args[1], [&](EntityId second) {
        if (goes_along(first) == goes_along(second)) return;
        const Pos other = position(state, goes_along(first) ? second : first);
        mark(has_literal_numbers(check) ? wanted_cells(check, other) : everywhere);
      });
    }
  });
}

}  // namespace mcpworld
