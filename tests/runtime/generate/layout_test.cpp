// Properties that hold for every layout and seed.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "runtime/base/rng.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/generate/quest/theme.h"
#include "runtime/verify/verify.h"
#include "runtime/world/step.h"
#include "tests/runtime/generate/worlds.h"

namespace mcpworld::test {
namespace {

TEST(Layouts, NoGateCanBeBypassed) {
  const std::pair<const char*, Mechanism> gates[] = {{"locked_door", Mechanism::lock},
                                                     {"door", Mechanism::door},
                                                     {"switch_door", Mechanism::lever},
                                                     {"drawbridge", Mechanism::bridge},
                                                     {"boulder", Mechanism::pushable}};
  for (const std::string_view layout : {"rooms", "maze", "cave", "outdoors", "river", "islands"}) {
    for (const auto& [gate, mechanism] : gates) {
      for (int count = 1; count <= 3; ++count) {
        EXPECT_EQ(needed_gates(world_of(gated(layout, gate, count), count), mechanism), count)
            << layout << " " << gate;
      }
    }
  }
}

TEST(Layouts, AStandingBridgeIsStraightAndTheOnlyWayOver) {
  for (const std::string_view layout : {"rooms", "maze", "cave", "outdoors", "river", "islands"}) {
    for (uint64_t seed = 0; seed < 10; ++seed) {
      Spec spec = world_of(gated(layout, "bridge"), seed).spec();
      for (int cell = 0; cell < spec.bounds().area(); ++cell) {
        const Pos pos = spec.bounds().pos(cell);
        if (spec.tile_at(pos).name != "bridge") continue;
        const auto safe = [&](Dir dir) { return spec.tile_at(ahead(pos, dir)).safe(); };
        EXPECT_TRUE(safe(Dir::east) == safe(Dir::west) && safe(Dir::north) == safe(Dir::south) &&
                    safe(Dir::east) != safe(Dir::north))
            << layout << " " << seed;
      }
      std::ranges::find(spec.legend, "bridge", &Tile::name)->walkable = false;
      EXPECT_EQ(verify(spec).solution.verdict, Verdict::no) << layout << " " << seed;
    }
  }
}

TEST(Layouts, AHazardCostsADetour) {
  for (const std::string_view layout : {"rooms", "maze", "cave", "outdoors"}) {
    for (uint64_t seed = 0; seed < 10; ++seed) {
      const Generated made = world_of(gated(layout, "hazard"), seed);
      Spec harmless = made.spec();
      for (Tile& tile : harmless.legend) tile.deadly = false;
      EXPECT_LT(verify(harmless).solution.rounds, made.report.solution.rounds) << layout << " " << seed;
    }
  }
}

TEST(Layouts, SizeAndLengthAreKept) {
  for (const std::string_view layout : kLayoutNames) {
    const Generated made = world_of(
        fmt::format("{{'layout':'{}','width':24,'height':17,'min_steps':40,'max_steps':60}}", layout));
    EXPECT_EQ(made.spec().bounds(), (Rect{{}, 24, 17}));
    EXPECT_THAT(made.report.solution.rounds, testing::AllOf(testing::Ge(40), testing::Le(60))) << layout;
  }
  const Generated large = world_of("{'width':128,'height':128,'gates':[{'kind':'locked_door','count':10}]}");
  EXPECT_EQ(needed_gates(large, Mechanism::lock), 10);
}

TEST(Layouts, DifficultyIsWhatTheVerifierMeasures) {
  for (uint64_t seed = 0; seed < 3; ++seed) {
    for (const Difficulty level :
         {Difficulty::easy, Difficulty::medium, Difficulty::hard, Difficulty::expert}) {
      const Generated made = generate({.difficulty = level}, seed);
      EXPECT_EQ(kGradeNames[static_cast<int>(made.report.difficulty->grade)], name_of(level)) << seed;
      if (level != Difficulty::expert) continue;
      const std::vector<EntitySpec>& entities = made.spec().entities;
      EXPECT_GE(made.report.solution.rounds, 150);
      EXPECT_EQ(entities[0].capacity, 1);
      EXPECT_TRUE(std::ranges::any_of(entities, [](const EntitySpec& e) { return e.has(kPushable); }));
      EXPECT_TRUE(std::ranges::any_of(entities, [](const EntitySpec& e) { return !e.controls.empty(); }));
      EXPECT_TRUE(std::ranges::any_of(entities, [&](const EntitySpec& e) {
        return e.parent != kNoEntity && entities[e.parent].parent != kNoEntity;
      }));
    }
  }
}

TEST(Layouts, MapsDifferFromSeedToSeed) {
  for (const char* json : {"{'rooms':1,'facing':true,'steps':[{'verb':'take','thing':'key'}]}",
                           "{'gates':[{'kind':'locked_door'}]}"}) {
    std::set<std::vector<TileId>> maps;
    for (uint64_t seed = 0; seed < 500; ++seed) maps.insert(world_of(json, seed).spec().tiles);
    EXPECT_GE(maps.size(), 490) << json;
  }
}

TEST(Layouts, EachThemeHasItsStapleAndMapsOfItsOwn) {
  std::set<std::vector<bool>> shapes;
  for (const Theme& theme : themes()) {
    const Generated made = generate({.theme = std::string(theme.name), .width = 24, .height = 16}, 1);
    const Spec& spec = made.spec();
    std::vector<bool> shape;
    for (const TileId tile : spec.tiles) shape.push_back(spec.legend[tile].walkable);
    EXPECT_TRUE(shapes.insert(shape).second) << theme.name;
    if (!theme.staple.empty()) {
      EXPECT_GT(std::ranges::count(spec.entities, theme.staple, &EntitySpec::asset), 1) << theme.name;
    }
  }
}

TEST(Layouts, AQuestMayEndAtWhatItPushed) {
  const Brief brief{.theme = "meadow",
                    .steps = {{StepVerb::push_onto, "crate", "target"}, {StepVerb::go_to, "crate"}}};
  for (uint64_t seed = 0; seed < 20; ++seed) EXPECT_TRUE(generate(brief, seed).report.valid());
}

TEST(Layouts, AThingMayEndOnOrBesideTheContainerThatItStartsIn) {
  for (const StepVerb verb : {StepVerb::put_on, StepVerb::put_next_to}) {
    const Brief brief{.things = {{.name = "gem", .inside = "crate"}}, .steps = {{verb, "gem", "crate"}}};
    for (uint64_t seed = 0; seed < 10; ++seed) EXPECT_TRUE(generate(brief, seed).report.valid());
  }
}

TEST(Layouts, NoSeedGivesATrainingWorldAnEvaluationMap) {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    for (const Split split : {Split::training, Split::evaluation}) {
      EXPECT_EQ(split_of(generate({.rooms = 2}, seed, "", {}, split).spec()), split);
    }
  }
}

// Names are drawn with no regard to sense, so that a door is carried and a key is pushed.
Brief random_brief(Rng& rng) {
  constexpr const char* kNames[] = {"gem",   "key",     "red_key", "box",  "chest", "door",
                                    "lever", "boulder", "flag",    "tree", "quux"};
  const auto sometimes = [&](int chance, const auto& value) {
    return rng.percent(chance) ? value : decltype(value){};
  };
  const auto name = [&](int chance) { return sometimes(chance, std::string(rng.pick(kNames))); };
  const auto terrain = [&](int chance) { return sometimes(chance, rng.pick(catalog().terrains).name); };
  Brief made{.theme = sometimes(40, std::string(rng.pick(themes()).name)),
             .layout = sometimes(50, std::optional(static_cast<Layout>(rng.below(kLayoutNames.size())))),
             .terrains = {terrain(40)},
             .without = {terrain(10), name(5)},
             .width = sometimes(20, std::optional(rng.between(kMinBriefSide, 30))),
             .rooms = sometimes(10, std::optional(rng.between(1, 9))),
             .heroes = {sometimes(10, std::string("ann")), sometimes(20, std::string("bob"))},
             .objective = sometimes(30, static_cast<Objective>(rng.below(3))),
             .avoid = {terrain(10), name(10)},
             .facing = rng.percent(25)};
  if (const std::string thing = name(60); !thing.empty()) {
    made.things.push_back(
        {thing, "", "", rng.below(3), name(30), name(20), terrain(20), rng.percent(15), name(5)});
  }
  for (int count = rng.below(3); count > 0; --count) {
    made.gates.push_back({static_cast<Obstacle>(rng.below(kObstacleNames.size())), 1, name(15), name(20),
                          terrain(15), name(15)});
  }
  for (int count = rng.below(4); count > 0; --count) {
    made.steps.push_back({static_cast<StepVerb>(rng.below(kStepVerbNames.size())), name(100), name(100)});
  }
  return made;
}

TEST(Layouts, AnyBriefGivesAWorldThatItsPlanWinsOrARefusal) {
  constexpr int kBriefs = 300;
  int built = 0;
  for (uint64_t seed = 0; seed < kBriefs; ++seed) {
    Rng rng(seed);
    const Brief asked = random_brief(rng);
    try {
      const Generated made = generate(asked, seed);
      const World stored(read_stored_spec(write_spec(made.spec())), made.report.solution.rounds);
      EXPECT_EQ(replay(stored, made.report.solution.plan).status, Status::won) << brief_json(asked);
      ++built;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("; ")) << "no remedy for " << brief_json(asked);
    }
  }
  EXPECT_GT(built, kBriefs * 3 / 4);
}

}  // namespace
}  // namespace mcpworld::test
