#include "runtime/base/json.h"

#include <gmock/gmock.h>

#include "runtime/base/error.h"
#include "runtime/base/fields.h"
#include "runtime/base/json_writer.h"
#include "runtime/base/rng.h"

namespace mcpworld {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Json, LookupsChainThroughWhatIsMissing) {
  const Json json = Json::parse("\xEF\xBB\xBF{\"a\": [1, 2.0, {\"b\": \"c\"}], \"n\": null}");
  EXPECT_EQ(json["a"][1].integer(), 2);
  EXPECT_EQ(json["a"][2]["b"].text(), "c");
  EXPECT_FALSE(json["x"]["y"][3].present());
  EXPECT_TRUE(json["n"].present());
  EXPECT_FALSE(json["n"].has_value());
}

TEST(Json, BadTextIsRefusedWithItsPlace) {
  EXPECT_THAT([] { Json::parse("{\n\"a\": ]"); }, ThrowsMessage<InputError>(HasSubstr("line 2")));
  EXPECT_FALSE(Json::try_parse("\"\xFF\""));
  EXPECT_FALSE(Json::try_parse(std::string("1\0x", 3)));
}

TEST(Json, NestingStopsAtTheLimit) {
  const auto nested = [](int depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_TRUE(Json::try_parse(nested(kMaxJsonDepth)));
  EXPECT_FALSE(Json::try_parse(nested(kMaxJsonDepth + 1)));
}

TEST(Json, AnyBytesAreWrittenAsValidJsonThatSurvivesARoundTrip) {
  Rng rng(1);
  for (int round = 0; round < 500; ++round) {
    std::string bytes(rng.below(200), ' ');
    for (char& byte : bytes) byte = static_cast<char>(rng.below(256));
    const Json json =
        Json::parse(JsonWriter().begin_object().field(bytes, bytes).field("n", -0.25).end_object().take());
    EXPECT_EQ(Json::parse(json.dump()), json);
    EXPECT_EQ(Json::parse(json.pretty()), json);
  }
}

TEST(Fields, ListsEveryFaultAndTellsSlipsFromExtras) {
  Diagnostics diagnostics;
  Fields fields(Json::parse(R"({"colr": "red", "size": "big", "author": "me"})"), "thing", diagnostics);
  fields.require({"id"});
  EXPECT_FALSE(fields.text("color", 10));
  EXPECT_FALSE(fields.integer("size", 1, 9));
  fields.finish();
  EXPECT_THAT(diagnostics.errors, testing::ElementsAre(HasSubstr("has no \"id\""), HasSubstr("thing.size"),
                                                       HasSubstr("did you mean \"color\"")));
  EXPECT_THAT(diagnostics.notes, testing::ElementsAre(HasSubstr("author")));
}

}  // namespace
}  // namespace mcpworld
