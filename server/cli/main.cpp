#include <fmt/format.h>
#include <unistd.h>

#include <map>
#include <string_view>

#include "server/cli/commands.h"

namespace mcpworld::cli {
namespace {

struct RegisteredCommand {
  const char* description;
  void (*declare)(Command&);
};

std::map<std::string_view, RegisteredCommand>& registered_commands() {
  static std::map<std::string_view, RegisteredCommand> commands;
  return commands;
}

void declare_program(Command& program) {
  for (const auto& [name, registered] : registered_commands()) {
    Command command = program.subcommand(std::string(name), registered.description);
    registered.declare(command);
  }
  program.on_run([program] {
    fmt::print("{}", program.help());
    return 0;
  });
}

}  // namespace

RegisterCommand::RegisterCommand(const char* name, const char* description, void (*declare)(Command&)) {
  registered_commands()[name] = {description, declare};
}

}  // namespace mcpworld::cli

int main(int argc, char** argv) {
  // An agent host that names only the program gets the server.
  char serve[] = "serve";
  char* serve_arguments[] = {argv[0], serve};
  const bool started_by_host = argc == 1 && isatty(STDIN_FILENO) == 0;
  return mcpworld::run_program(
      "mcp-world", "Turns a sentence into a proved 2D world that agents play over MCP",
      started_by_host ? 2 : argc, started_by_host ? serve_arguments : argv, mcpworld::cli::declare_program);
}
