#include "runtime/store/resent.h"

#include <fmt/format.h>

#include "runtime/store/episode_rows.h"
#include "runtime/world/step.h"
#include "runtime/world/view.h"

namespace mcpworld {
namespace {

// Ids that the agent cannot see all count as one. Otherwise sending `pick ghost` again as
// `pick secret_key` would tell whether there is such a key.
Action as_known_to(const Seat& seat, const State& state, Action action) {
  const World& world = *seat.world;
  const auto mask = [&](auto& id) {
    if (id >= 0 && !can_see(world, state, world.agents[seat.agent], static_cast<EntityId>(id)))
      id = kUnknownEntity;
  };
  mask(action.target);
  mask(action.item);
  for (size_t index = 0; index < action.arguments.size(); ++index) {
    if (action.verb == Verb::say ||
        world.spec.actions[action.custom].parameters[index].kind == ParameterKind::entity) {
      mask(action.arguments[index].value);
    }
  }
  return action;
}

bool same_call(const Seat& seat, const State& state, const Action& a, const Action& b) {
  return a.verb == b.verb && arguments_column(*seat.world, as_known_to(seat, state, a)) ==
                                 arguments_column(*seat.world, as_known_to(seat, state, b));
}

[[noreturn]] void throw_out_of_step(int expected, int tick) {
  throw InputError(
      fmt::format("this call was meant for tick {}, but the episode is at tick {}, and nothing was done; "
                  "observe, then choose again",
                  expected, tick));
}

}  // namespace

Played answer_again(Store& store, const Seat& seat, const Turn& turn, const SnapshotPtr& now) {
  const World& world = *seat.world;
  const int tick = now->state.tick;
  const int expected = turn.expected_tick.value_or(tick);
  if (expected == tick) {
    if (turn.expected_tick && same_call(seat, now->state, *now->choices[seat.agent], turn.actions[0])) {
      return {.before = now, .after = now, .count = 1, .pending = true, .repeated = true};
    }
    throw InputError(
        "you have already chosen for this round, and that choice stands; call observe with "
        "wait_seconds to wait until the others have chosen");
  }
  if (expected < 0 || expected > tick) throw_out_of_step(expected, tick);

  Played played{.before = std::make_shared<const Snapshot>(Snapshot{replay_episode(store, seat, expected)}),
                .repeated = true};
  State state = played.before->state;
  for (const Round& round :
       read_rounds(store, seat, expected, expected + static_cast<int>(turn.actions.size()))) {
    const bool made = round.has(seat.agent) && !round.was_absent(seat.agent);
    if (!made || !same_call(seat, state, round.actions[seat.agent], turn.actions[played.count])) break;
    play_round(world, state, round.actions);
    if (++played.count == turn.actions.size() || stops_a_turn(state.agents[seat.agent])) {
      played.after = std::make_shared<const Snapshot>(Snapshot{std::move(state)});
      return played;
    }
  }
  throw_out_of_step(expected, tick);
}

}  // namespace mcpworld
