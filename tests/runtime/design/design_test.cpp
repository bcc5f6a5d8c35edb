#include "runtime/design/design.h"

#include <gmock/gmock.h>

#include "runtime/design/instructions.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/generate/brief_json.h"
#include "runtime/llm/find_json.h"
#include "runtime/verify/verify.h"
#include "runtime/world/catalog.h"
#include "tests/mock_provider/mock_provider.h"

namespace mcpworld {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

const std::string kPrompt = "put the gem in the crate";
const std::string kBrief = R"({"steps":[{"verb":"take","thing":"coin"}]})";

// A room of one row, with the agent at its left end and the gem at x = 4.
std::string drawing(const std::string& row, const std::string& more_entities = "") {
  return R"({"terrain":{"legend":{"#":{"tile":"wall","walkable":false},".":{"tile":"floor","walkable":true}},
    "map":["#######",")" +
         row + R"(","#######"]},"rules":[{"check":"is_held","args":["gem"]}],"entities":[
    {"id":"agent","type":"agent","asset":"adventurer","x":1,"y":1},{"id":"gem","type":"gem","asset":"gem","x":4,"y":1})" +
         more_entities + "]}";
}
const std::string kWinnable = drawing("#.....#");
const std::string kWalledOff = drawing("#.#...#");

bool has_thing(const Design& design, const std::string& type) {
  return std::ranges::count(design.report.world->spec.entities, type, &EntitySpec::type) > 0;
}

class Designing : public testing::Test {
 protected:
  Designer designer(const std::vector<std::string>& replies, bool draw = false) {
    test::clear_provider_variables();
    JsonWriter script;
    script.begin_array();
    for (const std::string& reply : replies) script.begin_object().field("text", reply).end_object();
    mock_ = std::make_unique<test::MockProvider>("anthropic", script.end_array().str());
    return Designer(DesignOptions{{.model = "anthropic:m", .base_url = mock_->url()}, draw});
  }
  std::string last_words_of_request(size_t index) const {
    const Json messages = mock_->requests().at(index)["messages"];
    return messages[messages.size() - 1]["content"][0]["text"].text();
  }

  std::unique_ptr<test::MockProvider> mock_;
};

TEST_F(Designing, OfflineTheReaderAndTheLayoutDoItAll) {
  const Design design = Designer().design({.prompt = kPrompt, .options = {.size = "12x9"}, .seed = 3});
  EXPECT_TRUE(design.report.valid());
  EXPECT_TRUE(has_thing(design, "crate"));
  EXPECT_EQ(design.report.world->spec.width, 12);
  EXPECT_EQ(design.log.json(), "");
  EXPECT_THROW(Designer(DesignOptions{.draw = true}), InputError);
}

