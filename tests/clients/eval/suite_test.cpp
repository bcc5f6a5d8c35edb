#include "clients/play/eval/suite.h"

#include <gmock/gmock.h>

#include <set>

#include "clients/play/eval/runner.h"
#include "clients/play/eval/statistics.h"
#include "runtime/generate/brief_json.h"
#include "runtime/generate/generate.h"

namespace mcpworld::play {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string faults_of(const std::string& text) {
  try {
    read_suite(text, "mine.json");
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Suite, ListsEveryFaultWithItsPlace) {
  EXPECT_THAT(
      faults_of(R"({"groups":[
    {"brief":{"layout":"mase"},"cuont":2}, {"prompt":"a","spec":"b"}, {"prompt":"x","difficulty":"harsh"},
    {"prompt":"y","count":2,"worlds":["ab"]}, {"prompt":"z","count":5}, {"prompt":"z","seed":4}, {"prompt":" "}, 7]})"),
      AllOf(HasSubstr("mine.json"), HasSubstr("groups[0].brief.layout"), HasSubstr("\"count\""),
            HasSubstr("groups[1]: needs exactly one"), HasSubstr("groups[2].difficulty"),
            HasSubstr("groups[3].worlds"), HasSubstr("groups[5].seed: seed 4 repeats a world of groups[4]"),
            HasSubstr("groups[6].prompt"), HasSubstr("groups[7]")));
  EXPECT_THAT(faults_of("{\n\"groups\": [}"), HasSubstr("line 2"));
  EXPECT_THAT(faults_of(R"({"groups":[]})"), HasSubstr("is empty"));
  EXPECT_THAT(faults_of(R"({"groups":[{"prompt":"a","count":10000},{"prompt":"b"}]})"),
              HasSubstr("past 10000"));
  EXPECT_THAT(faults_of(R"({"groups":[{"prompt":"a","count":2,"seed":9007199254740991}]})"),
              HasSubstr("seed"));
}

TEST(Suite, ReadsAFileAsPeopleSaveItAndNumbersTasksAcrossGroups) {
  const Suite suite = read_suite(
      "\xEF\xBB\xBF{\r\n\"groups\":[{\"prompt\":\"a\",\"difficulty\":\"Hard\",\"count\":2},\r\n\r\n"
      "{\"prompt\":\"b\",\"difficulty\":\"hard\",\"seed\":7,\"worlds\":[\"AB\"]}]}\r\n",
      "mine.json");
  ASSERT_EQ(suite.tasks.size(), 3);
  EXPECT_EQ(suite.tasks[2].key, "tasks/hard/2");
  EXPECT_EQ(suite.tasks[2].seed, 7);
  EXPECT_EQ(suite.tasks[2].pin, "ab");
}

TEST(Suite, BuiltInOnesArePinnedAndShareNoWorld) {
  EXPECT_THAT(built_in_suites(), testing::UnorderedElementsAre("smoke", "standard", "frontier"));
  std::set<std::string> worlds;
  for (const std::string_view name : built_in_suites()) {
    const Suite suite = load_suite(std::string(name));
    std::set<std::string> families;
    for (const SuiteTask& task : suite.tasks) {
      families.insert(suite.groups[task.group].family);
      EXPECT_GE(task.seed, int64_t{1} << 52);
      EXPECT_TRUE(!task.pin.empty() && worlds.insert(task.pin).second) << name << " " << task.key;
    }
    EXPECT_EQ(families.size(), 9);
  }
}

// A brief with so few maps that seeds keep drawing the same ones.
TEST(Split, TrainingNeverDrawsAnEvaluationMapEvenFromTheSameSeed) {
  std::vector<Ignored> ignored;
  const Brief brief = read_brief(
      Json::parse(
          R"({"theme":"plain","width":8,"height":8,"rooms":1,"steps":[{"verb":"go_to","thing":"goal"}]})"),
      ignored);
  const auto maps = [&](Split split, int count) {
    std::set<std::string> drawn;
    for (int i = 0; i < count; ++i) {
      const Spec spec = generate(brief, (uint64_t{1} << 52) + i, "", {}, split).spec();
      std::string map = std::to_string(spec.bounds().index(spec.entities[0].pos));
      for (const TileId tile : spec.tiles) map += spec.legend[tile].walkable ? '.' : '#';
      drawn.insert(map);
    }
    return drawn;
  };
  const std::set<std::string> training = maps(Split::training, 1500);
  EXPECT_LT(training.size(), 1500);
  for (const std::string& map : maps(Split::evaluation, 100)) EXPECT_FALSE(training.contains(map)) << map;
}

TEST(Shard, IsAnIndexBelowACount) {
  EXPECT_EQ(read_shard("3/4").index, 3);
  for (const char* text : {"4/4", "-1/4", "1", "0/0", "a/b", "1/2/3", "", "0/99999999999"})
    EXPECT_THROW(read_shard(text), InputError) << text;
}

TEST(Statistics, WilsonIntervalsAreTheKnownOnes) {
  EXPECT_NEAR(wilson_interval(81, 263).low, 0.2553, 1e-4);
  EXPECT_NEAR(wilson_interval(81, 263).high, 0.3662, 1e-4);
  EXPECT_EQ(wilson_interval(0, 20).low, 0);
  EXPECT_NEAR(wilson_interval(0, 20).high, 0.1611, 1e-4);
  EXPECT_EQ(wilson_interval(20, 20).high, 1);
}

TEST(Statistics, APairedTestCountsOnlyTheDisagreements) {
  const Paired paired{.both = 30, .only_first = 9, .only_second = 1, .neither = 10};
  EXPECT_NEAR(paired.p_value(), 2 * 11 / 1024.0, 1e-12);
  EXPECT_DOUBLE_EQ(paired.difference(), 0.16);
  EXPECT_NEAR(paired.interval().low, 0.0360, 1e-4);
  EXPECT_NEAR(paired.interval().high, 0.2717, 1e-4);
  EXPECT_EQ(Paired{.both = 5}.p_value(), 1);
  EXPECT_NEAR((Paired{.only_first = 2550, .only_second = 2450}.p_value()), 0.1615, 1e-3);
}

}  // namespace
}  // namespace mcpworld::play
