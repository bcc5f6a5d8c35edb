#include <gmock/gmock.h>

#include <cstdlib>
#include <thread>

#include "runtime/base/file.h"
#include "runtime/llm/http.h"
#include "runtime/llm/keys.h"
#include "runtime/llm/provider.h"
#include "tests/mock_provider/mock_provider.h"
#include "tests/support/paths.h"

namespace mcpworld::llm {
namespace {

using test::MockProvider;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

const std::string kKey = "sk-test-0123456789abcdefghij";

Conversation opening() {
  Conversation conversation{
      .system = "Play.",
      .tools = {
          {"move", "Step",
           Json::parse(
               R"({"type":"object","properties":{"direction":{"type":"string"}},"additionalProperties":false})")},
          {"observe", "Look", Json::parse(R"({"type":"object","properties":{}})")}}};
  conversation.add_text("Go.");
  return conversation;
}

class Providers : public testing::Test {
 protected:
  Providers() { test::clear_provider_variables(); }

  void serve(const std::string& format, std::string_view script, const std::string& key = "") {
    mock_ = std::make_unique<MockProvider>(format, script, key);
    options_.model = format + ":m-1";
    options_.base_url = mock_->url();
  }
  Reply ask(const Conversation& conversation = opening(), CancelToken cancel = {}) {
    return open_model(options_)->complete(conversation, cancel);
  }
  ProviderError failure(const Conversation& conversation = opening()) {
    try {
      ask(conversation);
    } catch (const ProviderError& error) {
      return error;
    }
    ADD_FAILURE() << "the request succeeded";
    return {"", false};
  }
  std::string env_file(std::string_view text) {
    write_file(folder_.path("keys.env"), text);
    return folder_.path("keys.env");
  }

