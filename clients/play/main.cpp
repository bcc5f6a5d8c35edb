#include <string_view>

#include "clients/play/eval/eval_command.h"
#include "clients/play/play_command.h"

int main(int argc, char** argv) {
  return mcpworld::run_program(
      "mcp-play", "Plays a world through an MCP server's tools", argc, argv, [&](mcpworld::Command& program) {
        mcpworld::play::declare_play(program);
        mcpworld::play::declare_eval(program, argc > 1 && std::string_view(argv[1]) == "eval");
      });
}
