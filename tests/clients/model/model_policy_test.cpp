// The agent loop, between a strict mock provider and the real server.
#include "clients/play/model/model_policy.h"

#include <gmock/gmock.h>

#include <thread>

#include "clients/play/episode.h"
#include "clients/play/model/written_calls.h"
#include "runtime/base/text.h"
#include "runtime/llm/options.h"
#include "runtime/store/notes.h"
#include "runtime/store/store.h"
#include "tests/mock_provider/mock_provider.h"
#include "tests/support/paths.h"

namespace mcpworld::play {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Won by: move right, move right, pick gem.
constexpr std::string_view kWorld = R"({"spec":{
  "terrain":{"legend":{"#":{"tile":"wall","walkable":false},".":{"tile":"floor","walkable":true}},"map":["######","#....#","######"]},
  "entities":[{"id":"agent","type":"agent","asset":"adventurer","x":1,"y":1},{"id":"gem","type":"gem","asset":"gem","x":4,"y":1}],
  "rules":[{"check":"is_held","args":["gem"]}]}})";

const std::string kRight = R"({"tool":"move","arguments":{"direction":"right"}})";
const std::string kUp = R"({"tool":"move","arguments":{"direction":"up"}})";
const std::string kPick = R"({"tool":"pick","arguments":{"entity_id":"gem"}})";
const std::string kWait = R"({"tool":"wait"})";

std::string calls(const std::vector<std::string>& list) { return R"({"calls":[)" + join(list) + "]}"; }
std::string act(const std::vector<std::string>& list) {
  return R"({"tool":"act","arguments":{"actions":[)" + join(list) + "]}}";
}
std::string says(std::string_view text) { return R"({"text":)" + json_string(text) + "}"; }
const std::string kWinningReply = calls({kRight, kRight, kPick});

class ModelPlay : public testing::Test, public Watcher {
 protected:
  ModelPlay() { test::clear_provider_variables(); }

  EpisodeResult play(const std::vector<std::string>& replies, const AgentOptions& options = {},
                     CancelToken cancel = {}) {
    mock_ = std::make_unique<test::MockProvider>(format_, "[" + join(replies) + "]");
    return play_with_mock(options, cancel);
  }
  EpisodeResult play_with_mock(const AgentOptions& options, CancelToken cancel) {
    const auto model = llm::open_model({.model = format_ + ":m", .base_url = mock_->url(), .retries = 0});
    return play_episode(host_, {handle_},
                        [&](const std::string&) { return make_model_policy(model, options); },
                        {this, cancel});
  }
  std::string request(size_t index) const { return mock_->requests().at(index).dump(); }
  std::vector<Note> notes() const {
    Store store({.path = folder_.path("worlds.db")});
    return read_notes(store, store.open(handle_));
  }
  void on_remark(std::string_view /*agent*/, std::string_view text) override { shown_.append(text) += '\n'; }

  test::ScratchFolder folder_;
  Host host_{mcp::Client::spawn({test::program_path("mcp-world"), "serve", "--role", "operator",
                                 "--durability", "process", "--db", folder_.path("worlds.db")})};
  std::string handle_ = host_.expect("load_world", kWorld)["episode"].text();
  std::string format_ = "anthropic";
  std::unique_ptr<test::MockProvider> mock_;
  std::string shown_;
};

class EachProvider : public ModelPlay, public testing::WithParamInterface<std::string> {
 protected:
  EachProvider() { format_ = GetParam(); }
};
INSTANTIATE_TEST_SUITE_P(Play, EachProvider, testing::Values("anthropic", "gemini", "openai"));

TEST_P(EachProvider, WinsStepByStepSeeingNoHandleAndNoOtherTool) {
  const EpisodeResult result =
      play({R"({"text":"I will look first.","calls":[{"tool":"observe"},)" + kUp + "]}",
            calls({R"({"tool":"get_plan"})", R"({"tool":"move","arguments":{"direction":"north"}})"}),
            calls({R"({"tool":"move","arguments":{"direction":"right","episode":"other"}})"}),
            calls({act({kRight, kPick}), kWait})});
  EXPECT_EQ(result.status, "won");
  EXPECT_EQ(result.tick, 4);
  EXPECT_THAT(request(0), AllOf(HasSubstr("gem"), HasSubstr("get_objective"), Not(HasSubstr("get_plan")),
                                Not(HasSubstr("load_world")), Not(HasSubstr("episode\\\"")),
                                Not(HasSubstr("episode\""))));
  EXPECT_THAT(request(3), AllOf(HasSubstr("There is no tool"), Not(HasSubstr(handle_))));
  EXPECT_THAT(shown_, AllOf(HasSubstr("I will look first."),
                            HasSubstr("act (move right, pick gem), wait [100 tokens in")));

  const std::vector<Note> kept = notes();
  ASSERT_EQ(kept.size(), 4);
  EXPECT_EQ(kept[0].text, "I will look first.");
  EXPECT_EQ(kept[0].calls, "observe\nmove up");
  EXPECT_EQ(kept[3].tick, 2);
  EXPECT_EQ(kept[3].output_tokens, test::kMockOutputTokens);
}