  std::unique_ptr<MockProvider> mock_;
  ModelOptions options_;
  test::ScratchFolder folder_;
};

class EachFormat : public Providers, public testing::WithParamInterface<std::string> {
 protected:
  void set_key(const std::string& key) {
    for (const char* name : {"ANTHROPIC_API_KEY", "GEMINI_API_KEY", "OPENAI_API_KEY"})
      setenv(name, key.c_str(), 1);
  }
};
INSTANTIATE_TEST_SUITE_P(Llm, EachFormat, testing::Values("anthropic", "gemini", "openai"));

constexpr std::string_view kTwoCallsThenText =
    R"([{"text":"Off I go.","calls":[{"tool":"move","arguments":{"direction":"up"}},{"tool":"observe"}]},{"text":"Done."}])";

TEST_P(EachFormat, ParallelCallsAndSignedThinkingMakeTheRoundTrip) {
  serve(GetParam(), kTwoCallsThenText, kKey);
  set_key(kKey);
  options_.effort = "low";
  options_.max_tokens = 500;
  Conversation conversation = opening();
  const Reply reply = ask(conversation);
  EXPECT_EQ(reply.text, "Off I go.");
  EXPECT_EQ(reply.thinking, "Let me see.");
  ASSERT_EQ(reply.calls.size(), 2);
  EXPECT_EQ(reply.calls[0].arguments.dump(), R"({"direction":"up"})");
  EXPECT_EQ(reply.calls[1].name, "observe");
  EXPECT_EQ(reply.usage.input_tokens, test::kMockInputTokens);
  EXPECT_EQ(reply.usage.cached_tokens, test::kMockCachedTokens);
  EXPECT_EQ(reply.usage.output_tokens, test::kMockOutputTokens);

  conversation.add_reply(reply);
  conversation.add_result({reply.calls[0], "moved"});
  conversation.add_result({reply.calls[1], "too dark", true});
  conversation.add_text("Carry on.");
  EXPECT_EQ(ask(conversation).text, "Done.");
  EXPECT_THAT(mock_->requests()[1].dump(),
              AllOf(HasSubstr("moved"), HasSubstr("too dark"), HasSubstr("Carry on.")));
}

TEST_P(EachFormat, TheMockRejectsAnUnansweredCallAndAChangedSignature) {
  serve(GetParam(), kTwoCallsThenText);
  Conversation conversation = opening();
  const Reply reply = ask(conversation);
  conversation.add_reply(reply);
  conversation.add_result({reply.calls[0], "moved"});
  EXPECT_THAT(failure(conversation).what(), HasSubstr("HTTP 400"));

  conversation.add_result({reply.calls[1], "dark"});
  std::string& answer = conversation.turns[0].answer;
  answer.insert(answer.find(':', answer.find(GetParam() == "openai" ? "data" : "ignature")) + 2, "AAAA");
  EXPECT_THAT(failure(conversation).what(), HasSubstr("HTTP 400"));
  EXPECT_EQ(mock_->requests().size(), 3) << "a bad request is not retried";
}

TEST_P(EachFormat, UnusableRepliesAreNamedAndLeftOutOfTheConversation) {
  serve(
      GetParam(),
      R"([{"text":"I wi","calls":[{"tool":"move"}],"ending":"cut_off"},{"ending":"refused"},{},{"text":" \n"},
                        {"text":"\n","calls":[{"tool":"observe"}]},{"text":"Fine."}])");
  Conversation conversation = opening();
  for (const char* defect : {"cut off", "refusal", "empty", "empty"}) {
    const Reply reply = ask(conversation);
    EXPECT_FALSE(reply.usable());
    EXPECT_TRUE(reply.calls.empty());
    EXPECT_THAT(std::string(reply.defect()), HasSubstr(defect));
    conversation.add_reply(reply);
    conversation.add_text("Again.");
  }
  EXPECT_EQ(conversation.turns.size(), 1);
  const Reply reply = ask(conversation);
  conversation.add_reply(reply);
  conversation.add_result({reply.calls.at(0), "dark"});
  EXPECT_EQ(ask(conversation).text, "Fine.");
}

TEST_P(EachFormat, OverloadIsRetriedUpToTheLimit) {
  constexpr std::string_view kBusy =
      R"([{"status":429,"headers":{"Retry-After":"0"}},{"status":529,"headers":{"retry-after-ms":"1"}},
      {"status":503,"message":"busy","headers":{"Retry-After":"Wed, 21 Oct 2015 07:28:00 GMT"}},{"text":"Here."}])";
  serve(GetParam(), kBusy);
  EXPECT_EQ(ask().text, "Here.");

  serve(GetParam(), kBusy);
  options_.retries = 2;
  const ProviderError error = failure();
  EXPECT_THAT(error.what(), HasSubstr("HTTP 503: busy (tried 3 times)"));
  EXPECT_TRUE(error.transient());
}

TEST_P(EachFormat, ABadKeyIsNeitherRetriedNorShown) {
  serve(GetParam(), "[]", "the-right-key");
  set_key(kKey);
  const ProviderError error = failure();
  EXPECT_THAT(error.what(), AllOf(HasSubstr("Incorrect API key provided: [key]"), Not(HasSubstr("0123"))));
  EXPECT_FALSE(error.transient());
  EXPECT_EQ(mock_->requests().size(), 1);
}

TEST_P(EachFormat, AKeyEchoedInAReplyIsRemoved) {
  serve(GetParam(), R"([{"text":"is )" + kKey + R"(.","calls":[{"tool":"say","arguments":{"text":")" + kKey +
                        R"("}}]}])");
  set_key(kKey);
  const Reply reply = ask();
  EXPECT_EQ(reply.text, "is [key].");
  EXPECT_EQ(reply.calls.at(0).arguments["text"].text(), "[key]");
}

TEST_P(EachFormat, TheBaseUrlMayHaveTheVersionOrNot) {
  serve(GetParam(), R"([{"text":"a"},{"text":"a"},{"text":"a"},{"text":"a"}])");
  const std::string version = GetParam() == "gemini" ? "/v1beta" : "/v1";
  for (const std::string& path : {std::string(), std::string("/"), version, version + "/"}) {
    options_.base_url = mock_->url() + path;
    EXPECT_EQ(ask().text, "a") << path;
  }
  options_.base_url = mock_->url() + "/elsewhere";
  EXPECT_THAT(failure().what(), AllOf(HasSubstr("HTTP 404"), HasSubstr("/elsewhere")));
}

