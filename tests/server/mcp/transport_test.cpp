#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <list>
#include <thread>

#include "runtime/base/file.h"
#include "server/mcp/client.h"
#include "server/mcp/http.h"
#include "server/mcp/lines.h"
#include "server/mcp/stdio.h"
#include "tests/server/mcp/toy_server.h"

namespace mcpworld::test {
namespace {

using namespace mcp;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

class Stdio : public testing::Test {
 protected:
  void SetUp() override {
    std::signal(SIGPIPE, SIG_IGN);
    ASSERT_EQ(pipe(in_) + pipe(out_), 0);
    reader_.emplace(out_[0], 1 << 24);
    server_ = std::thread([this] {
      serve_descriptors(toy_.server, in_[0], out_[1]);
      close(out_[1]);
    });
    send(initialize("2025-11-25"));
    next();
  }
  void TearDown() override {
    end(in_[1]);
    server_.join();
    end(in_[0]);
    end(out_[0]);
  }

  static void end(int& descriptor) { close(std::exchange(descriptor, -1)); }
  void send(const std::string& line) { write_all(in_[1], line + "\n"); }
  Json next() {
    const auto line = reader_->next();
    return line ? Json::parse(line->text) : Json();
  }
  // "id=text"
  std::string next_call() {
    const Json reply = next();
    return reply["id"].dump() + "=" + text_of(reply);
  }

