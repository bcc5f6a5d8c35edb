#include <sqlite3.h>

#include <filesystem>
#include <future>
#include <map>

#include "runtime/base/file.h"
#include "runtime/store/database.h"
#include "runtime/store/listing.h"
#include "runtime/store/runs.h"
#include "tests/runtime/store/fixture.h"

namespace mcpworld::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class File : public StoreFile {
 protected:
  std::map<std::string, std::string> folder_contents() const {
    std::map<std::string, std::string> contents;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_.path())) {
      contents[entry.path().filename()] = read_file(entry.path());
    }
    return contents;
  }

  void expect_refused_untouched(const std::string& cause) {
    const auto before = folder_contents();
    for (const Access access : {Access::write, Access::read}) {
      EXPECT_THAT(error_of([&] { open(access); }), testing::AllOf(HasSubstr(cause), HasSubstr(path_)));
      EXPECT_TRUE(folder_contents() == before);
    }
  }

  // Leaves the file and its log as a program that was killed would.
  void copy_with_log(const std::string& from, const std::string& statements) {
    Connection other(from, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    other.run_script(statements);
    fs::copy(from, path_);
    fs::copy(from + "-wal", path_ + "-wal");
  }
};

TEST_F(File, WhatIsNotOursIsLeftUntouched) {
  for (const std::string& bytes : {std::string("x"), std::string("my notes\n"), std::string(5000, '\0')}) {
    write_file(path_, bytes);
    expect_refused_untouched("not an mcp-world database");
  }
  fs::remove(path_);
  sql(path_, "CREATE TABLE meta (a); PRAGMA user_version = 1");
  expect_refused_untouched("not an mcp-world database");

  fs::remove(path_);
  const ScratchFolder other;
  copy_with_log(other.path("a.db"), "PRAGMA journal_mode = WAL; CREATE TABLE mail (a)");
  expect_refused_untouched("not an mcp-world database");
}

TEST_F(File, ANewerOneIsLeftUntouched) {
  open();
  sql(path_, "PRAGMA user_version = 2");
  expect_refused_untouched("newer mcp-world");

  fs::remove(path_);
  const ScratchFolder other;
  begin(*std::make_unique<Store>(StoreSettings{other.path("a.db")}), corridor());
  copy_with_log(other.path("a.db"), "PRAGMA user_version = 2");
  const auto before = folder_contents();
  EXPECT_THAT(error_of([&] { open(); }), HasSubstr("newer mcp-world"));
  for (const auto& [name, bytes] : before) EXPECT_TRUE(read_file(folder_.path(name)) == bytes) << name;
}

