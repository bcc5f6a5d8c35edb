#include "tests/runtime/verify/random_worlds.h"

#include <climits>
#include <unordered_set>

#include "runtime/world/step.h"

namespace mcpworld::test {
namespace {

enum : TileId { kWall, kFloor, kLava, kWater };

class Dealer {
 public:
  Dealer(Flavour flavour, Rng& rng) : flavour_(flavour), rng_(rng) {}

  Spec deal() {
    draw_map();
    add(kHolder);
    spec_.entities[0].capacity = rng_.percent(20) ? 2 : 1;
    spec_.entities[0].dir = rng_.pick(kDirs);
    if (flavour_ == Flavour::facing) spec_.movement = Movement::facing;
    if (flavour_ == Flavour::cone) spec_.sight = {SightKind::cone, 3};
    if (rng_.percent(20)) spec_.max_steps = rng_.between(2, 14);
    if (flavour_ == Flavour::sokoban) return with_boxes();
    if (flavour_ == Flavour::company) add(rng_.percent(50) ? kHolder : kHolder | kBlocking);
    for (int things = rng_.between(2, flavour_ == Flavour::company ? 3 : 5); things > 0; --things)
      add_thing();
    connect();
    if (flavour_ == Flavour::scripted) add_life();
    for (int rules = rng_.between(1, 2); rules > 0; --rules) spec_.rules.push_back(any_rule());
    if (rng_.percent(20)) spec_.fail_when.push_back(check());
    return spec_;
  }

 private:
  void draw_map() {
    const int extra = flavour_ == Flavour::sokoban ? 2 : flavour_ == Flavour::company ? -1 : 0;
    spec_.width = rng_.between(4, 6) + extra / 2;
    spec_.height = rng_.between(2, 3) + extra;
    spec_.legend = {{'#', "wall", "wall", false, false, true},
                    {'.', "floor", "floor"},
                    {'^', "lava", "lava", true, true},
                    {'~', "water", "water", false}};
    for (int cell = 0; cell < spec_.bounds().area(); ++cell) {
      spec_.tiles.push_back(cell == 0 || rng_.percent(82) ? kFloor
                                                          : rng_.pick(std::array{kWall, kLava, kWater}));
      if (spec_.tiles.back() == kFloor) free_.push_back(spec_.bounds().pos(cell));
    }
    rng_.shuffle(free_);
  }

  int add(Components components) {
    if (free_.empty()) return 0;
    const int id = static_cast<int>(spec_.entities.size());
    spec_.entities.push_back({.id = "e" + std::to_string(id),
                              .type = "thing",
                              .asset = "gem",
                              .components = static_cast<Components>(components | kTransform),
                              .pos = free_.back()});
    free_.pop_back();
    return id;
  }

  Spec with_boxes() {
    for (int boxes = rng_.between(1, 3); boxes > 0 && free_.size() > 1; --boxes) {
      if (rng_.percent(30)) free_.push_back(free_.back());
      add(kPushable);
      spec_.rules.push_back(rule(Check::covered, {add(0)}));
    }
    return spec_;
  }

  void add_thing() {
    constexpr Components kKinds[] = {kPickable,
                                     kPickable,
                                     kPickable,
                                     kPickable | kBlocking,
                                     kPushable,
                                     kPushable,
                                     kOpenable,
                                     kOpenable,
                                     kOpenable,
                                     kToggleable,
                                     kToggleable,
                                     kSurface,
                                     kSurface | kBlocking,
                                     kContainer | kBlocking,
                                     kContainer | kOpenable,
                                     kContainer | kPickable,
                                     kContainer | kOpenable | kPickable,
                                     kContainer | kPushable,
                                     kSurface | kPickable,
                                     kSurface | kPushable,
                                     kPickable | kPushable,
                                     kPickable | kToggleable,
                                     kOpenable | kToggleable,
                                     kBlocking,
                                     0};
    EntitySpec& thing = spec_.entities[add(rng_.pick(kKinds))];
    if (thing.has(kOpenable) && rng_.percent(20)) thing.flags |= kOpen;
  }

  // One that has any of the components, if a few tries find one.
  int some(Components wanted = kTransform) {
    int id = 0;
    for (int tries = 0; tries < 12 && (tries == 0 || !spec_.entities[id].has(wanted)); ++tries) {
      id = rng_.below(static_cast<int>(spec_.entities.size()));
    }
    return id;
  }

  Pos some_cell() { return spec_.bounds().pos(rng_.below(spec_.bounds().area())); }

  void connect() {
    for (int id = 0; id < std::ssize(spec_.entities); ++id) {
      EntitySpec& thing = spec_.entities[id];
      const auto key = static_cast<EntityId>(some(kPickable));
      if (thing.has(kOpenable) && (thing.flags & kOpen) == 0 && key != id && rng_.percent(50)) {
        thing.flags |= kLocked;
        thing.locked_by = key;
      }
      const auto box = static_cast<EntityId>(some(kContainer));
      if (thing.has(kPickable) && box < id && spec_.entities[box].has(kContainer) && rng_.percent(50)) {
        thing.parent = box;
        thing.pos = kNowhere;
      }
      if (!thing.has(kToggleable)) continue;
      const auto door = static_cast<EntityId>(some(kOpenable));
      if (door != id && spec_.entities[door].has(kOpenable)) thing.controls.push_back({.entity = door});
      const Pos cell = some_cell();
      thing.controls.push_back({.cells = {cell}, .tile = spec_.tile_at(cell).safe() ? kWater : kFloor});
    }
  }