  ToyServer toy_;
  int in_[2]{};
  int out_[2]{};
  std::optional<LineReader> reader_;
  std::thread server_;
};

TEST_F(Stdio, AScriptIsAnsweredInOrderAfterItsEnd) {
  write_all(in_[1], call(1, "hold") + "\r\n\n  \n" + call(2, "count") + "\n" + call(3, "peek") + "\n" +
                        call(4, "hold"));
  end(in_[1]);
  ASSERT_TRUE(eventually([&] { return toy_.holding == 1; }));
  toy_.release = true;
  for (const char* expected : {"1=1", "2=2", "3=2", "4=3"}) EXPECT_EQ(next_call(), expected);
  EXPECT_FALSE(next().present());
}

TEST_F(Stdio, PingsIndependentCallsAndCancellationsPassALongCall) {
  send(call(1, "hold"));
  send(call(2, "peek"));
  EXPECT_EQ(next_call(), "2=0");
  for (const std::string& line : {call(3, "count"), call(4, "peek"), call(5, "count"), request(6, "ping")})
    send(line);
  EXPECT_EQ(next_call(), "6=");
  send(cancel(5));
  send(cancel(1));
  EXPECT_EQ(next_call(), "3=1");
  EXPECT_EQ(next_call(), "4=1");
  end(in_[1]);
  EXPECT_FALSE(next().present());
  EXPECT_EQ(toy_.count, 1);
  EXPECT_EQ(toy_.cancelled, 1);
}

TEST_F(Stdio, AWaitingCallHoldsNobodyUpAndEndsWithTheInput) {
  send(call(1, "await"));
  send(call(2, "count"));
  EXPECT_EQ(next_call(), "2=1");
  end(in_[1]);
  EXPECT_THAT(next_call(), StartsWith("1=Stopped"));
}

TEST_F(Stdio, AQueuedWaitingCallLeavesTheQueueWhenItsTurnComes) {
  for (const std::string& line :
       {call(1, "hold"), call(2, "count"), call(3, "await"), call(4, "count"), cancel(1)})
    send(line);
  EXPECT_EQ(next_call(), "2=1");
  EXPECT_EQ(next_call(), "4=2");
  toy_.release = true;
  EXPECT_EQ(next_call(), "3=3");
}

TEST_F(Stdio, WorkForAVanishedClientStops) {
  send(call(1, "hold"));
  ASSERT_TRUE(eventually([&] { return toy_.holding == 1; }));
  end(in_[1]);
  end(out_[0]);
  EXPECT_TRUE(eventually([&] { return toy_.cancelled == 1; }));
}

TEST_F(Stdio, ALineOverTheLimitIsRefusedOnceAndPlayGoesOn) {
  for (const size_t size : {kMaxInputBytes, kMaxInputBytes + 1, 3 * kMaxInputBytes}) {
    std::string line = request(1, "ping");
    send(line.insert(1, size - line.size(), ' '));
    const Json reply = next();
    EXPECT_EQ(reply["error"]["message"].text().find("8 MiB") != std::string::npos, size > kMaxInputBytes);
    EXPECT_EQ(reply["id"].integer(), 1);
  }
  send(call(2, "count"));
  EXPECT_EQ(next_call(), "2=1");
}

// The official clients write the id last, and wait for a minute unless the refusal has it.
TEST_F(Stdio, ARequestThatCannotBeReadWholeIsRefusedUnderItsId) {
  std::string zeros;
  for (int i = 0; i < 1'000'000; ++i) zeros += "0,";
  const std::pair<std::string, const char*> faults[] = {
      {R"("\"}, \"id\":3\\",")" + std::string(kMaxInputBytes, '{') + '"', "8 MiB"},
      {std::string(kMaxJsonDepth, '[') + std::string(kMaxJsonDepth, ']'), "64 levels"},
      {zeros + '0', "1000000 values"},
      {R"("half an emoji: \ud83d")", "surrogate"}};
  for (const auto& [items, cause] : faults) {
    send(R"({"method":"ping","params":{"id":2,"a":[)" + items + R"(]},"jsonrpc":"2.0","id":"last one"})");
    const Json reply = next();
    EXPECT_EQ(reply["id"].text(), "last one");
    EXPECT_THAT(reply["error"]["message"].text(), HasSubstr(cause));
  }
}

TEST(ChildClient, NamesAServerThatIsMissingOrStops) {
  EXPECT_THAT([] { Client::spawn({"/no/such/server"}); }, ThrowsMessage<Error>(HasSubstr("cannot start")));
  EXPECT_THAT([] { Client::spawn_shell("exit 3"); }, ThrowsMessage<Error>(HasSubstr("has stopped")));
}

TEST(ChildClient, GivesUpOnAServerThatNeverShakesHands) {
  const std::vector<std::string> mute = {"/bin/sh", "-c", "printf 'half a line'; sleep 600"};
  EXPECT_THAT([&] { Client::spawn(mute, mcp::kNewestWithHandshake, std::chrono::seconds(1)); },
              ThrowsMessage<Error>(HasSubstr("did not answer the MCP handshake in 1 s")));
}

TEST(ChildClient, LogsOnlyTheFirstLinesThatAreNotMessages) {
  testing::internal::CaptureStderr();
  EXPECT_THROW(Client::spawn_shell("seq -f 'stray %g' 500"), Error);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              AllOf(HasSubstr("stray 10"), testing::Not(HasSubstr("stray 11"))));
}

TEST(ChildClient, GivesEachThreadItsOwnReply) {
  Client client = Client::spawn_shell(R"(
    reply() { echo "{\"id\":$(echo "$1" | sed 's/.*"id":\([0-9]*\).*/\1/'),\"result\":$2}"; }
    read -r hello; reply "$hello" '{"protocolVersion":"2025-06-18"}'
    read -r initialized; read -r first; read -r second
    reply "$second" "$second"; reply "$first" "$first")");
  std::thread other([&] { EXPECT_EQ(client.request("a")["method"].text(), "a"); });
  EXPECT_EQ(client.request("b", "{\n}")["method"].text(), "b");
  other.join();
}

class Socket {
 public:
  explicit Socket(int port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    EXPECT_EQ(connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  }
  ~Socket() { close(socket_); }

  void send(const std::string& bytes) const { write_all(socket_, bytes); }
  std::string receive() const {
    char bytes[65536];
    return {bytes, static_cast<size_t>(std::max<ssize_t>(read(socket_, bytes, sizeof bytes), 0))};
  }

 private:
  int socket_;
};

class Http : public testing::Test {
 protected:
  Route route(std::string_view path, std::string_view token) {
    if (path == "/mcp") return {&toy_.server, "guest"};
    if (path == "/private" && token == "key") return {&toy_.server, "owner"};
    return {.needs_token = path == "/private"};
  }