TEST_P(EachProvider, ATalkerIsNudgedThenStopped) {
  const EpisodeResult result =
      play({says("Hm."), calls({kRight}), "{}", R"({"ending":"refused"})", says("Shall I?"), kWinningReply});
  EXPECT_EQ(result.status, "running");
  EXPECT_THAT(result.seats[0].gave_up, HasSubstr("did not act"));
  EXPECT_THAT(request(4), AllOf(HasSubstr("held no action"), HasSubstr("was empty"), HasSubstr("refusal")));
  EXPECT_EQ(notes().size(), 5);
}

TEST_P(EachProvider, HistoryStaysBoundedAndSignaturesValid) {
  std::vector<std::string> replies(12, R"({"text":"Biding my time.","calls":[{"tool":"wait"}]})");
  replies.push_back(kWinningReply);
  EXPECT_EQ(play(replies, {.history = 3}).status, "won");
  for (const Json& sent : mock_->requests()) EXPECT_LE(sent["messages"].size() + sent["contents"].size(), 6);
  EXPECT_THAT(request(12),
              AllOf(HasSubstr("- wait: "), HasSubstr("You last said: Biding"), HasSubstr("gem")));
}

TEST_P(EachProvider, APlanRunsBlindPastRefusals) {
  const EpisodeResult result =
      play({calls({R"({"tool":"observe"})"}), calls({act({kUp, kRight}), kRight, kPick, kWait})},
           {.plan_ahead = true});
  EXPECT_EQ(result.status, "won");
  EXPECT_EQ(result.tick, 4);
  EXPECT_THAT(request(0), Not(HasSubstr("get_objective")));
}

TEST_F(ModelPlay, APlanThatFallsShortGetsNoSecondTry) {
  const EpisodeResult result =
      play({says(R"(My plan: ["right", "pick gem"])"), kWinningReply}, {.plan_ahead = true});
  EXPECT_THAT(result.seats[0].gave_up, HasSubstr("plan ended"));
  EXPECT_EQ(result.tick, 2);
}

TEST_F(ModelPlay, AModelWithoutToolCallingWritesItsActions) {
  format_ = "openai";
  EXPECT_EQ(play({says("East.\n```json\n" + kRight + "\n```"), says("move right\npick gem")},
                 {.text_actions = true})
                .status,
            "won");
  EXPECT_FALSE(mock_->requests()[0]["tools"].present());
  EXPECT_THAT(request(1), AllOf(HasSubstr("- toggle: "), HasSubstr("Result of move right")));
}

TEST_F(ModelPlay, BrokenArgumentsAreAnsweredAndCostNoTick) {
  format_ = "openai";
  EXPECT_EQ(play({calls({R"({"tool":"wait","arguments":"{\"a"})"}), kWinningReply}).tick, 3);
  EXPECT_THAT(request(1), HasSubstr("must be a JSON object"));
}

TEST_F(ModelPlay, TheBudgetEndsAModelThatOnlyLooks) {
  const EpisodeResult result = play(std::vector(5, calls({R"({"tool":"observe"})"})), {.max_calls = 3});
  EXPECT_THAT(result.seats[0].gave_up, HasSubstr("budget of 3"));
  EXPECT_EQ(mock_->requests().size(), 3);
}

TEST_F(ModelPlay, AProvidersFailureIsKeptAndTheEpisodeResumes) {
  EXPECT_THROW(play({calls({kRight}), R"({"status":500,"message":"on fire"})"}), llm::ProviderError);
  EXPECT_THAT(notes().back().error, HasSubstr("on fire"));
  EXPECT_EQ(play({calls({kRight, kPick})}).status, "won");
}

TEST_F(ModelPlay, AnInterruptedEpisodeResumes) {
  mock_ = std::make_unique<test::MockProvider>(format_, "[" + calls({kRight}) + R"(,{"hang":true}])");
  std::atomic<bool> interrupt = false;
  std::thread user([&] {
    while (mock_->requests().size() < 2) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    interrupt = true;
  });
  EXPECT_TRUE(play_with_mock({}, CancelToken(interrupt)).interrupted);
  user.join();
  EXPECT_EQ(play({calls({kRight, kPick})}).status, "won");
}

std::string read_back(std::string_view text) {
  std::vector<std::string> described;
  for (const llm::ToolCall& call : read_written_calls(text)) described.push_back(describe(call));
  return join(described);
}

TEST(WrittenCalls, ReadsTheFormsThatModelsUseAndNotProse) {
  for (
      const char* text : {
          R"(So: [{"tool":"move","arguments":{"direction":"up"}}, {"name":"pick","parameters":{"entity_id":"gem"}}])",
          R"({"actions": ["up", "pick gem"]})",
          "Move towards the gem, I think.\n1. `move up`\n2. pick(\"gem\")",
          "move left is no good\n**Action:** Move up.\nACTION: pick gem",
      }) {
    EXPECT_EQ(read_back(text), "move up, pick gem") << text;
  }
  EXPECT_EQ(read_back("Wait, I should look at (3, 4) first.\nPick a side, they say."), "");
}

}  // namespace
}  // namespace mcpworld::play