TEST_F(Designing, OneCallWritesTheBriefForAnyNumberOfWorlds) {
  const Designer model = designer({R"(With {"a":1} in mind: ```json
      {"steps":[{"verb":"take","thing":"coin"}],"ignored":[{"part":"music","why":"no sound"}]} ``` Enjoy!)"});
  const Outline outline = model.outline({.prompt = "a coin, with music"});
  const Design design = model.build(outline, 1);
  EXPECT_TRUE(has_thing(design, "coin"));
  EXPECT_THAT(design.ignored, testing::ElementsAre(Ignored{"music", "no sound"}));
  EXPECT_NE(write_spec(design.report.world->spec), write_spec(model.build(outline, 2).report.world->spec));
  EXPECT_EQ(mock_->requests().size(), 1);

  const Json log = Json::parse(design.log.json());
  EXPECT_EQ(log["model"].text(), "anthropic:m");
  EXPECT_EQ(log["input_tokens"].integer(), test::kMockInputTokens);
}

TEST_F(Designing, AGivenBriefOrAnEmptyPromptCallsNobody) {
  const Designer model = designer({});
  EXPECT_TRUE(model.design({.brief = Brief{.steps = {{StepVerb::take, "coin"}}}}).report.valid());
  EXPECT_THROW(model.design({.prompt = " "}), InputError);
  EXPECT_TRUE(mock_->requests().empty());
}

TEST_F(Designing, TheFaultsOfABriefGoBackAndAreShownAsTheyHappen) {
  std::vector<std::string> shown;
  const Design design =
      designer({R"({"layout":"mase","width":1})", R"({"rooms":40,"width":8,"height":8})", kBrief})
          .design({.prompt = kPrompt}, [&](const DesignAttempt& attempt) {
            EXPECT_EQ(mock_->requests().size(), attempt.number);
            shown.push_back(attempt.summary());
          });
  EXPECT_THAT(last_words_of_request(1), AllOf(HasSubstr("\"maze\""), HasSubstr("width")));
  EXPECT_THAT(last_words_of_request(2), HasSubstr("rooms"));
  EXPECT_THAT(shown,
              testing::ElementsAre(HasSubstr("1/3: 2 faults"), HasSubstr("2/3"), HasSubstr("3/3: accepted")));
  EXPECT_TRUE(has_thing(design, "coin"));
  EXPECT_EQ(design.log.fallback, "");
}

TEST_F(Designing, WithNoUsableBriefTheOfflineReaderTakesOverAndSaysSo) {
  const std::vector<std::string> useless = {"Gladly!", "", R"({"task_id":"x"})"};
  const Design design = designer(useless).design({.prompt = kPrompt});
  EXPECT_TRUE(has_thing(design, "crate"));
  EXPECT_THAT(design.ignored, Contains(Field(&Ignored::why, HasSubstr("offline reader"))));
  EXPECT_THAT([&] { designer(useless).design({.prompt = "?!"}); },
              ThrowsMessage<InputError>(HasSubstr("no usable brief")));
}

TEST_F(Designing, AProvidersFailureIsNotPaperedOver) {
  EXPECT_THROW(designer({}).design({.prompt = kPrompt}), llm::ProviderError);
  EXPECT_THROW(designer({kBrief, kWalledOff}, true).design({.prompt = kPrompt}), llm::ProviderError);
}

TEST_F(Designing, ADrawingIsRepairedFromAllItsFaults) {
  const std::string misplaced = drawing("#...#.#", R"(,{"id":"x","type":"x","asset":"craate","x":2,"y":1})");
  const Design design =
      designer({kBrief, misplaced, kWalledOff, R"(Using {"x":1}: {"terrain": [)", kWinnable}, true)
          .design({.prompt = kPrompt, .options = {.view = "square:2"}});
  EXPECT_THAT(last_words_of_request(1), AllOf(HasSubstr(kPrompt), HasSubstr("coin")));
  EXPECT_THAT(last_words_of_request(2), AllOf(HasSubstr("\"crate\""), HasSubstr("\"gem\"")));
  EXPECT_THAT(last_words_of_request(3), HasSubstr("gem"));
  EXPECT_THAT(last_words_of_request(4), HasSubstr("JSON is broken"));
  EXPECT_TRUE(design.log.drawn);
  EXPECT_EQ(design.report.solution.rounds, 3);
  EXPECT_EQ(design.report.world->spec.prompt, kPrompt);
  EXPECT_EQ(design.report.world->spec.sight, (Sight{SightKind::square, 2}));
  EXPECT_THAT(design.log.attempts[2].summary(), Not(HasSubstr("gem")));
}

TEST_F(Designing, AfterSixFailedDrawingsTheTaskIsLaidOut) {
  std::vector<std::string> replies(1 + kMaxDrawAttempts, kWinnable);
  replies[0] = kBrief;
  const Design design =
      designer(replies, true).design({.prompt = kPrompt, .options = {.size = "12", .min_steps = 10}});
  EXPECT_THAT(last_words_of_request(2), AllOf(HasSubstr("must be 12x12"), HasSubstr("at least 10")));
  EXPECT_EQ(design.log.attempts.size(), replies.size());
  EXPECT_FALSE(design.log.drawn);
  EXPECT_TRUE(design.report.valid());
  EXPECT_TRUE(has_thing(design, "coin"));
  EXPECT_THAT(design.ignored, Contains(Field(&Ignored::why, HasSubstr("laid out procedurally"))));
}

TEST_F(Designing, ADrawingNeedsNoBriefButItsFallbackDoes) {
  EXPECT_TRUE(designer({"Hm.", kWinnable}, true).design({.prompt = "?!"}).log.drawn);
  const std::vector<std::string> replies(1 + kMaxDrawAttempts, kWalledOff);
  EXPECT_THAT([&] { designer(replies, true).design({.prompt = "?!"}); },
              ThrowsMessage<InputError>(HasSubstr("no brief")));
}

TEST_F(Designing, ADrawnDoorThatGuardsNothingIsReported) {
  const std::string idle_door =
      drawing("#.....#", R"(,{"id":"door","type":"door","asset":"door","x":5,"y":1})");
  const Design design =
      designer({R"({"gates":[{"kind":"door"}]})", idle_door}, true).design({.prompt = kPrompt});
  EXPECT_THAT(design.ignored, Contains(Field(&Ignored::why, HasSubstr("can be won without it"))));
}

TEST(Instructions, NameEveryAssetAndGiveExamplesThatWork) {
  const std::string brief = brief_instructions();
  const std::string draw = draw_instructions();
  for (const ThingAsset& thing : catalog().things) EXPECT_THAT(draw, HasSubstr(thing.name));
  for (const TerrainAsset& terrain : catalog().terrains) EXPECT_THAT(brief, HasSubstr(terrain.name));

  std::vector<Ignored> ignored;
  EXPECT_TRUE(generate(read_brief(llm::find_json(brief).values.back(), ignored), 1).ignored.empty());
  EXPECT_TRUE(ignored.empty());
  const Report example = verify(read_world(llm::find_json(draw).values.front()));
  EXPECT_TRUE(example.valid()) << describe_faults(example);
}

}  // namespace
}  // namespace mcpworld
