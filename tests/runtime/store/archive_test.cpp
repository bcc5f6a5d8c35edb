// Listings, evaluation runs and merging.
#include "runtime/store/history.h"
#include "runtime/store/listing.h"
#include "runtime/store/merge.h"
#include "runtime/store/runs.h"
#include "tests/runtime/store/fixture.h"

namespace mcpworld::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Listing = StoreFile;
using Merge = StoreFile;

std::vector<int64_t> numbers(const std::vector<EpisodeSummary>& episodes) {
  std::vector<int64_t> found;
  found.reserve(episodes.size());
  for (const EpisodeSummary& episode : episodes) found.push_back(episode.number);
  return found;
}

std::vector<int64_t> counts(const MergeReport& report) {
  return {report.worlds, report.episodes, report.advanced, report.diverged, report.runs, report.tasks};
}

Task start(Store& store, const std::string& key) {
  const WorldRecord record = corridor();
  add_world(store, record);
  return start_task(store, "trial", {.key = key, .family = "carry", .world = record.id});
}

TEST_F(Listing, PagesFiltersAndPrefixes) {
  Store store;
  const WorldRecord other = corridor("'prompt': 'A Long Hall'");
  for (int i = 0; i < 3; ++i) begin(store, corridor());
  const Seat seat = begin(store, other);
  play(store, seat, {kRight, kRight, action_on(Verb::pick, 1)});

  EXPECT_THAT(numbers(list_episodes(store, {.limit = 3})), ElementsAre(4, 3, 2));
  EXPECT_THAT(numbers(list_episodes(store, {.limit = 3, .before = 2})), ElementsAre(1));
  EXPECT_THAT(numbers(list_episodes(store, {}, {.world = other.id})), ElementsAre(4));
  EXPECT_THAT(numbers(list_episodes(store, {}, {.status = Status::running})), ElementsAre(3, 2, 1));
  ASSERT_EQ(list_worlds(store, {}, "long h").size(), 1);
  EXPECT_THAT(list_worlds(store, {}, "%"), IsEmpty());
  EXPECT_EQ(find_world_id(store, other.id.substr(0, 6)), other.id);
  EXPECT_EQ(find_world_id(store, other.id.substr(0, kMinIdPrefix - 1)), std::nullopt);
  EXPECT_EQ(find_episode_handle(store, seat.handle.substr(0, 12)), seat.handle);

  WorldRecord twin = other;
  twin.id = other.id.substr(0, 6) + "zzzz";
  add_world(store, twin);
  EXPECT_THAT(error_of([&] { find_world_id(store, other.id.substr(0, 6)); }), HasSubstr("several"));
}

TEST_F(Listing, AWatcherLearnsWhatAnyProcessHasPlayed) {
  const auto watcher = open();
  const Seat old = begin(*watcher, corridor());
  begin(*watcher, corridor());
  sql(path_, "UPDATE episodes SET active_at = 5");
  const int64_t mark = change_mark(*watcher);
  EXPECT_EQ(change_mark(*watcher), mark);
  EXPECT_THAT(episodes_active_since(*watcher, 6), IsEmpty());

  play(*open(), old, {kRight});
  const int64_t later = change_mark(*watcher);
  EXPECT_NE(later, mark);
  EXPECT_THAT(numbers(episodes_active_since(*watcher, 6)), ElementsAre(1));
  count_malformed_call(*watcher, old);
  EXPECT_NE(change_mark(*watcher), later);
  EXPECT_EQ(summarize_episode(*watcher, old).malformed, 1);
}

TEST(Runs, ResumingCountsNoTaskTwiceAndOnlyAProviderFailureIsTriedAgain) {
  Store store;
  EXPECT_THAT(error_of([&] { start(store, "a"); }), HasSubstr("unknown run"));
  EXPECT_TRUE(open_run(store, "trial", R"({"model":"m","jobs":1})"));
  EXPECT_FALSE(open_run(store, "trial", R"({"jobs":1,"model":"m"})"));
  EXPECT_THAT(error_of([&] { open_run(store, "trial", R"({"model":"n","jobs":1})"); }),
              HasSubstr("differs in \"model\";"));

  const Task first = start(store, "a");
  EXPECT_EQ(start(store, "a").episode, first.episode);
  EXPECT_TRUE(finish_task(store, "trial", "a", first.episode, kProviderFailure, ""));
  EXPECT_EQ(read_run(store, "trial").finished, 0);
  const Task second = start(store, "a");
  EXPECT_NE(second.episode, first.episode);
  EXPECT_EQ(second.attempts, 2);
  EXPECT_FALSE(finish_task(store, "trial", "a", first.episode, "won", ""));
  EXPECT_TRUE(finish_task(store, "trial", "a", second.episode, "gave_up", R"({"calls": 3})"));
  EXPECT_FALSE(finish_task(store, "trial", "a", second.episode, "won", ""));
  EXPECT_EQ(start(store, "a").metrics, R"({"calls":3})");

  start(store, "b");
  const RunSummary run = read_run(store, "trial");
  EXPECT_THAT((std::vector{run.tasks, run.finished, run.won}), ElementsAre(2, 1, 0));
  EXPECT_EQ(read_tasks(store, "trial", "a").size(), 1);
  EXPECT_THAT(numbers(list_episodes(store, {}, {.run = "trial"})), ElementsAre(3, 2));
}