TEST_P(EachFormat, AnAnswerInAnotherFormatIsTheProvidersFailure) {
  serve(GetParam(), R"([{"body":"<html>Sign in</html>"},{"body":{}},{"body":[1]},{"body":""}])");
  options_.retries = 0;
  for (int i = 0; i < 4; ++i) EXPECT_THAT(failure().what(), HasSubstr("not a reply"));
}

TEST_F(Providers, WaitsAsLongAsAskedButNotForever) {
  serve(
      "openai",
      R"([{"status":429,"headers":{"Retry-After":"0.2"}},{"text":"a"},{"status":429,"headers":{"Retry-After":"3600"}}])");
  EXPECT_GE(ask().milliseconds, 200);
  EXPECT_THAT(failure().what(), HasSubstr("a wait of 3600 s"));
  serve("gemini",
        R"([{"status":429,"body":{"error":{"message":"quota","details":[{"retryDelay":"900s"}]}}}])");
  EXPECT_THAT(failure().what(), HasSubstr("a wait of 900 s"));
}

TEST_F(Providers, SomeFailuresThatLookPassingAreNot) {
  serve("openai", R"([{"status":429,"body":{"error":{"message":"no credit","code":"insufficient_quota"}}},
                      {"body":{"error":{"message":"no credit","code":402}}}])");
  EXPECT_FALSE(failure().transient());
  EXPECT_THAT(failure().what(), HasSubstr("HTTP 402: no credit"));
  EXPECT_EQ(mock_->requests().size(), 2);
}

TEST_F(Providers, ASilentServerTimesOut) {
  serve("anthropic", R"([{"hang":true}])");
  options_.timeout_seconds = 1;
  options_.retries = 0;
  EXPECT_THAT(failure().what(), HasSubstr("no reply within 1 s"));
}

TEST_F(Providers, CancellingEndsARequestAndAWait) {
  for (const char* script : {R"([{"hang":true}])", R"([{"status":429,"headers":{"Retry-After":"100"}}])"}) {
    serve("openai", script);
    std::atomic<bool> flag = false;
    std::thread canceller([&] {
      while (mock_->requests().empty()) std::this_thread::sleep_for(kCancelPoll);
      flag = true;
    });
    EXPECT_THROW(ask(opening(), CancelToken(flag)), Cancelled);
    canceller.join();
  }
}

TEST_F(Providers, ARedirectIsNotFollowedAndAHugeReplyNotRead) {
  const MockProvider other("openai", R"([{"text":"a"}])");
  serve("openai", R"([{"status":307,"headers":{"Location":")" + other.url() +
                      R"(/v1/chat/completions"}},{"body":")" + std::string(kMaxInputBytes + 1, 'x') +
                      R"("}])");
  EXPECT_THAT(failure().what(), HasSubstr("HTTP 307"));
  EXPECT_TRUE(other.requests().empty());
  EXPECT_THAT(failure().what(), HasSubstr("larger than the limit"));
}

TEST_F(Providers, ABlockedGeminiPromptIsARefusal) {
  serve("gemini", R"([{"body":{"promptFeedback":{"blockReason":"SAFETY"}}}])");
  options_.model = "Gemini:models/m-1";
  EXPECT_EQ(ask().ending, Ending::refused);
}

TEST_F(Providers, TheQuirksOfLocalServersAreEvenedOut) {
  serve("openai", R"([{"body":{"choices":[{"message":{"content":"<think>hm</think>\nSo.",
      "reasoning_details":[{"type":"reasoning.encrypted","data":"c2lnbmVk"}],"tool_calls":[
      {"function":{"name":"move","arguments":{"direction":"up"}}},{"function":{"name":"observe","arguments":""}},
      {"function":{"name":"move","arguments":"{\"direction\":"}}]}}]}},{"text":"a"}])");
  Conversation conversation = opening();
  const Reply reply = ask(conversation);
  EXPECT_EQ(reply.text, "So.");
  EXPECT_EQ(reply.thinking, "hm");
  ASSERT_EQ(reply.calls.size(), 3);
  EXPECT_EQ(reply.calls[0].arguments["direction"].text(), "up");
  EXPECT_TRUE(reply.calls[1].arguments.is_object());
  EXPECT_FALSE(reply.calls[2].arguments.present());
  conversation.add_reply(reply);
  for (const ToolCall& call : reply.calls) conversation.add_result({call, "ok"});
  EXPECT_EQ(ask(conversation).text, "a");
}

