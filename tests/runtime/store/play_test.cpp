#include <fmt/format.h>

#include <future>
#include <set>

#include "runtime/store/cache.h"
#include "runtime/store/history.h"
#include "runtime/store/listing.h"
#include "runtime/world/step.h"
#include "tests/runtime/store/fixture.h"

namespace mcpworld::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Play = StoreFile;
using Rounds = StoreFile;

std::vector<std::string> entity_rows(const World& world, const State& state) {
  std::vector<std::string> rows;
  for (const EntityState& entity : state.entities) {
    rows.push_back(
        fmt::format("{}|{}|{}|{:d}|{}", world.spec.entities[rows.size()].id,
                    entity.pos == kNowhere ? "|" : fmt::format("{}|{}", entity.pos.x, entity.pos.y),
                    entity.is(kHeld) ? world.entity(entity.parent).id : "", entity.is(kOpen), entity.health));
  }
  return rows;
}

// One store plays; a second, which shares only the file, must always see what the rules alone give.
TEST_F(Play, AnotherProcessSeesExactlyTheStateThatTheRulesGive) {
  const auto player = open();
  const auto watcher = open(Access::read);
  Rng rng(1);
  for (const std::string& name : example_names()) {
    SCOPED_TRACE(name);
    WorldRecord record = make_world_record(example_world(name), {}, false);
    record.proved = false;
    std::vector<Seat> seats = begin_seats(*player, record);
    const World& world = *seats[0].world;
    const Seat watched = watcher->open(seats[0].handle);
    std::vector<State> states{world.start};
    while (states.size() < 150 && states.back().status == Status::running) {
      State state = states.back();
      std::vector<Action> actions(seats.size());
      rng.shuffle(seats);
      for (const Seat& seat : seats) {
        actions[seat.agent] = random_action(world, rng);
        if (state.agents[seat.agent].status == Status::running) play(*player, seat, {actions[seat.agent]});
      }
      play_round(world, state, actions);
      ASSERT_TRUE(watcher->snapshot(watched)->state == state) << "at tick " << state.tick;
      states.push_back(state);
    }
    EXPECT_THAT(
        sql(path_, "SELECT entity, x, y, held_by, is_open, health FROM entity_state WHERE episode = " +
                       std::to_string(watched.episode)),
        testing::UnorderedElementsAreArray(entity_rows(world, states.back())));
    const int tick = rng.below(static_cast<int>(states.size()));
    EXPECT_TRUE(replay_episode(*watcher, watched, tick) == states[tick]);
    const Seat fork = watcher->open(fork_episode(*player, seats[0], tick).handle);
    EXPECT_TRUE(watcher->snapshot(fork)->state == states[tick]);
  }
  EXPECT_THAT(faults_of(*watcher), IsEmpty());
}

TEST_F(Play, AListStopsAtARefusalOrTheEndAndAnEndedEpisodeNeverChanges) {
  Store store;
  const Seat seat = begin(store, corridor());
  EXPECT_EQ(play(store, seat, {kRight, kUp, kRight}).count, 2);
  const Played won = play(store, seat, {kRight, action_on(Verb::pick, 1), kLeft});
  EXPECT_EQ(won.count, 2);
  EXPECT_EQ(won.after->state.status, Status::won);
  EXPECT_THAT(error_of([&] { play(store, seat, {kLeft}); }), HasSubstr("has ended (won)"));
  const EpisodeSummary summary = summarize_episode(store, seat);
  EXPECT_EQ(summary.tick, 4);
  EXPECT_EQ(summary.refused, 1);
  EXPECT_THAT(error_of([&] { replay_episode(store, seat, 5); }), HasSubstr("from 0 to 4"));
  EXPECT_THAT(error_of([&] { store.open(seat.handle.substr(1)); }), HasSubstr("unknown episode"));
}

