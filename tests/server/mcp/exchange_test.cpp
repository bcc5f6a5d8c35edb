#include "server/mcp/exchange.h"

#include <gmock/gmock.h>

#include "runtime/base/rng.h"
#include "tests/server/mcp/toy_server.h"

namespace mcpworld::test {
namespace {

using namespace mcp;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Schema sample_schema() {
  const Schema step =
      Schema::object({required("way", Schema::choice({"up", "down"})), optional("n", Schema::integer(1, 9))});
  return Schema::object({optional("steps", Schema::array(step, 1, 2), "In order"),
                         optional("fast", Schema::boolean()), optional("name", Schema::string(4)),
                         optional("spec", Schema::document()), optional("extra", Schema::any_object()),
                         optional("wait", Schema::number(0, 5))});
}

std::string checked(const std::string& arguments) {
  try {
    return sample_schema().check(Json::parse(arguments)).dump();
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Schema, WritesWhatEveryHostAccepts) {
  EXPECT_EQ(Schema::object({}).json(Schema::Use::input),
            R"({"type":"object","properties":{},"additionalProperties":false})");
  const Json schema = Json::parse(sample_schema().json(Schema::Use::output));
  EXPECT_FALSE(schema["additionalProperties"].present());
  EXPECT_EQ(schema["properties"]["steps"],
            Json::parse(R"({"type":"array","minItems":1,"maxItems":2,"description":"In order",
    "items":{"type":"object","required":["way"],"properties":{"way":{"type":"string","enum":["up","down"]},
    "n":{"type":"integer","minimum":1,"maximum":9}}}})"));
}

TEST(Schema, ConvertsWhatHostsSendAsStringsAndDropsBlanks) {
  EXPECT_EQ(
      checked(
          R"({"steps":"[{\"way\":\"up\",\"n\":\"3\"}]","fast":"true","name":"12","extra":"{}","wait":"0.5"})"),
      R"({"steps":[{"way":"up","n":3}],"fast":true,"name":"12","extra":{},"wait":0.5})");
  EXPECT_EQ(checked(R"({"name":"","fast":null,"spec":"{}"})"), R"({"spec":"{}"})");
  EXPECT_EQ(checked(R"({"name":"a","name":"b"})"), R"({"name":"b"})");
}

TEST(Schema, ListsEveryFaultWithItsPlace) {
  EXPECT_THAT(checked(R"({"steps":[{"way":"UP","n":1.5},{"way":""}],"nmae":"x","name":7,"wait":6})"),
              AllOf(HasSubstr(R"(steps[0].way: is "UP"; send one of: up, down)"),
                    HasSubstr("steps[0].n: is 1.5; send a whole number from 1 to 9"),
                    HasSubstr("steps[1].way: is missing"), HasSubstr(R"(nearest known one is "name")"),
                    HasSubstr("name: is 7; send a string"), HasSubstr("wait: is 6")));
  EXPECT_THAT(checked(R"({"name":"abcde"})"), HasSubstr("5 bytes long"));
  EXPECT_THAT(checked(R"({"steps":[]})"), HasSubstr("1 to 2 items"));
}

class Protocol : public testing::Test {
 protected:
  Json send(const std::string& text) {
    const std::string reply = Exchange(toy_.server, session_, text).run({}, [&](const std::string& message) {
      notes_.push_back(Json::parse(message));
    });
    return reply.empty() ? Json() : Json::parse(reply);
  }
  int code(const std::string& text) {
    return static_cast<int>(send(text)["error"]["code"].integer().value_or(0));
  }

  ToyServer toy_;
  Session session_;
  std::vector<Json> notes_;
};

TEST_F(Protocol, NeedsAHandshakeOrStatelessMetaExceptForPing) {
  EXPECT_EQ(code(call(1, "count")), kInvalidParams);
  EXPECT_EQ(send(request(1, "ping"))["result"].dump(), "{}");
  EXPECT_EQ(text_of(send(call(1, "count", kStatelessMeta))), "1");
  EXPECT_EQ(code(call(1, "count")), kInvalidParams);
  for (const char* asked : {"2026-07-28", "1999-01-01"}) {
    EXPECT_EQ(send(initialize(asked))["result"]["protocolVersion"].text(), "2025-11-25");
  }
  EXPECT_EQ(text_of(send(call(1, "count"))), "2");
}

TEST_F(Protocol, EachRevisionGetsOnlyItsOwnFields) {
  for (const Revision& revision : kRevisions) {
    SCOPED_TRACE(revision.date);
    const bool newest = revision.date == "2026-07-28";
    const std::string meta = newest ? kStatelessMeta : R"("_meta":{})";
    if (!newest) {
      EXPECT_EQ(send(initialize(std::string(revision.date)))["result"]["protocolVersion"].text(),
                revision.date);
    }
    const Json list = send(request(1, "tools/list", meta))["result"];
    EXPECT_EQ(list["tools"][0]["annotations"].size(), revision.date >= "2025-03-26" ? 4 : 0);
    for (const char* key : {"title", "outputSchema", "_meta"}) {
      EXPECT_EQ(list["tools"][0][key].present(), revision.date >= "2025-06-18");
    }
    for (const char* key : {"resultType", "ttlMs", "cacheScope", "_meta"})
      EXPECT_EQ(list[key].present(), newest);
    EXPECT_EQ(send(call(2, "echo", meta))["result"]["structuredContent"].present(),
              revision.date >= "2025-06-18");
    EXPECT_EQ(send(call(2, "refuse", meta))["result"]["resultType"].present(), newest);
    EXPECT_EQ(code(request(3, "ping", meta)), newest ? kMethodNotFound : 0);
    EXPECT_EQ(code(request(4, "resources/read", meta + R"(,"uri":"toy://twice/")")),
              newest ? kInvalidParams : -32002);
    EXPECT_EQ(send("[" + request(5, "ping") + "]").is_array(), revision.date == "2025-03-26");
  }
}

TEST_F(Protocol, NamesTheVersionsThatItSupports) {
  EXPECT_EQ(send(request(1, "server/discover", kStatelessMeta))["result"]["supportedVersions"].size(), 5);
  std::string meta = kStatelessMeta;
  const Json error = send(request(1, "tools/list", meta.replace(meta.find("2026"), 4, "2099")))["error"];
  EXPECT_EQ(error["code"].integer(), kUnsupportedVersion);
  EXPECT_EQ(error["data"], Json::parse(R"({"requested":"2099-07-28","supported":["2026-07-28"]})"));
}

TEST_F(Protocol, AnswersBadEnvelopesAndNeverNotifications) {
  send(initialize("2025-11-25"));
  for (const std::string& text : {std::string("{"), std::string("\"\xFF\""), std::string(65, '[')}) {
    EXPECT_EQ(code(text), kParseError);
  }
  for (const char* text :
       {"7", "{}", R"({"id":1,"method":"ping"})", R"({"jsonrpc":"2.0","id":1,"method":3})"}) {
    EXPECT_EQ(code(text), kInvalidRequest) << text;
  }
  for (const std::string id : {"null", "1.5", "[]"}) {
    const Json reply = send(R"({"jsonrpc":"2.0","method":"ping","id":)" + id + "}");
    EXPECT_TRUE(reply["error"].present() && !reply["id"].present());
  }
  EXPECT_EQ(send(R"({"jsonrpc":"2.0","method":"nope","id":"7"})")["id"].dump(), R"("7")");
  EXPECT_EQ(code(R"({"jsonrpc":"2.0","method":"ping","id":1,"params":[]})"), kInvalidParams);
  EXPECT_FALSE(send(R"({"jsonrpc":"2.0","method":"tools/call","params":{"name":"count"}})").present());
  EXPECT_FALSE(send(R"({"jsonrpc":"2.0","id":1,"result":{}})").present());
  EXPECT_FALSE(send(cancel(99)).present());
  EXPECT_EQ(toy_.count, 0);
}

TEST_F(Protocol, TellsToolFailuresFromProtocolErrors) {
  send(initialize("2025-11-25"));
  EXPECT_THAT(send(call(1, "ecoh"))["error"]["message"].text(), HasSubstr(R"(nearest known one is "echo")"));
  EXPECT_EQ(code(call(1, "echo", R"("arguments":[])")), kInvalidParams);
  const Json bad = send(call(1, "echo", R"("arguments":{"word":1})"))["result"];
  EXPECT_TRUE(bad["isError"].boolean() == true && !bad["structuredContent"].present());
  EXPECT_EQ(text_of(send(call(1, "refuse"))), "not today");
  EXPECT_THAT(send(call(1, "crash")).dump(), AllOf(HasSubstr("-32603"), Not(HasSubstr("secret"))));
  EXPECT_EQ(send(call(1, "draw"))["result"]["content"][1]["data"].text(), "AP8=");
}

TEST_F(Protocol, AnswersABatchWithOneArray) {
  send(initialize("2025-03-26"));
  const Json replies = send("[" + call(1, "count") + "," + cancel(9) + ",3," + initialize("2025-06-18") +
                            "," + call(2, "count") + "]");
  ASSERT_EQ(replies.size(), 4);
  EXPECT_EQ(replies[1]["error"]["code"].integer(), kInvalidRequest);
  EXPECT_EQ(replies[2]["error"]["code"].integer(), kInvalidRequest);
  EXPECT_EQ(text_of(replies[3]), "2");
  EXPECT_FALSE(send("[" + cancel(9) + "]").present());
  EXPECT_EQ(code("[]"), kInvalidRequest);
}

TEST_F(Protocol, PagesListsAndServesResourcesAndPrompts) {
  send(initialize("2025-11-25"));
  int seen = 0;
  for (std::string params;;) {
    const Json page = send(request(1, "resources/list", params))["result"];
    for (const Json resource : page["resources"]) EXPECT_EQ(resource["name"].text(), std::to_string(seen++));
    if (!page["nextCursor"].present()) break;
    params = R"("cursor":)" + page["nextCursor"].dump();
  }
  EXPECT_EQ(seen, 250);
  for (const std::string cursor : {R"("")", R"("-100")", R"("300")", "100"}) {
    EXPECT_EQ(code(request(1, "resources/list", R"("cursor":)" + cursor)), kInvalidParams);
  }
  EXPECT_EQ(
      send(request(1, "resources/read", R"("uri":"toy://twice/ab")"))["result"]["contents"][0]["text"].text(),
      "abab");
  const Json prompt = send(request(1, "prompts/get", R"("name":"greet","arguments":{"who":"Ann"})"));
  EXPECT_EQ(prompt["result"]["messages"][0]["content"]["text"].text(), "Hello Ann");
  EXPECT_EQ(code(request(1, "prompts/get", R"("name":"greet")")), kInvalidParams);
}

TEST_F(Protocol, ProgressRisesAndComesOnlyOnRequest) {
  send(initialize("2025-11-25"));
  toy_.release = true;
  send(call(1, "hold"));
  EXPECT_TRUE(notes_.empty());
  send(call(2, "hold", R"("_meta":{"progressToken":"t"})"));
  ASSERT_EQ(notes_.size(), 2);
  EXPECT_EQ(notes_[1]["params"],
            Json::parse(R"({"progressToken":"t","progress":2,"total":2,"message":"working"})"));
}

TEST_F(Protocol, AnyDamagedRequestGetsAWellFormedReplyOrNone) {
  send(initialize("2025-03-26"));
  const std::vector<std::string> samples = {call(1, "echo", R"("arguments":{"word":"é"})"),
                                            "[" + request(2, "ping") + "]",
                                            request(3, "prompts/get", kStatelessMeta), cancel(1)};
  Rng rng(1);
  for (int i = 0; i < 3000; ++i) {
    std::string text = rng.pick(samples);
    const int at = rng.below(static_cast<int>(text.size()));
    text[at] = static_cast<char>(rng.below(256));
    const Json reply = send(text);
    const Json one = reply.is_array() ? reply[0] : reply;
    if (!one.present()) continue;
    ASSERT_NE(one["result"].present(), one["error"].present()) << text;
    ASSERT_NE(one["error"]["code"].integer(), kInternalError) << text;
  }
}

}  // namespace
}  // namespace mcpworld::test
