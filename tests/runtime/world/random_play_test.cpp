// What must hold in every example world, whatever is played.
#include <gtest/gtest.h>

#include "runtime/world/view.h"
#include "tests/runtime/world/game.h"

namespace mcpworld::test {
namespace {

class RandomPlay : public testing::TestWithParam<std::string> {
 protected:
  // Calls `check(state)` after each round of several games, and replays each from its written calls.
  template <typename CheckState>
  void play(const World& world, const CheckState& check) {
    for (uint64_t seed = 0; seed < 6; ++seed) {
      Rng rng(seed);
      State state = world.start;
      Plan history;
      while (state.status == Status::running && state.tick < 150 && !HasFailure()) {
        for (size_t agent = 0; agent < world.agents.size(); ++agent)
          history.push_back(random_action(world, rng));
        play_round(world, state, std::span(history).last(world.agents.size()));
        check(state);
      }
      JsonWriter calls;
      write_plan(calls, world, history);
      EXPECT_EQ(replay(world, read_plan(world, Json::parse(calls.str()))), state);
    }
  }
};

TEST_P(RandomPlay, EveryThingIsInExactlyOnePlace) {
  const World world = example_world(GetParam());
  play(world, [&](const State& state) {
    for (const EntityState& entity : state.entities) {
      ASSERT_EQ(int{entity.pos != kNowhere} + int{entity.parent != kNoEntity} + int{entity.is(kGone)}, 1);
    }
    for (const EntityId agent : world.agents) {
      ASSERT_LE(held_by(world, state, agent).size(), world.entity(agent).capacity);
      ASSERT_TRUE(state.entities[agent].is(kGone) ||
                  tile_at(world, state, state.entities[agent].pos).walkable);
    }
  });
}

TEST_P(RandomPlay, ReachImpliesSightAndSightAgreesWithTheView) {
  for (const Sight sight :
       {Sight{}, Sight{SightKind::cone, 5}, Sight{SightKind::square, 0}, Sight{SightKind::square, 2}}) {
    Spec spec = example_world(GetParam()).spec;
    spec.sight = sight;
    const World world(spec);
    const EntityId viewer = world.agents[0];
    play(world, [&](const State& state) {
      const View view = look(world, state, viewer);
      std::vector<View> views;
      look_all(world, state, views);
      for (const View& together : views) {
        const View alone = look(world, state, together.viewer);
        ASSERT_EQ(together.tiles, alone.tiles);
        ASSERT_TRUE(
            std::ranges::equal(together.entities, alone.entities, {}, &SeenEntity::id, &SeenEntity::id));
      }
      for (size_t index = 0; index < state.entities.size(); ++index) {
        const auto id = static_cast<EntityId>(index);
        ASSERT_EQ(can_see(world, state, viewer, id), view.find(id) != nullptr);
        ASSERT_TRUE(view.find(id) != nullptr || state.entities[viewer].is(kGone) ||
                    !in_reach(world, state, viewer, id));
      }
    });
  }
}

TEST_P(RandomPlay, WithFullSightWhatIsOfferedWorksAndEachRefusalHasWords) {
  Spec spec = example_world(GetParam()).spec;
  spec.sight = {};
  const World world(spec);
  play(world, [&](const State& state) {
    for (const Action& action : available_actions(world, state, 0, look(world, state, world.agents[0]))) {
      ASSERT_TRUE(judge(world, state, world.agents[0], action).ok()) << describe(spec, action);
    }
    ASSERT_EQ(explain_refusal(world, state, 0, state.agents[0].last).empty(), state.agents[0].last.ok());
  });
}

INSTANTIATE_TEST_SUITE_P(Examples, RandomPlay, testing::ValuesIn(example_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace mcpworld::test