TEST_F(Play, AResentCallGetsItsResultAgainAndIsNotAppliedTwice) {
  const auto store = open();
  const Seat seat = begin(*store, corridor());
  const Played first = play(*store, seat, {kRight, kUp, kRight}, 0);
  play(*store, seat, {kRight, action_on(Verb::pick, 1)}, 2);

  const Played again = play(*open(), seat, {kRight, kUp, kRight}, 0);
  EXPECT_TRUE(again.repeated);
  EXPECT_EQ(again.count, first.count);
  EXPECT_TRUE(again.after->state == first.after->state);
  EXPECT_EQ(play(*store, seat, {action_on(Verb::pick, 1)}, 3).after->state.status, Status::won);
  EXPECT_THAT(error_of([&] { play(*store, seat, {kLeft}, 0); }), HasSubstr("meant for tick 0"));
  EXPECT_THAT(error_of([&] { play(*store, seat, {kLeft}, 9); }), HasSubstr("is at tick 4"));
  EXPECT_EQ(store->snapshot(seat)->state.tick, 4);
}

TEST_F(Play, ResendingDoesNotTellAHiddenThingFromOneThatIsNotThere) {
  Store store;
  const Seat seat = begin(store, corridor());
  play(store, seat, {action_on(Verb::pick, kUnknownEntity)}, 0);
  EXPECT_TRUE(play(store, seat, {action_on(Verb::pick, seat.world->find("key"))}, 0).repeated);
}

TEST_F(Play, ThreadsAndProcessesLoseNoUpdateAndOneFailureUndoesNoOther) {
  constexpr int kThreads = 8;
  constexpr int kActions = 100;
  const std::array<std::unique_ptr<Store>, 2> stores{open(), open()};
  const WorldRecord record = corridor("'max_steps': 10000");
  const Seat shared = begin(*stores[0], record);
  const Seat ended = begin(*stores[0], record);
  play(*stores[0], ended, {kRight, kRight, action_on(Verb::pick, 1)});

  std::vector<std::future<std::vector<int>>> workers;
  workers.reserve(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    workers.push_back(std::async(std::launch::async, [&, &store = *stores[thread % 2]] {
      std::vector<int> ticks;
      for (int i = 0; i < kActions; ++i) {
        ticks.push_back(play(store, shared, {i % 2 == 0 ? kRight : kLeft}).after->state.tick);
        EXPECT_GE(store.snapshot(shared)->state.tick, ticks.back());
        EXPECT_THROW(play(store, ended, {kLeft}), InputError);
      }
      return ticks;
    }));
  }
  std::set<int> answered;
  for (auto& worker : workers) {
    for (const int tick : worker.get()) answered.insert(tick);
  }
  EXPECT_EQ(answered.size(), kThreads * kActions);
  EXPECT_EQ(stores[1]->snapshot(shared)->state.tick, kThreads * kActions);
  EXPECT_THAT(faults_of(*stores[0]), IsEmpty());
}

TEST_F(Play, NotesAreBoundedButTheirTokensAllCount) {
  Store store;
  const Seat seat = begin(store, corridor());
  std::string text = "x";
  while (text.size() < 2 * kMaxNoteBytes) text += "é";
  const std::vector<Note> notes = parse_notes(
      Json::parse(R"([7, {"text":")" + text + R"(", "calls":["a",1,"b"], "input_tokens":-4, "model":[]}])"));
  play(store, seat, {kRight});
  store.play(seat, {{&kRight, 1}, std::nullopt, notes});
  const std::vector<Note> flood(kMaxNotesPerCall, {.output_tokens = 1});
  const int calls = kMaxNotesPerEpisode / kMaxNotesPerCall + 5;
  for (int call = 0; call < calls; ++call) add_notes(store, seat, flood);

  const std::vector<Note> kept = read_notes(store, seat);
  ASSERT_EQ(kept.size(), kMaxNotesPerEpisode);
  EXPECT_EQ(kept[0].text, text.substr(0, kMaxNoteBytes - 1));
  EXPECT_EQ(kept[0].calls, "a\nb");
  EXPECT_EQ(kept[0].input_tokens, 0);
  EXPECT_EQ(kept[0].tick, 1);
  int64_t tokens = 0;
  for (const Note& note : kept) tokens += note.output_tokens;
  EXPECT_EQ(tokens, calls * kMaxNotesPerCall);
}

