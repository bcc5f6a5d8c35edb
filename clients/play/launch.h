// From a command line to a connected server and the seats of a started game.
#pragma once

#include <optional>

#include "clients/play/host.h"
#include "runtime/design/design.h"

namespace mcpworld::play {

// Which server, and where it stores.
struct ServerOptions {
  std::string command;
  std::string url;
  std::string token;
  std::string role;
  std::string database;
  std::string durability;
  std::string catalog;
};

// --server, --url, --token, --role, --db, --durability and --catalog.
void declare_server_options(Command& command, ServerOptions& options);
// Connects to the URL, or starts the command, or else mcp-world as the operator. A process gets `more` too.
Host open_host(const ServerOptions& options, const std::vector<std::string>& more = {});

// Which game.
struct GameOptions {
  std::optional<std::string> prompt;
  std::string world;
  std::optional<int> level;
  std::string brief;
  std::string episode;
  std::optional<int64_t> seed;
  bool allow_unproved = false;
  GenerateOptions generate;
  DesignOptions design;
};

void declare_game_options(Command& command, GameOptions& options);

struct Game {
  Host host;
  std::string world;    // empty if the server does not say
  std::string episode;  // the handle that resumes all of `seats`
  std::vector<std::string> seats;
  std::optional<int64_t> seed;  // told only to the operator
};

Game launch(const ServerOptions& server, const GameOptions& game);

}  // namespace mcpworld::play