TEST_F(File, ManyMayCreateItAtOnceAndItIsPrivate) {
  for (int trial = 0; trial < 5; ++trial) {
    path_ = folder_.path(std::to_string(trial) + " ?#%.db");
    std::vector<std::future<void>> creators(6);
    for (auto& creator : creators)
      creator = std::async(std::launch::async, [&] { begin(*open(), corridor()); });
    for (auto& creator : creators) creator.get();
    const auto store = open();
    EXPECT_EQ(count_all(*store).episodes, 6);
    for (const char* suffix : {"", "-wal"}) {
      EXPECT_EQ(fs::status(path_ + suffix).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    }
  }
}

TEST_F(File, ReadingCreatesNothingAndAReadOnlyFileCanStillBeRead) {
  path_ = folder_.path("a ?#%.db");
  EXPECT_THAT(error_of([&] { open(Access::read); }), HasSubstr("no such database"));
  EXPECT_THAT(folder_contents(), IsEmpty());

  begin(*open(), corridor());
  fs::permissions(path_, fs::perms::owner_read);
  const auto before = folder_contents();
  EXPECT_THAT(error_of([&] { open(); }), HasSubstr("read-only"));
  EXPECT_EQ(list_episodes(*open(Access::read)).size(), 1);
  EXPECT_TRUE(folder_contents() == before);
}

TEST_F(File, AnActionThatFindsNoRoomLeavesNoTraceAndCanBeTriedAgain) {
  const auto store = open();
  const Seat seat = begin(*store, corridor("'max_steps': 10000"));
  const auto limit_pages = [&](const std::string& pages) {
    store->database().write(
        [&](Connection& connection) { connection.run_script("PRAGMA max_page_count = " + pages); });
  };
  limit_pages("1");
  int answered = 0;
  const auto play_on = [&] {
    for (;;) answered = play(*store, seat, {kRight, kLeft}).after->state.tick;
  };
  EXPECT_THAT(error_of(play_on), HasSubstr("disk is full"));
  EXPECT_EQ(store->snapshot(seat)->state.tick, answered);
  limit_pages("100000");
  EXPECT_EQ(play(*store, seat, {kRight}).after->state.tick, answered + 1);
  EXPECT_THAT(faults_of(*store), IsEmpty());
}

TEST_F(File, CheckFindsEachKindOfTampering) {
  const std::pair<const char*, const char*> cases[] = {
      {"UPDATE worlds SET spec = replace(spec, 'gem', 'gum')", "does not match its id"},
      {"UPDATE worlds SET plan = replace(plan, 'right', 'left')", "plan does not win"},
      {"UPDATE worlds SET plan = '['", "wrong length"},
      {"UPDATE worlds SET brief = '{'", "JSON"},
      {"DELETE FROM worlds", "refer to missing worlds"},
      {"UPDATE trajectory SET x = 5 WHERE tick = 2", "tick 2"},
      {"UPDATE trajectory SET tool = 'fly'", "cannot be read"},
      {"DELETE FROM trajectory WHERE tick = 1", "gap"},
      {"DELETE FROM trajectory WHERE tick = 3", "shorter"},
      {"UPDATE episodes SET tick = 2", "past its tick"},
      {"UPDATE episodes SET status = 'lost'", "its status"},
      {"UPDATE episodes SET reward = 1", "its reward"},
      {"UPDATE episodes SET agents = json_set(agents, '$.agent.pos[0]', 2)", "entity \"agent\""},
      {"UPDATE episodes SET agents = json_set(agents, '$.agent.pos[0]', 900)", "does not fit"},
      {"UPDATE changed_entities SET parent = 'gem' WHERE entity = 'gem'", "does not fit"},
      {"INSERT INTO changed_values VALUES (1, 'value', 70, 1)", "does not fit"},
      {"DROP TABLE changed_values", "no such table"},
  };
  for (const auto& [tampering, fault] : cases) {
    fs::remove(path_);
    {
      const auto store = open();
      play(*store, begin(*store, corridor()), {kRight, kRight, action_on(Verb::pick, 1)});
      ASSERT_THAT(faults_of(*store), IsEmpty());
    }
    sql(path_, tampering);
    EXPECT_THAT(faults_of(*open(Access::read)), Contains(HasSubstr(fault))) << tampering;
  }
}

// Version 0.1.0 wrote this file. Its running episodes each lack the last action of their world's plan.
TEST_F(File, OneFromTheFirstVersionStillOpensReplaysAndPlaysOn) {
  write_file(path_, read_file(source_path("tests/runtime/store/format_1.db")));
  const auto store = open();
  EXPECT_THAT(faults_of(*store), IsEmpty());
  EXPECT_EQ(read_run(*store, "trial").won, 1);
  EXPECT_EQ(read_notes(*store, store->open(list_episodes(*store).back().handle)).at(0).input_tokens, 120);

  const std::vector<EpisodeSummary> running = list_episodes(*store, {}, {.status = Status::running});
  ASSERT_EQ(running.size(), 4);
  for (const EpisodeSummary& episode : running) {
    const Handles handles = episode_handles(*store, store->open(episode.handle));
    const Seat seat = store->open(handles.seats.empty() ? handles.handle : handles.seats.back());
    const Plan plan = plan_of(read_world_record(*store, episode.world), *seat.world);
    EXPECT_EQ(play(*store, seat, {plan.back()}).after->state.status, Status::won) << episode.prompt;
  }
  EXPECT_THAT(faults_of(*store), IsEmpty());
}

TEST_F(File, TheViewsReadAsTheTablesOfOneGameWould) {
  const auto store = open();
  const Seat seat = begin(*store, corridor());
  begin(*store, corridor());
  play(*store, seat, {kUp});
  play(*store, seat, {kRight, kRight, action_on(Verb::pick, 1)});
  EXPECT_THAT(sql(path_, "SELECT count(*), sum(walkable) FROM map_tiles"), ElementsAre("21|5"));
  EXPECT_THAT(sql(path_, "SELECT symbol, tile FROM map_tiles WHERE x = 1 AND y = 1"), ElementsAre(".|floor"));
  EXPECT_THAT(sql(path_, "SELECT id, x, inside FROM entities"),
              ElementsAre("agent|1|", "gem|4|", "box|5|", "key||box"));
  EXPECT_THAT(
      sql(path_,
          "SELECT episode, x, held_by FROM entity_state WHERE entity IN ('agent', 'gem') ORDER BY 1, entity"),
      ElementsAre("1|3|", "1||agent", "2|1|", "2|4|"));
  EXPECT_THAT(sql(path_, "SELECT * FROM holding"), ElementsAre("1|agent|gem"));
  EXPECT_THAT(sql(path_, "SELECT \"check\", args FROM objective"), ElementsAre(R"(is_held|["gem"])"));
  EXPECT_THAT(
      sql(path_, "SELECT tool, arguments, ok, refusal, x FROM trajectory WHERE tick <= 2"),
      ElementsAre(R"(move|{"direction":"up"}|0|not_walkable|1)", R"(move|{"direction":"right"}|1||2)"));
  EXPECT_THAT(sql(path_, "SELECT key FROM meta"), ElementsAre("created_at", "created_by"));
}

}  // namespace
}  // namespace mcpworld::test