TEST_F(Play, AnEpisodeKeepsItsStepLimitWhenABetterProofArrives) {
  const WorldRecord best = corridor();
  const World world = world_of(best);
  Plan slow(60, kWait);
  for (const Action& action : plan_of(best, world)) slow.push_back(action);
  const std::string handle = begin(*open(), make_world_record(world, slow, false)).handle;
  EXPECT_FALSE(add_world(*open(), best));
  add_world(*open(), make_world_record(world, slow, false));

  const auto store = open();
  EXPECT_EQ(read_world_record(*store, best.id).plan, best.plan);
  EXPECT_EQ(store->open(handle).world->max_steps, 3 * 63);
  EXPECT_EQ(store->world(best.id)->max_steps, 4 * 7 * 3);
}

TEST_F(Rounds, AChoiceOutlivesItsProcessAndTheLastOnePlaysTheRound) {
  const std::vector<Seat> seats = begin_seats(*open(), pair_world());
  EXPECT_TRUE(play(*open(), seats[0], {kRight}, 0).pending);

  const auto store = open();
  EXPECT_TRUE(play(*store, seats[0], {kRight}, 0).repeated);
  EXPECT_THAT(error_of([&] { play(*store, seats[0], {kLeft}); }), HasSubstr("already chosen"));
  const Seat whole = store->open(episode_handles(*store, seats[0]).handle);
  EXPECT_THAT(error_of([&] { play(*store, whole, {kLeft}); }), HasSubstr("seat's handle"));
  const Played last = play(*store, seats[1], {kWait});
  EXPECT_FALSE(last.pending);
  EXPECT_EQ(last.after->state.status, Status::won);
  EXPECT_THAT(sql(path_, "SELECT count(*) FROM choices"), ElementsAre("0"));
}

TEST_F(Rounds, AWaitNoticesAnotherProcessATimeLimitAndCancellation) {
  const auto store = open();
  const std::vector<Seat> seats = begin_seats(*store, pair_world());
  play(*store, seats[0], {kLeft});
  EXPECT_EQ(store->wait_past(seats[0], 0, 0.01)->state.tick, 0);
  const std::atomic<bool> cancelled = true;
  EXPECT_THROW(store->wait_past(seats[0], 0, 600, CancelToken(cancelled)), Cancelled);

  auto waiting = std::async(std::launch::async, [&] { return store->wait_past(seats[0], 0, 600); });
  play(*open(), seats[1], {kLeft});
  EXPECT_EQ(waiting.get()->state.tick, 1);
}

TEST_F(Rounds, ATimeOutMakesAbsentSeatsWaitButPlaysNoEmptyRound) {
  const auto store = open();
  const std::vector<Seat> seats = begin_seats(*store, pair_world("'round_seconds': 0.1"));
  play(*store, seats[0], {kLeft});
  EXPECT_EQ(store->wait_past(seats[0], 0, 600)->state.tick, 1);
  EXPECT_EQ(store->wait_past(seats[0], 1, 0.25)->state.tick, 1);
  EXPECT_THAT(sql(path_, "SELECT agent, tool, absent FROM trajectory"),
              ElementsAre("ann|move|0", "bob|wait|1"));
  EXPECT_THAT(error_of([&] { play(*store, seats[1], {kWait}, 0); }), HasSubstr("meant for tick 0"));
}

TEST(Cache, ForgetsWhatWasUsedLongestAgo) {
  Cache<int, int> cache(20);
  cache.put(1, 100, 10);
  cache.put(2, 200, 10);
  cache.put(1, 101, 10);
  cache.put(3, 300, 10);
  EXPECT_EQ(cache.find(1), 101);
  EXPECT_EQ(cache.find(2), std::nullopt);
  cache.put(4, 400, 99);
  EXPECT_EQ(cache.find(4), 400);
  EXPECT_EQ(cache.find(1), std::nullopt);
}

}  // namespace
}  // namespace mcpworld::test