TEST_F(Merge, JoinsShardsAndChangesNothingWhenRepeated) {
  const auto all = open();
  open_run(*all, "trial", "{}");
  const Task unfinished = start(*all, "a");

  Store shard;
  open_run(shard, "trial", "{}");
  const Task finished = start(shard, "a");
  finish_task(shard, "trial", "a", finished.episode, "gave_up", "");
  start(shard, "b");
  const std::vector<Seat> seats = begin_seats(shard, pair_world());
  const Note note{.text = "hello"};
  shard.play(seats[0], {{&kRight, 1}, std::nullopt, {&note, 1}});

  EXPECT_THAT(counts(merge_stores(*all, shard)), ElementsAre(1, 3, 0, 0, 0, 2));
  EXPECT_THAT(counts(merge_stores(*all, shard)), ElementsAre(0, 0, 0, 0, 0, 0));
  EXPECT_THAT(counts(merge_stores(*all, *open(Access::read))), ElementsAre(0, 0, 0, 0, 0, 0));
  EXPECT_EQ(read_tasks(*all, "trial")[0].episode, finished.episode);
  EXPECT_TRUE(all->find(unfinished.episode));

  const Seat bob = all->open(seats[1].handle);
  EXPECT_EQ(read_notes(*all, bob).at(0).text, "hello");
  EXPECT_EQ(play(*all, bob, {kWait}).after->state.status, Status::won);
  EXPECT_THAT(faults_of(*all), IsEmpty());
}

TEST_F(Merge, KeepsTheCopyThatGotFurtherAndBothOfTwoThatParted) {
  const auto ours = open();
  const Seat seat = begin(*ours, corridor());
  play(*ours, seat, {kRight});
  Store theirs;
  merge_stores(theirs, *ours);
  const Seat copy = theirs.open(seat.handle);

  play(theirs, copy, {kRight, kLeft});
  EXPECT_THAT(counts(merge_stores(theirs, *ours)), ElementsAre(0, 0, 0, 0, 0, 0));
  EXPECT_THAT(counts(merge_stores(*ours, theirs)), ElementsAre(0, 0, 1, 0, 0, 0));
  EXPECT_EQ(ours->snapshot(seat)->state.tick, 3);

  play(*ours, seat, {kLeft});
  play(theirs, copy, {kRight});
  EXPECT_THAT(counts(merge_stores(*ours, theirs)), ElementsAre(0, 1, 0, 1, 0, 0));
  play(theirs, copy, {action_on(Verb::pick, 1)});
  EXPECT_THAT(counts(merge_stores(*ours, theirs)), ElementsAre(0, 0, 1, 0, 0, 0));
  EXPECT_THAT(sql(path_, "SELECT status, tick FROM episodes"), ElementsAre("running|4", "won|5"));
  EXPECT_THAT(faults_of(*ours), IsEmpty());
}

TEST_F(Merge, NeverMixesRunsOfOneNameAndDifferentConfigurations) {
  Store ours;
  Store theirs;
  open_run(ours, "trial", R"({"model":"a"})");
  open_run(theirs, "trial", R"({"model":"b"})");
  start(theirs, "a");
  const std::string renamed = merge_stores(ours, theirs).renamed_runs.at(0);
  EXPECT_EQ(read_run(ours, "trial").tasks, 0);
  EXPECT_EQ(read_run(ours, renamed).tasks, 1);
  EXPECT_THAT(counts(merge_stores(ours, theirs)), ElementsAre(0, 0, 0, 0, 0, 0));
}

}  // namespace
}  // namespace mcpworld::test
