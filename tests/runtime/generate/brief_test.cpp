// The brief's JSON form, the options that override it, and mcp-world generate as a user runs it.
#include <gmock/gmock.h>

#include "runtime/base/embedded.h"
#include "runtime/base/ordered_work.h"
#include "runtime/base/text.h"
#include "runtime/generate/options.h"
#include "runtime/generate/quest/theme.h"
#include "tests/runtime/generate/worlds.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace mcpworld::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kEveryField =
    "{'theme':'cave','layout':'maze','terrains':['lava'],'without':['water'],'width':20,'height':15,'rooms':"
    "3,"
    "'difficulty':'hard','min_steps':5,'max_steps':500,'heroes':['frog'],'things':[{'name':'prize','type':'"
    "gem',"
    "'color':'red','count':2,'inside':'box','near':'rock','terrain':'sand','locked':true,'key':'key'}],"
    "'gates':[{'kind':'drawbridge','count':0,'thing':'gate','opener':'lever','terrain':'acid','guards':'"
    "prize'}],"
    "'steps':[{'verb':'put_in','thing':'prize','target':'chest'}],'objective':'any','avoid':['bat'],'facing':"
    "true,"
    "'view_radius':3}";

std::vector<std::string> keys(const Json& object) {
  std::vector<std::string> names;
  for (const Json member : object) names.emplace_back(member.key());
  return names;
}

TEST(Brief, SurvivesWritingAndReading) {
  std::string expected = kEveryField;
  std::ranges::replace(expected, '\'', '"');
  EXPECT_EQ(brief_json(brief(kEveryField)), expected);
  EXPECT_EQ(brief_json({}), "{}");
}

TEST(Brief, SchemaAndManualListEveryField) {
  Brief full = brief(kEveryField);
  full.view_cone = 7;
  const Json written = Json::parse(brief_json(full));
  const Json declared = Json::parse(brief_schema())["properties"];
  std::vector<std::string> words = keys(written);
  EXPECT_EQ(keys(declared), words);
  for (const char* list : {"things", "gates", "steps"}) {
    const std::vector<std::string> fields = keys(written[list][0]);
    EXPECT_EQ(keys(declared[list]["items"]["properties"]), fields);
    words.insert(words.end(), fields.begin(), fields.end());
  }
  const auto add = [&](const auto& names) { words.insert(words.end(), names.begin(), names.end()); };
  add(kLayoutNames);
  add(kObstacleNames);
  add(kStepVerbNames);
  add(names_in(themes()));
  add(names_in(catalog().terrains));
  for (const std::string& word : words)
    EXPECT_THAT(embedded_file("docs/brief.md"), HasSubstr("`" + word + "`"));
}

TEST(Brief, ManualsExamplesAreBuiltInFull) {
  const std::string_view manual = embedded_file("docs/brief.md");
  int examples = 0;
  for (size_t at = manual.find("```json"); at != std::string_view::npos;
       at = manual.find("```json", at), ++examples) {
    at += 7;
    const std::string example(manual.substr(at, manual.find("```", at) - at));
    EXPECT_THAT(world_of(example).ignored, testing::IsEmpty()) << example;
  }
  EXPECT_GT(examples, 2);
}

TEST(Brief, EveryFaultIsListedWithItsPlace) {
  EXPECT_THAT(
      refusal_of("{'layout':'mase','widht':9,'height':2,'things':[{'count':1}],'view_cone':4,"
                 "'steps':[{'verb':'put_in','thing':'gem'}],'gates':[3]}"),
      AllOf(HasSubstr("nearest known one is \"maze\""), HasSubstr("did you mean \"width\""),
            HasSubstr("brief.height: is 2"), HasSubstr("brief.things[0]: has no \"name\""),
            HasSubstr("brief.steps[0].target"), HasSubstr("brief.gates[0]: is 3"), HasSubstr("is even")));
}

TEST(Brief, OptionsTakeItsPlace) {
  EXPECT_EQ(with_options(brief("{'width':9,'view_radius':2,'min_steps':4}"),
                         {.difficulty = "Hard", .size = "30 X 20", .movement = "facing", .view = "cone"}),
            brief("{'width':30,'height':20,'difficulty':'hard','facing':true,'view_cone':7,'min_steps':4}"));
  for (const char* size : {"x", "3x9", "9x9x9", "257", "big"}) {
    EXPECT_THROW(with_options({}, {.size = size}), InputError) << size;
  }
}

TEST(OrderedWork, GivesEverythingBeforeAFailureInOrderAndThenThrows) {
  OrderedWork<int64_t> work(5000, 4, [](int64_t index) { return index < 3000 ? index : throw Error("no"); });
  int64_t next = 0;
  while (next < 3000) {
    for (const int64_t result : work.next_batch()) ASSERT_EQ(result, next++);
  }
  EXPECT_THROW(work.next_batch(), Error);
}

class GenerateCommand : public testing::Test {
 protected:
  // What it writes to standard output, or if it fails, to standard error.
  std::string run(std::vector<std::string> arguments, const std::string& input = "") const {
    arguments.insert(arguments.end(), {"--db", folder.path("worlds.db")});
    const ProgramResult result = run_built("mcp-world", arguments, input);
    return result.exit_code == 0 ? result.out : result.err;
  }

  ScratchFolder folder;
};

TEST_F(GenerateCommand, PrintsAndStoresConsecutiveSeedsOnAnyNumberOfThreads) {
  const auto make = [&](const char* seed, const char* count, const char* jobs) {
    return run({"generate", "unlock the door and reach the flag", "--json", "--seed", seed, "--count", count,
                "--jobs", jobs});
  };
  const std::string many = make("5", "600", "4");
  EXPECT_EQ(many, make("5", "600", "1"));
  const std::string one = make("604", "1", "1");
  EXPECT_TRUE(many.ends_with(one));
  const Json line = Json::parse(one);
  EXPECT_THAT(keys(line), testing::IsSupersetOf({"world", "spec", "plan", "optimal", "brief", "ignored"}));
  EXPECT_THAT(run({"show", line["world"].text()}), HasSubstr("flag"));
  EXPECT_THAT(make("9007199254740991", "2", "1"), HasSubstr("past the last seed"));
}

TEST_F(GenerateCommand, ReadsABriefAsEditorsSaveIt) {
  const std::string saved = "\xEF\xBB\xBF{\r\n\"layout\": \"Maze\", \"music\": \"jazz\"\r\n}\r\n";
  const Json line = Json::parse(run({"generate", "--brief", "-", "--size", "11x9", "--json"}, saved));
  EXPECT_EQ(line["spec"]["dimensions"].dump(), "[11,9]");
  EXPECT_EQ(line["ignored"][0]["part"].text(), "brief.music");
  EXPECT_THAT(run({"generate"}), HasSubstr("say what to make"));
}

}  // namespace
}  // namespace mcpworld::test