TEST_F(Providers, EachCompatiblePresetUsesItsOwnKeyAndTheOlderLimit) {
  setenv("OPENAI_API_KEY", "not-for-others", 1);
  options_.max_tokens = 7;
  for (const Provider& provider : providers()) {
    if (provider.format != &kCompatibleFormat) continue;
    serve("openai", R"([{"text":"a"}])", kKey);
    options_.model = std::string(provider.name) + ":org/m:8b@" + mock_->url();
    options_.env_file = env_file(std::string(provider.key_variables[0]) + "=" + kKey);
    EXPECT_EQ(ask().text, "a");
    EXPECT_EQ(mock_->requests()[0]["model"].text(), "org/m:8b");
    EXPECT_EQ(mock_->requests()[0]["max_tokens"].integer(), 7);
  }
}

TEST_F(Providers, AnthropicCachesOnlyConversationsThatGoOn) {
  serve("anthropic", R"([{"text":"a"},{"text":"a"}])");
  Conversation conversation = opening();
  ask(conversation);
  conversation.cache = false;
  ask(conversation);
  EXPECT_TRUE(mock_->requests()[0]["messages"][0]["content"][0]["cache_control"].present());
  EXPECT_THAT(mock_->requests()[1].dump(), Not(HasSubstr("cache_control")));
}

// Opening a model calls nobody.
TEST_F(Providers, BadOptionsNameTheCauseAndNoSecret) {
  const auto refused = [](const ModelOptions& options, const char* cause) {
    EXPECT_THAT([&] { open_model(options); },
                ThrowsMessage<InputError>(AllOf(HasSubstr(cause), Not(HasSubstr("secret")))));
  };
  EXPECT_EQ(open_model({}), nullptr);
  refused({.model = "gpt"}, "PROVIDER:NAME");
  refused({.model = "antropic:m"}, "\"anthropic\"");
  refused({.model = "anthropic:m"}, "ANTHROPIC_API_KEY");
  refused({.model = "local:m"}, "--base-url");
  refused({.model = "gemini:a/../b", .base_url = "http://localhost"}, "not a Gemini name");
  for (const char* url : {"localhost:1", "http://", "http://me:secret@localhost",
                          "http://localhost/?key=secret", "http://localhost:99999999999"}) {
    refused({.model = "openai:m", .base_url = url}, "--base-url");
  }
  refused({.model = "openai:m", .env_file = env_file("A=1\nsecret\n")}, "line 2");
  refused({.model = "openai:m", .env_file = env_file("OPENAI_API_KEY=secret\vX: y")}, "OPENAI_API_KEY");
  EXPECT_TRUE(Url::parse("http://localhost.example", "").exposed());
  EXPECT_FALSE(Url::parse("HTTP://[::1]:80/", "").exposed());
}

TEST_F(Providers, EnvFilesAreReadAsPeopleSaveThem) {
  setenv("A_API_KEY", "from the process", 1);
  for (const char* text : {"A_API_KEY=k#1", "\xEF\xBB\xBF# keys\r\n\r\nexport A_API_KEY = \"k#1\" # mine\r\n",
                           "a_api_key='k#1'", "PEM=\"one\ntwo\"\nA_API_KEY=k#1  # mine\n"}) {
    EXPECT_EQ(Environment(env_file(text)).get("A_API_KEY"), "k#1") << text;
  }
  EXPECT_EQ(Environment(env_file("A_API_KEY=")).get("A_API_KEY"), "from the process");
}

TEST(Keys, ShortenedAndMaskedEchoesAreRemovedToo) {
  EXPECT_EQ(without_key_fragments("bad sk-test-01... or sk-te****ghij or ..abcdefghij, sorry", kKey),
            "bad [key] or [key] or [key] sorry");
}

}  // namespace
}  // namespace mcpworld::llm
