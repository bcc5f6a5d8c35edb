#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "runtime/base/file.h"
#include "runtime/base/json.h"
#include "runtime/base/json_writer.h"
#include "runtime/base/own_path.h"
#include "runtime/world/vocabulary.h"
#include "server/cli/commands.h"
#include "server/cli/subject.h"
#include "tools/service.h"

namespace mcpworld::cli {
namespace {

constexpr std::string_view kEntryName = "mcp-world";

struct Host {
  std::string_view name;
  std::string_view servers_key;  // empty for YAML
  bool names_transport;
  std::string_view where;
};

constexpr Host kHosts[] = {
    {"claude-desktop", "mcpServers", false,
     "claude_desktop_config.json (Settings > Developer > Edit Config)"},
    {"claude-code", "mcpServers", true, ".mcp.json in your project"},
    {"cursor", "mcpServers", false, "~/.cursor/mcp.json, or .cursor/mcp.json in your project"},
    {"vscode", "servers", true, ".vscode/mcp.json in your project"},
    {"mcp-agent", "", false, "mcp_agent.config.yaml"},
};

struct ConfigOptions {
  std::string host;
  std::string role;
  std::string world;
  std::string prompt;
  DatabaseOptions database;
};

// A host starts the server in a folder and an environment of its own, so every path is absolute.
std::vector<std::string> serve_arguments(const ConfigOptions& options) {
  std::vector<std::string> arguments = {"serve", "--db", database_path(options.database)};
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) arguments.insert(arguments.end(), {flag, value});
  };
  std::error_code not_a_file;
  const std::filesystem::path file = std::filesystem::canonical(options.world, not_a_file);
  add("--role", options.role);
  add("--world", not_a_file ? options.world : file.string());
  add("--prompt", options.prompt);
  if (options.database.durability != DatabaseOptions().durability)
    add("--durability", options.database.durability);
  return arguments;
}

std::string entry_for(const Host& host, const std::vector<std::string>& arguments) {
  if (host.servers_key.empty()) {
    // JSON's strings and arrays are YAML's too.
    return fmt::format("mcp:\n  servers:\n    {}:\n      command: {}\n      args: {}", kEntryName,
                       json_string(own_program_path()), JsonWriter().array(arguments).take());
  }
  JsonWriter out;
  out.begin_object().begin_object(host.servers_key).begin_object(kEntryName);
  if (host.names_transport) out.field("type", "stdio");
  out.field("command", own_program_path()).key("args").array(arguments);
  return Json::parse(out.end_object().end_object().end_object().str()).pretty();
}

void declare_config(Command& command) {
  const auto options = std::make_shared<ConfigOptions>();
  const std::vector<std::string_view> hosts = names_in(kHosts);
  command.option("HOST", options->host, "The agent host").required().one_of({hosts.begin(), hosts.end()});
  command.option("--role", options->role, "The tools to offer; host by default")
      .one_of({tools::kRoleNames.begin(), tools::kRoleNames.end()});
  const Option world =
      command.option("--world", options->world, "Fix the game to this world").value_name("FILE|ID");
  command.option("--prompt", options->prompt, "Fix the game to a world made from this")
      .value_name("TEXT")
      .excludes(world);
  declare_database_options(command, options->database);
  command.on_run([options] {
    if (!options->world.empty()) {
      // A mistake is easier to see here than in a host's log.
      const Subject subject = resolve_subject(
          {.name = options->world, .database = {.access = Access::read, .path = options->database.path}});
      if (subject.seat)
        throw InputError("--world: that is an episode's handle; its world is " + subject.seat->world_id);
    }
    const Host& host = *std::ranges::find(kHosts, options->host, &Host::name);
    write_file("-", entry_for(host, serve_arguments(*options)) + '\n');
    fmt::print(stderr, "Merge this into {}, then restart the host.\n", host.where);
    return 0;
  });
}

const RegisterCommand kConfig("config", "Print the entry that adds this server to an agent host",
                              declare_config);

}  // namespace
}  // namespace mcpworld::cli
