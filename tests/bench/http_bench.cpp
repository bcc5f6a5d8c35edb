// Many HTTP clients, each moving in an episode of its own as fast as it is answered, at full
// durability. One thread drives them all, to leave the cores to the server.
//
//   http_bench FOLDER
#include <fmt/format.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "runtime/base/digest.h"
#include "runtime/base/file.h"
#include "runtime/base/text.h"
#include "runtime/formats/spec_writer.h"
#include "server/mcp/child_process.h"
#include "server/mcp/client.h"
#include "server/mcp/lines.h"
#include "tests/bench/worlds.h"
#include "tests/support/paths.h"

namespace mcpworld::test {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::seconds kDuration(4);

class Player {
 public:
  Player(int port, const std::string& episode) : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0)
      throw Error("cannot connect");
    for (const char* direction : {"right", "left"}) {
      const std::string body = fmt::format(
          R"({{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"move","arguments":{{"episode":"{}","direction":"{}"}}}}}})",
          episode, direction);
      requests_.push_back(fmt::format(
          "POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nAccept: application/json, text/event-stream\r\n"
          "Content-Type: application/json\r\nMCP-Protocol-Version: 2025-11-25\r\nContent-Length: "
          "{}\r\n\r\n{}",
          port, body.size(), body));
    }
  }

  int socket() const { return socket_; }

  void send() {
    sent_at_ = Clock::now();
    answer_.clear();
    mcp::write_all(socket_, requests_[sent_++ % 2]);
  }

  // The call's time in milliseconds, once its whole answer is in.
  std::optional<double> receive() {
    char block[4096];
    const ssize_t count = read(socket_, block, sizeof block);
    if (count <= 0) throw Error("the server closed a connection");
    answer_.append(block, count);
    const size_t body = answer_.find("\r\n\r\n");
    if (body == std::string::npos) return std::nullopt;
    if (answer_.size() < body + 4 + std::strtoul(&answer_[answer_.find("Content-Length:") + 15], nullptr, 10))
      return std::nullopt;
    if (answer_.find("\"ok\":true") == std::string::npos) throw Error("a move failed: " + printable(answer_));
    return std::chrono::duration<double, std::milli>(Clock::now() - sent_at_).count();
  }

 private:
  int socket_;
  std::vector<std::string> requests_;
  std::string answer_;
  size_t sent_ = 0;
  Clock::time_point sent_at_;
};

void measure(const std::string& folder, int clients) {
  const std::string world = folder + "/http.json";
  write_file(world, write_spec(strewn_room(14, 10, 3, random_seed())));
  const mcp::ChildProcess server({program_path("mcp-world"), "serve", "--http", "0", "--world", world, "--db",
                                  fmt::format("{}/http-{}.db", folder, clients)});
  mcp::LineReader output(server.output(), 4096);
  const std::string url(split(output.next().value().text, ' ').back());
  mcp::Client host = mcp::Client::connect(url);
  std::vector<Player> players;
  std::vector<pollfd> sockets;
  for (int i = 0; i < clients; ++i) {
    players.emplace_back(std::stoi(url.substr(url.rfind(':') + 1)),
                         host.call("start_episode").structured["episode"].text());
    sockets.push_back({players.back().socket(), POLLIN, 0});
  }

  std::vector<double> times;
  const Clock::time_point end = Clock::now() + kDuration;
  for (Player& player : players) player.send();
  while (Clock::now() < end) {
    poll(sockets.data(), sockets.size(), 100);
    for (int i = 0; i < clients; ++i) {
      const std::optional<double> time = sockets[i].revents != 0 ? players[i].receive() : std::nullopt;
      if (!time) continue;
      times.push_back(*time);
      players[i].send();
    }
  }
  for (const pollfd& one : sockets) close(one.fd);
  std::ranges::sort(times);
  fmt::print("  {:>3} clients {:>8} actions/s   median {:.1f} ms   p99 {:.1f} ms\n", clients,
             times.size() / kDuration.count(), times.at(times.size() / 2), times.at(times.size() * 99 / 100));
}

}  // namespace
}  // namespace mcpworld::test

int main(int argc, char** argv) try {
  if (argc != 2) throw mcpworld::InputError("usage: http_bench FOLDER");
  fmt::print("\nHTTP, full durability\n");
  for (const int clients : {1, 64, 256}) mcpworld::test::measure(argv[1], clients);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
