// The runtime in process. A rate is items a second.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "runtime/base/digest.h"
#include "runtime/base/file.h"
#include "runtime/formats/sokoban.h"
#include "runtime/verify/solve.h"
#include "runtime/world/step.h"
#include "runtime/world/view.h"
#include "tests/bench/worlds.h"
#include "tests/support/paths.h"
#include "tests/support/sketch.h"
#include "tools/results/observation.h"

namespace mcpworld::test {
namespace {

// Plays random actions, refused ones included, calling `after(state)` each round. An episode that
// ends is begun again.
template <typename After>
void play(benchmark::State& bench, const World& world, const After& after) {
  constexpr size_t kRounds = 4096;
  const size_t seats = world.agents.size();
  Rng rng(random_seed());
  Plan actions;
  while (actions.size() < kRounds * seats) {
    Action action = random_action(world, rng);
    if (action.verb <= Verb::toggle) actions.push_back(std::move(action));
  }
  State state = world.start;
  size_t round = 0;
  for ([[maybe_unused]] const auto iteration : bench) {
    play_round(world, state, std::span(actions).subspan(round++ % kRounds * seats, seats));
    after(state);
    if (state.status != Status::running) state = world.start;
  }
  bench.SetItemsProcessed(bench.iterations());
}

void play_and_look(benchmark::State& bench, const World& world) {
  std::vector<View> views;
  play(bench, world, [&](const State& state) {
    look_all(world, state, views);
    benchmark::DoNotOptimize(views);
  });
}

void step_grid(benchmark::State& bench) {
  play(bench, example_world("gem_in_crate"), [](const State&) {});
}
void step_facing(benchmark::State& bench) {
  play(bench, example_world("boxed_key"), [](const State&) {});
}
void step_256x256(benchmark::State& bench) {
  play(bench, World(strewn_room(256, 256, 999, random_seed())), [](const State&) {});
}
void step_with_cone(benchmark::State& bench) { play_and_look(bench, example_world("boxed_key")); }
void impostor_round_with_views(benchmark::State& bench) { play_and_look(bench, example_world("impostor")); }
void crowd_round_with_views(benchmark::State& bench) {
  play_and_look(bench, World(crowd(static_cast<int>(bench.range()), random_seed())));
}

// With each agent's whole observation written out as a model would read it.
void impostor_round_with_texts(benchmark::State& bench) {
  const World world = example_world("impostor");
  play(bench, world, [&](const State& state) {
    for (int agent = 0; agent < std::ssize(world.agents); ++agent) {
      benchmark::DoNotOptimize(tools::observation_text(tools::Observation({world, state, agent})));
    }
  });
}

void boxoban_hard_shortest_plan(benchmark::State& bench) {
  const std::optional<std::string> path = case_file("boxoban-hard.txt");
  if (!path) return bench.SkipWithError("needs boxoban-hard.txt in the folder MCP_WORLD_CASES");
  std::vector<double> times;
  for ([[maybe_unused]] const auto iteration : bench) {
    for (const SokobanLevel& level : split_sokoban(read_text_file(*path))) {
      const auto start = std::chrono::steady_clock::now();
      const World world(read_sokoban(level).spec);
      if (!solve(world, world.start).optimal)
        return bench.SkipWithError("a level got no proved shortest plan");
      times.push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
  }
  std::ranges::sort(times);
  bench.counters["median_ms"] = times[times.size() / 2];
  bench.counters["slowest_ms"] = times.back();
}

BENCHMARK(step_grid);
BENCHMARK(step_facing);
BENCHMARK(step_256x256);
BENCHMARK(step_with_cone);
BENCHMARK(impostor_round_with_views);
BENCHMARK(impostor_round_with_texts);
BENCHMARK(crowd_round_with_views)->Arg(6)->Arg(16)->Arg(32)->Arg(64);
BENCHMARK(boxoban_hard_shortest_plan)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace mcpworld::test
