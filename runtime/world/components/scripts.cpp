#include "runtime/world/components/scripts.h"

#include <algorithm>

#include "runtime/base/rng.h"
#include "runtime/world/components/talk.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"
#include "runtime/world/walk.h"

namespace mcpworld {
namespace {

// Keeps a round cheap on a large map; a character heads for the best cell that it has seen.
constexpr int kCellsConsidered = 2048;

bool is_spoken_to(const World& world, const State& state, EntityId character,
                  std::span<const Action> choices) {
  for (size_t agent = 0; agent < choices.size(); ++agent) {
    const Action& action = choices[agent];
    if (action.verb != Verb::say || state.agents[agent].status != Status::running) continue;
    const bool addressed =
        action.arguments.empty() ||
        std::ranges::find(action.arguments, character, &Argument::value) != action.arguments.end();
    if (addressed && within_earshot(world, state, world.agents[agent], character)) return true;
  }
  return false;
}

Action step_toward(const World& world, const State& state, EntityId character, Pos goal, int distance) {
  const Walk walk = walk_toward(world, state, character, goal, distance, kCellsConsidered);
  return walk.first_step ? move_action(*walk.first_step) : Action{};
}

Action chase(const World& world, State& state, EntityId character, const Script& script) {
  EntityState& body = state.entities[character];
  const auto distance_to = [&](EntityId id) {
    const int agent = world.traits[id].agent;
    const bool finished = agent >= 0 && state.agents[agent].status != Status::running;
    return finished ? script.range + 1 : manhattan(body.pos, position(state, id));
  };
  const EntityId prey =
      script.target != kNoEntity ? script.target : *std::ranges::min_element(world.agents, {}, distance_to);
  if (distance_to(prey) > script.range) return {};
  if (distance_to(prey) > 1) return step_toward(world, state, character, position(state, prey), 1);
  for (const Dir dir : kDirs) {
    if (ahead(body.pos, dir) == position(state, prey)) body.dir = dir;
  }
  return action_on(Verb::attack, prey);
}

Action wander(const World& world, const State& state, EntityId character) {
  Rng rng(state.seed, static_cast<uint64_t>(state.tick) * (kMaxEntities + 1) + character + 1);
  const Dir dir = rng.pick(kDirs);
  return is_safe(world, state, ahead(state.entities[character].pos, dir)) ? move_action(dir) : Action{};
}

Action next_action(const World& world, State& state, EntityId character, const Script& script) {
  int32_t& place = state.values[world.traits[character].script_slot];
  switch (script.kind) {
    case ScriptKind::sequence: {
      if (place >= std::ssize(script.actions)) return {};
      const Action& action = script.actions[place++];
      if (script.loop) place %= static_cast<int>(script.actions.size());
      return action;
    }
    case ScriptKind::patrol:
      if (state.entities[character].pos == script.route[place])
        place = (place + 1) % static_cast<int>(script.route.size());
      return step_toward(world, state, character, script.route[place], 0);
    case ScriptKind::chase: return chase(world, state, character, script);
    case ScriptKind::random: return wander(world, state, character);
    default: return {};
  }
}

}  // namespace

void run_script(const World& world, State& state, EntityId character, std::span<const Action> choices) {
  if (state.entities[character].pos == kNowhere) return;
  const Script& script = *world.entity(character).script;
  const bool on_schedule = script.every > 0 && state.tick % script.every == 0;
  if (world.entity(character).talks() && (on_schedule || is_spoken_to(world, state, character, choices))) {
    int32_t& line = state.values[world.traits[character].script_slot + 1];
    perform(world, state, character, {.verb = Verb::say, .text = script.lines[line]});
    line = (line + 1) % static_cast<int>(script.lines.size());
  }
  perform(world, state, character, next_action(world, state, character, script));
}

}  // namespace mcpworld