  Rule check() {
    const int mover = some(kPickable | kPushable | kHolder);
    const int other = some();
    const Pos cell = some_cell();
    switch (rng_.below(12)) {
      case 0: return rule(Check::is_held, {some(kPickable)});
      case 1: return rule(Check::not_held, {some(kPickable)});
      case 2: return rule(Check::is_open, {some(kOpenable)});
      case 3: return rule(Check::not_open, {some(kOpenable)});
      case 4: return rule(Check::is_toggled, {some(kToggleable)});
      case 5: return rule(Check::inside, {mover, some(kContainer)});
      case 6: return rule(Check::near, {mover, other}, {rng_.between(0, 2)});
      case 7: return rule(Check::covered, {other});
      case 8: return rule(Check::reachable, {0, other});
      case 9: return rule(Check::on, {mover, other});
      default: return rule(Check::at, {mover}, {cell.x, cell.y});
    }
  }

  Rule any_rule() {
    if (rng_.percent(70)) return check();
    const Check how = rng_.pick(std::array{Check::any, Check::in_order, Check::in_order, Check::negation});
    std::vector<Rule> parts{check()};
    if (how != Check::negation) parts.push_back(check());
    return combined(how, std::move(parts));
  }

  Effect effect() {
    const Pos cell = some_cell();
    const Term subject = entity_term(some());
    switch (rng_.below(6)) {
      case 0: return {Change::set_flag, {entity_term(some(kOpenable)), word_term("is_open")}};
      case 1: return {Change::clear_flag, {entity_term(some(kOpenable)), word_term("is_locked")}};
      case 2: return {Change::remove, {subject}};
      case 3: return {Change::teleport, {subject, number_term(cell.x), number_term(cell.y)}};
      case 4: return {Change::teleport_to, {subject, entity_term(some())}};
      default: return {Change::health, {subject, number_term(-1)}};
    }
  }

  void add_life() {
    spec_.entities[0].damage = rng_.below(2);
    spec_.entities[0].health = 3;
    if (const int id = add(rng_.percent(50) ? kBlocking : 0); id != 0) {
      EntitySpec& character = spec_.entities[id];
      character.health = 2;
      character.damage = 1;
      character.script = {
          .kind = rng_.pick(std::array{ScriptKind::idle, ScriptKind::patrol, ScriptKind::chase}),
          .route = {character.pos, some_cell()},
          .range = 2};
      if (rng_.percent(30)) spec_.rules.push_back(rule(Check::not_alive, {id}));
    }
    if (rng_.percent(50)) spec_.triggers.push_back({{check()}, {effect()}, rng_.percent(50)});
    if (rng_.percent(50)) spec_.actions.push_back({.name = "cast", .when = {check()}, .effects = {effect()}});
  }

  Flavour flavour_;
  Rng& rng_;
  Spec spec_;
  std::vector<Pos> free_;
};

std::vector<Action> every_action(const World& world) {
  std::vector<Action> actions(1);
  for (size_t move = 0; move < kMoveNames.size(); ++move) {
    if ((static_cast<Move>(move) >= Move::forward) == world.facing())
      actions.push_back(move_action(static_cast<Move>(move)));
  }
  for (int id = kNoEntity; id < std::ssize(world.traits); ++id) {
    const auto has = [&](Components wanted) { return id == kNoEntity || world.traits[id].has(wanted); };
    if (has(kPickable)) actions.push_back(action_on(Verb::pick, id));
    if (has(kOpenable | kToggleable)) actions.push_back(action_on(Verb::toggle, id));
    if (id != kNoEntity && world.entity(id).health > 0) actions.push_back(action_on(Verb::attack, id));
    if (!has(kContainer | kSurface)) continue;
    for (const EntityId item : world.carriables) actions.push_back(action_on(Verb::place, id, item));
  }
  if (!world.spec.actions.empty()) actions.push_back({.verb = Verb::use, .custom = 0});
  return actions;
}

std::string key_of(const State& state) {
  std::string key;
  const auto append = [&](const auto& items) {
    key.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
  };
  append(state.entities);
  append(state.switched);
  append(state.values);
  for (const AgentState& agent : state.agents) key += static_cast<char>(agent.status);
  return key;
}

}  // namespace

Spec random_spec(Flavour flavour, Rng& rng) { return Dealer(flavour, rng).deal(); }

State random_play(const World& world, int rounds, Rng& rng) {
  const std::vector<Action> actions = every_action(world);
  std::vector<Action> round(world.agents.size());
  State state = world.start;
  for (int left = rng.below(rounds); left > 0; --left) {
    for (Action& choice : round) choice = rng.pick(actions);
    play_round(world, state, round);
  }
  return state;
}

Truth brute_force(const World& given, size_t most_states) {
  // An unstated max_steps grows with the plan.
  World world = given;
  world.max_steps = world.spec.max_steps.value_or(kMaxSteps);
  const std::vector<Action> actions = every_action(world);
  const size_t seconds = world.agents.size() > 1 ? actions.size() : 1;
  std::unordered_set<std::string> seen;
  std::vector<State> layer{world.start};
  std::vector<Action> round(2);
  State after;
  for (int rounds = 1; !layer.empty(); ++rounds) {
    std::vector<State> next;
    for (const State& state : layer) {
      if (seen.size() * seconds > most_states) return {.none_within = rounds - 1};
      for (size_t choice = 0; choice < actions.size() * seconds; ++choice) {
        round[0] = actions[choice % actions.size()];
        round[1] = actions[choice / actions.size()];
        after = state;
        play_round(world, after, std::span(round).first(world.agents.size()));
        if (after.status == Status::won) return {rounds, rounds - 1};
        if (after.status == Status::running && seen.insert(key_of(after)).second) next.push_back(after);
      }
    }
    layer.swap(next);
  }
  return {.none_within = INT_MAX};
}

}  // namespace mcpworld::test
