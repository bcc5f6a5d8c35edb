#include <gmock/gmock.h>

#include "runtime/base/rng.h"
#include "runtime/llm/find_json.h"
#include "runtime/llm/scripted_model.h"

namespace mcpworld::llm {
namespace {

using testing::HasSubstr;

TEST(FindJson, FindsTheSameObjectHoweverItIsWrapped) {
  for (const char* text : {
           R"({"a":["}//"]})",
           "```json\n{\"a\":[\"}//\"]}\n```",
           R"(Go {left, right} to [3, 4], "as planned: {"a":["}//"]} and that's it.)",
           "{ // the list\n\"a\": [\"}//\", ],\n}",
           "```\n{\"broken\": [\n```\nSorry:\n```\n{\"a\":[\"}//\"]}```",
       }) {
    const FoundJson found = find_json(text);
    ASSERT_EQ(found.values.size(), 1) << text;
    EXPECT_EQ(found.values[0].dump(), R"({"a":["}//"]})");
  }
}

TEST(FindJson, ABrokenObjectGivesItsFaultAndNotItsParts) {
  const FoundJson found = find_json("{\"a\": {\"b\": 1},\n \"c\": oops}");
  EXPECT_TRUE(found.values.empty());
  EXPECT_THAT(found.fault, HasSubstr("line 2"));
  EXPECT_EQ(find_json("no JSON here").fault, "");
}

TEST(FindJson, AnyNoiseBeforeAClosedFenceLeavesTheObjectAfterIt) {
  Rng rng(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (int i = rng.below(20); i > 0; --i) text += rng.pick(std::string_view("{}[]\",:/\\ \na1"));
    const FoundJson found = find_json(text + " \n```\n{\"z\":1}");
    ASSERT_FALSE(found.values.empty()) << text;
    EXPECT_EQ(found.values.back().dump(), R"({"z":1})") << text;
  }
}

TEST(ScriptedModel, GivesItsRepliesInOrderAndThenFails) {
  const auto model =
      scripted_model(Json::parse(R"(["hello", {"calls":[{"tool":"wait"}]}, {"error":"down"}])"), "s");
  EXPECT_EQ(model->complete({}, {}).text, "hello");
  EXPECT_EQ(model->complete({}, {}).calls.at(0).name, "wait");
  for (const char* cause : {"down", "no more replies"}) {
    EXPECT_THAT([&] { model->complete({}, {}); }, testing::ThrowsMessage<ProviderError>(HasSubstr(cause)));
  }
  EXPECT_THROW(scripted_model(Json::parse(R"([{"calls":[{}]}])"), "s"), InputError);
}

}  // namespace
}  // namespace mcpworld::llm