  static std::string post(const std::string& body, const std::string& headers = "",
                          const std::string& path = "/mcp") {
    return "POST " + path + " HTTP/1.1\r\n" + (headers.starts_with("Host") ? "" : "Host: localhost\r\n") +
           headers + "Content-Type: application/json\r\nContent-Length: " + std::to_string(body.size()) +
           "\r\n\r\n" + body;
  }
  std::string send(const std::string& bytes) {
    const Socket socket(listener_.port());
    socket.send(bytes);
    return socket.receive();
  }
  int status(const std::string& bytes) { return std::stoi(send(bytes).substr(9)); }
  Client client(const Revision& revision) { return Client::connect(listener_.url() + "/mcp", "", revision); }

  ToyServer toy_;
  Listener listener_{{.local_origins = true}, streamable_http(std::bind_front(&Http::route, this))};
};

TEST_F(Http, TheClientCallsInEveryRevision) {
  toy_.release = true;
  for (const Revision& revision : kRevisions) {
    Client connected = client(revision);
    EXPECT_EQ(connected.instructions(), "Play.");
    EXPECT_EQ(connected.list_tools().size(), 8);
    const CallResult echo = connected.call("echo", R"({"word":"hi"})", {.meta = R"({"note":"!"})"});
    EXPECT_EQ(echo.text, "guest!");
    EXPECT_EQ(echo.structured["word"].text(), revision.structured ? "hi" : "");
    EXPECT_EQ(connected.call("draw").images.at(0).bytes, std::string("\0\xFF", 2));
    EXPECT_TRUE(connected.call("refuse").is_error);
    EXPECT_THROW(connected.call("missing"), RemoteError);
    double reached = 0;
    EXPECT_FALSE(connected.call("hold", "{}", {.progress = [&](double done, auto, auto) { reached += done; }})
                     .is_error);
    EXPECT_EQ(reached, 3);
  }
}

TEST_F(Http, CancellingStopsOnlyThatClientsCall) {
  for (const Revision* revision : {&kRevisions[0], &kRevisions[1]}) {
    toy_.holding = toy_.cancelled = 0;
    toy_.release = false;
    std::atomic<bool> stop = false;
    std::thread patient([&] { EXPECT_FALSE(client(*revision).call("hold").is_error); });
    std::thread hasty(
        [&] { EXPECT_THROW(client(*revision).call("hold", "{}", {.cancel = &stop}), Cancelled); });
    stop = eventually([&] { return toy_.holding == 2; });
    EXPECT_TRUE(eventually([&] { return toy_.cancelled == 1; }));
    toy_.release = true;
    patient.join();
    hasty.join();
  }
}

TEST_F(Http, ChecksHostOriginAndToken) {
  const std::string ping = request(1, "ping");
  for (const std::string header : {"Host: [::1]:80", "Host: LOCALHOST", "Origin: http://127.0.0.1:3000"}) {
    EXPECT_EQ(status(post(ping, header + "\r\n")), 200) << header;
  }
  for (const std::string header :
       {"Host: localhost.example", "Host: 127.0.0.1.example:80", "Origin: null",
        "Origin: http://localhost.example", "Origin: http://localhost:80@example"}) {
    EXPECT_EQ(status(post(ping, header + "\r\n")), 403) << header;
  }
  EXPECT_EQ(status(post(ping, "", "/other")), 404);
  EXPECT_THAT(send(post(ping, "Authorization: Bearer wrong\r\n", "/private")),
              AllOf(HasSubstr("401"), HasSubstr("WWW-Auth")));
  EXPECT_EQ(Client::connect(listener_.url() + "/private", "key").call("echo").text, "owner");

  const auto nothing = [](const HttpRequest&) { return HttpResponse(); };
  EXPECT_THAT([&] { Listener({.host = "0.0.0.0"}, nothing); }, ThrowsMessage<InputError>(HasSubstr("token")));
  EXPECT_THAT([&] { Listener({.port = listener_.port()}, nothing); },
              ThrowsMessage<Error>(HasSubstr("in use")));
  const Listener strict({}, nothing);
  const Socket socket(strict.port());
  socket.send(post("", "Origin: http://localhost:3000\r\n"));
  EXPECT_THAT(socket.receive(), StartsWith("HTTP/1.1 403"));
}

TEST_F(Http, GivesEachFaultItsStatus) {
  const std::string version = "MCP-Protocol-Version: 2026-07-28\r\n";
  const std::string count = call(1, "count", kStatelessMeta);
  const std::string named = version + "Mcp-Method: tools/call\r\nMcp-Name: ";
  EXPECT_EQ(status(post(count, named + "=?base64?Y291bnQ=?=\r\n")), 200);
  for (const std::string& headers :
       {std::string(), version, named + "echo\r\n", named + "=?base64?!?=\r\n"}) {
    EXPECT_THAT(send(post(count, headers)), AllOf(StartsWith("HTTP/1.1 400"), HasSubstr("-32020")));
  }
  EXPECT_EQ(status(post(request(1, "ping", kStatelessMeta), version + "Mcp-Method: ping\r\n")), 404);
  EXPECT_EQ(status(post(request(1, "nope"))), 200);
  EXPECT_EQ(status(post(request(1, "ping"), "MCP-Protocol-Version: 1999-01-01\r\n")), 400);
  EXPECT_EQ(status(post(cancel(1))), 202);
  EXPECT_EQ(status(post(cancel(1), "MCP-Protocol-Version: 1999-01-01\r\n")), 400);
  EXPECT_EQ(status(post("{")), 400);
  EXPECT_EQ(status("GET /mcp HTTP/1.1\r\nHost: localhost\r\n\r\n"), 405);
  EXPECT_EQ(status("POST /mcp HTTP/1.1\r\nHost: localhost\r\n\r\n"), 415);
  EXPECT_EQ(toy_.count, 1);
}

TEST_F(Http, ASessionKeepsItsRevisionAndRouteUntilDeleted) {
  const std::string hello = send(post(initialize("2025-06-18")));
  const std::string session = hello.substr(hello.find("Mcp-Session-Id"), 50);
  EXPECT_THAT(send(post(call(1, "echo"), session)), HasSubstr("structuredContent"));
  EXPECT_EQ(status(post(call(1, "echo"), session + "Authorization: Bearer key\r\n", "/private")), 404);
  EXPECT_EQ(status("DELETE /mcp HTTP/1.1\r\nHost: localhost\r\n" + session + "\r\n"), 200);
  EXPECT_EQ(status(post(call(1, "echo"), session)), 404);
}

TEST_F(Http, BoundsBodiesAndHeaders) {
  std::string body = request(1, "ping");
  body.resize(kMaxInputBytes, ' ');
  EXPECT_EQ(status(post(body)), 200);
  EXPECT_EQ(status(post(body + " ")), 413);
  const std::string chunked =
      "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
      "Transfer-Encoding: chunked\r\n\r\n800000\r\n" +
      body + "\r\n";
  EXPECT_EQ(status(chunked + "0\r\n\r\n"), 200);
  EXPECT_EQ(status(chunked + "1\r\n \r\n0\r\n\r\n"), 413);
  std::string headers;
  while (headers.size() < kMaxHeaderBytes) headers += "X-Padding: " + std::string(1000, 'x') + "\r\n";
  EXPECT_EQ(status(post("{}", headers)), 431);
  EXPECT_EQ(status(post("{}", "Content-Length: 1\r\n")), 400);
}

TEST_F(Http, IdleConnectionsStarveNobody) {
  std::list<Socket> agents;
  for (int i = 0; i < 300; ++i) agents.emplace_back(listener_.port());
  for (int turn = 0; turn < 7; ++turn) {
    for (const Socket& agent : agents) {
      agent.send(post(call(1, "count")));
      ASSERT_THAT(agent.receive(), StartsWith("HTTP/1.1 200"));
    }
  }
  EXPECT_EQ(toy_.count, 2100);
}

}  // namespace
}  // namespace mcpworld::test
